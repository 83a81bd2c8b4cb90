// Runs the parts of the benchmark that are named, or all of them. `scripts/bench` sets up what it needs.
import { execFile } from "node:child_process";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Lienzo, newPostgresDatabase } from "../support/lienzo.ts";
import { type Beside, BINARIES, both } from "./beside.ts";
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

interface Books {
  served: Beside<Lienzo>;
  rows: Row[];
}

let peerRun: Promise<PeerFigures> | undefined;
const made = new Map<number, Books>();

function peer(): Promise<PeerFigures> {
  const program = [...process.execArgv, join(import.meta.dirname, "peer.ts")];
  peerRun ??= promisify(execFile)(process.execPath, program, { maxBuffer: Infinity }).then(
    ({ stdout }) => JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? "") as PeerFigures,
  );
  return peerRun;
}

/** Books of this size, being served by each binary. Parts share them. */
async function books(size: number): Promise<Books> {
  let found = made.get(size);
  if (!found) {
    const settings = { LIENZO_REQUESTS_PER_MINUTE: "off", LIENZO_BACKUPS_KEPT: "0" };
    const [served, rows] = [await both(BINARIES, (binary) => Lienzo.start(settings, binary)), generate(size)];
    made.set(size, (found = { served, rows }));
    await both(served, (lienzo) => fill(lienzo, rows));
  }
  return found;
}

const PARTS: Record<string, () => Promise<void>> = {
  import: async () => imports(await peer()),
  invoices,
  sums: async () => {
    for (const size of SIZES) {
      const { served, rows } = await books(size);
      await sums(served, rows, await peer());
    }
  },
  queries: async () => {
    for (const size of SIZES.slice(1)) {
      const { served, rows } = await books(size);
      await queries(served.now, rows);
    }
  },
  questions: async () => {
    for (const size of SIZES) await questions((await books(size)).served, size);
  },
  briefing: async () => {
    for (const size of SIZES.slice(1)) await briefing((await books(size)).served.now, size);
    for (const merchants of [1_000, 4_000]) await recurring(merchants);
  },
  bundle: () => withBrowser(async (browser) => bundle(browser, (await books(100_000)).served.now)),
  page: () => withBrowser(async (browser) => turns(browser, (await books(100_000)).served)),
  slider: () => withBrowser(async (browser) => slider(browser, (await books(100_000)).served)),
  memory: async () => memory((await books(100_000)).served.now),
  crowd: async () => {
    await crowd("SQLite", {});
    await crowd("PostgreSQL", await newPostgresDatabase());
  },
};

const named = process.argv.slice(2);
if (named.some((name) => !(name in PARTS))) {
  console.error(`Usage: scripts/bench [--beside BINARY] [${Object.keys(PARTS).join("|")}]...`);
  process.exit(2);
}
console.log(`${cpus().length} × ${cpus()[0]?.model ?? "?"}, ${Math.round(totalmem() / 2 ** 30)} GB, Node.js ${process.version}`);
try {
  for (const [name, run] of Object.entries(PARTS).filter(([name]) => !named.length || named.includes(name))) {
    console.log(`\n${name}`);
    await run();
  }
} finally {
  for (const { served } of made.values()) await both(served, (lienzo) => lienzo.dispose());
}
