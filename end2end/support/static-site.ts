import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** Serves a folder's files and nothing else, below the root as a shared host would. `extra` files lie over them. */
export async function serveFolder(folder: string, extra: Record<string, string> = {}) {
  const server = createServer((request, response) => {
    const name = /^\/site\/(.*)/.exec(new URL(request.url ?? "", "http://localhost").pathname)?.[1];
    const file = name === "" ? "index.html" : (name ?? "outside the site");
    Promise.resolve(extra[file] ?? readFile(join(folder, file))).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/site/`,
    close: () => {
      server.close().closeAllConnections();
    },
  };
}
