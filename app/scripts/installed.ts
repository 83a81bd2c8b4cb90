// The page's side of the service worker, which a browser allows only over HTTPS or on this machine.

const WORKER = "/generated/worker.js";
/** The worker answers at once, unless the browser has dropped it. */
const PATIENCE_MS = 5000;

export function registerWorker(): void {
  if (!("serviceWorker" in navigator)) return;
  const lang = document.documentElement.lang.slice(0, 2);
  // Lienzo works without it.
  navigator.serviceWorker.register(`${WORKER}?lang=${lang}`, { scope: "/" }).catch(() => undefined);
}

/** Hands the files that another app shared to the import page, as if they had been dropped on it. */
export async function takeSharedFiles(): Promise<void> {
  if (location.pathname + location.search !== "/import?shared") return;
  const { port1, port2 } = new MessageChannel();
  const files = await new Promise<File[]>((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<File[]>) => {
      resolve(data);
    };
    setTimeout(resolve, PATIENCE_MS, []);
    if ("serviceWorker" in navigator) navigator.serviceWorker.controller?.postMessage("shared", [port2]);
  });
  if (files.length === 0) {
    location.replace("/import?shared=lost");
    return;
  }
  history.replaceState(null, "", "/import");
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}
