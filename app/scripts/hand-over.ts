// Carries files dropped on the canvas, whose program cannot import, across the loading of the import page.
// They wait in the browser's own database, and leave it as that page opens.

const PAGE = "/import";
const STORE = "dropped";
/** Files older than this were left by a visit that never got there. */
const FRESH_MS = 60_000;

interface Dropped {
  files: File[];
  at: number;
}

/** Stores these in place of any that were waiting, and gives those. */
function swap(next?: Dropped): Promise<Dropped | undefined> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("lienzo");
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const waiting = transaction.objectStore(STORE).get(0);
      transaction.objectStore(STORE).put(next, 0);
      transaction.onabort = reject;
      transaction.oncomplete = () => {
        resolve(waiting.result as Dropped | undefined);
      };
    };
  });
}

/** Where the browser will not keep them, the import page still opens, to be given them again. */
export async function handOver(files: FileList): Promise<void> {
  await swap({ files: [...files], at: Date.now() }).catch(() => undefined);
  location.assign(PAGE);
}

/** Drops them again, on the import page. */
export async function takeOver(): Promise<void> {
  const dropped = location.pathname === PAGE ? await swap().catch(() => undefined) : undefined;
  if (!dropped || Date.now() - dropped.at > FRESH_MS) return;
  const dataTransfer = new DataTransfer();
  for (const file of dropped.files) dataTransfer.items.add(file);
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}
