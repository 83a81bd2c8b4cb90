// Runs the parts of the benchmark that are named, or all of them. `scripts/bench` sets up what it needs.
import { execFile } from "node:child_process";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Lienzo, newPostgresDatabase } from "../support/lienzo.ts";
import { type Row, SIZES, fill, generate } from "./books.ts";
import { briefing, recurring } from "./briefing.ts";
import { bundle, slider, turns, withBrowser } from "./browser.ts";
import { crowd } from "./crowd.ts";
import { imports } from "./imports.ts";
import { invoices } from "./invoices.ts";
import { memory } from "./memory.ts";
import type { PeerFigures } from "./peer.ts";
import { queries } from "./queries.ts";
import { questions } from "./questions.ts";
import { sums } from "./sums.ts";

let peerRun: Promise<PeerFigures> | undefined;
const made = new Map<number, { lienzo: Lienzo; rows: Row[] }>();

function peer(): Promise<PeerFigures> {
  const program = [...process.execArgv, join(import.meta.dirname, "peer.ts")];
  peerRun ??= promisify(execFile)(process.execPath, program, { maxBuffer: Infinity }).then(
    ({ stdout }) => JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? "") as PeerFigures,
  );
  return peerRun;
}

/** Books of this size, being served. Parts share them. */
async function books(size: number): Promise<{ lienzo: Lienzo; rows: Row[] }> {
  let found = made.get(size);
  if (!found) {
    found = { lienzo: await Lienzo.start({ LIENZO_REQUESTS_PER_MINUTE: "off", LIENZO_BACKUPS_KEPT: "0" }), rows: generate(size) };
    made.set(size, found);
    await fill(found.lienzo, found.rows);
  }
  return found;
}

const PARTS: Record<string, () => Promise<void>> = {
  import: async () => imports(await peer()),
  invoices,
  sums: async () => {
    for (const size of SIZES) {
      const { lienzo, rows } = await books(size);
      await sums(lienzo, rows, await peer());
    }
  },
  queries: async () => {
    for (const size of SIZES.slice(1)) {
      const { lienzo, rows } = await books(size);
      await queries(lienzo, rows);
    }
  },
  questions: async () => {
    for (const size of SIZES) await questions((await books(size)).lienzo, size);
  },
  briefing: async () => {
    for (const size of SIZES.slice(1)) await briefing((await books(size)).lienzo, size);
    for (const merchants of [1_000, 4_000]) await recurring(merchants);
  },
  bundle: () => withBrowser(async (browser) => bundle(browser, (await books(100_000)).lienzo)),
  page: () => withBrowser(async (browser) => turns(browser, (await books(100_000)).lienzo)),
  slider: () => withBrowser(async (browser) => slider(browser, (await books(100_000)).lienzo)),
  memory: async () => memory((await books(100_000)).lienzo),
  crowd: async () => {
    await crowd("SQLite", {});
    await crowd("PostgreSQL", await newPostgresDatabase());
  },
};

const named = process.argv.slice(2);
if (named.some((name) => !(name in PARTS))) {
  console.error(`Usage: scripts/bench [${Object.keys(PARTS).join("|")}]...`);
  process.exit(2);
}
console.log(`${cpus().length} × ${cpus()[0]?.model ?? "?"}, ${Math.round(totalmem() / 2 ** 30)} GB, Node.js ${process.version}`);
try {
  for (const [name, run] of Object.entries(PARTS).filter(([name]) => !named.length || named.includes(name))) {
    console.log(`\n${name}`);
    await run();
  }
} finally {
  for (const { lienzo } of made.values()) await lienzo.dispose();
}
