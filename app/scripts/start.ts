// Starts the wasm on a page that the server rendered. It is a file so that the page needs no inline script.
import { closeDialogsOnBack } from "./back.ts";
import { registerWorker, takeSharedFiles } from "./installed.ts";

interface App {
  default(options: { module_or_path?: string }): Promise<unknown>;
  hydrate(): void;
}

async function start({ script = "", wasm }: DOMStringMap): Promise<void> {
  const loaded = JSON.parse(document.getElementById("loaded")?.textContent ?? "{}") as object;
  // Where Leptos looks for what the server loaded, by each resource's number.
  Object.assign(globalThis, {
    __RESOLVED_RESOURCES: Object.assign([], loaded),
    __SERIALIZED_ERRORS: [],
    __INCOMPLETE_CHUNKS: [],
  });
  const app = (await import(script)) as App;
  await app.default({ module_or_path: wasm });
  app.hydrate();
  registerWorker();
  await takeSharedFiles();
}

closeDialogsOnBack();
void start(document.currentScript?.dataset ?? {});
