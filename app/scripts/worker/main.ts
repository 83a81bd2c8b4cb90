// The service worker. It keeps one page, for when there is no connection, and never a figure. It also receives the files
// that another app shares, and holds them in memory until the import page takes them.

declare const self: ServiceWorkerGlobalScope;

const CACHE = "lienzo";
const OFFLINE = "/offline";
/** Long enough to sign in, and less than a browser lets one event last. */
const HOLDS_MS = 4 * 60 * 1000;

let shared: FormDataEntryValue[] = [];
let release: (() => void) | undefined;

async function keepOfflinePage(): Promise<void> {
  const page = await fetch(OFFLINE + self.location.search);
  if (!page.ok) throw new Error(`${OFFLINE} answered ${page.status}`);
  await (await caches.open(CACHE)).put(OFFLINE, page);
  await self.skipWaiting();
}

async function page(event: FetchEvent): Promise<Response> {
  try {
    return await fetch(event.request);
  } catch {
    return (await caches.match(OFFLINE)) ?? Response.error();
  }
}

async function receive(event: FetchEvent): Promise<Response> {
  const files = (await event.request.formData()).getAll("files");
  shared = files;
  const held = new Promise<void>((resolve) => {
    release = resolve;
    setTimeout(resolve, HOLDS_MS);
  });
  event.waitUntil(held.then(() => (shared = shared === files ? [] : shared)));
  return Response.redirect("/import?shared", 303);
}

self.addEventListener("install", (event) => {
  event.waitUntil(keepOfflinePage());
});
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  // Downloads, and the ways in from other sites, go to the server as the browser sent them. Navigation preload would
  // send each of them twice, and a sign-in's code works once.
  if (mode !== "navigate" || /^\/(api|oauth|signin\/)/.test(new URL(url).pathname)) return;
  if (method === "GET") event.respondWith(page(event));
  else if (new URL(url).pathname === "/share") event.respondWith(receive(event));
});
self.addEventListener("message", ({ ports }) => {
  ports[0]?.postMessage(shared.filter((file) => file instanceof File));
  release?.();
});

export {};
