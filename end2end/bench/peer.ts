// Actual Budget's engine on the same rows. Run as a program, so that its memory is its own; it prints JSON last.
import { mkdtemp, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strict as assert } from "node:assert";
import { setting } from "../support/lienzo.ts";
import { generate, spent } from "./books.ts";
import { medianMs, memoryMb, timed } from "./measure.ts";

export interface PeerFigures {
  importMs: number;
  peakMb: number;
  yearMs: number;
  monthsMs: number;
}

interface Query {
  filter(conditions: object): Query;
  groupBy(key: string | object): Query;
  select(columns: (string | object)[]): Query;
}

/** The part of `@actual-app/api` that is used. `scripts/bench` installs it outside the checkout. */
interface Actual {
  init(config: { dataDir: string; verbose: boolean }): Promise<unknown>;
  runImport(budget: string, fill: () => Promise<void>): Promise<void>;
  createAccount(account: { name: string }): Promise<string>;
  createCategoryGroup(group: { name: string }): Promise<string>;
  createCategory(category: { name: string; group_id: string }): Promise<string>;
  importTransactions(account: string, rows: object[]): Promise<{ added: string[] }>;
  q(table: string): Query;
  aqlQuery(query: Query): Promise<{ data: { total: number }[] }>;
  shutdown(): Promise<void>;
}

const actual = createRequire(join(setting("LIENZO_PEER_DIR"), "package.json"))("@actual-app/api") as Actual;
const rows = generate(10_000);
const dataDir = await mkdtemp(join(tmpdir(), "actual-"));
await actual.init({ dataDir, verbose: false });
await actual.runImport("Benchmark", () => Promise.resolve());

const account = await actual.createAccount({ name: "Débito" });
const group = await actual.createCategoryGroup({ name: "Benchmark" });
const categories = new Map<string, string>();
for (const name of new Set(rows.map((row) => row.category))) {
  categories.set(name, await actual.createCategory({ name, group_id: group }));
}
const transactions = rows.map((row) => ({
  account,
  date: row.date,
  amount: row.cents,
  payee_name: row.payee,
  imported_payee: row.description,
  category: categories.get(row.category),
}));
const importMs = await timed(async () => {
  assert.equal((await actual.importTransactions(account, transactions)).added.length, rows.length);
});
const peakMb = memoryMb(process.pid, "peak");

async function sumMs(key: string | object, from: string, to: string): Promise<number> {
  const query = actual
    .q("transactions")
    .filter({ $and: [{ date: { $gte: from } }, { date: { $lte: to } }, { amount: { $lt: 0 } }] })
    .groupBy(key)
    .select([{ key }, { total: { $sum: "$amount" } }]);
  const { data } = await actual.aqlQuery(query);
  assert.equal(-data.reduce((sum, { total }) => sum + total, 0), spent(rows, from, to));
  return medianMs(() => actual.aqlQuery(query));
}

const yearMs = await sumMs("category", "2025-01-01", "2025-12-31");
const monthsMs = await sumMs({ $month: "$date" }, "2016-01-01", "2026-12-31");
await actual.shutdown();
await rm(dataDir, { recursive: true });
console.log(`\n${JSON.stringify({ importMs, peakMb, yearMs, monthsMs } satisfies PeerFigures)}`);
