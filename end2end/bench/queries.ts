// `query_transactions` over the year 2025, as an outside MCP client gets it from `lienzo mcp`.
import { strict as assert } from "node:assert";
import type { Lienzo } from "../support/lienzo.ts";
import { connect } from "../support/mcp-host.ts";
import { type Row, spent } from "./books.ts";
import { judge, number, percentile, report, rowsOf, timed } from "./measure.ts";

const RUNS = 41;
const TARGET_MS = 50;

const isWeekend = (row: Row) => [0, 6].includes(new Date(row.date).getUTCDay());

/** Each with the rows whose spending it totals. */
const QUERIES: [string, object, (row: Row) => boolean][] = [
  ["by category", { groupBy: ["category"] }, () => true],
  ["by merchant and month", { groupBy: ["merchant", "month"] }, () => true],
  ["by day", { groupBy: ["day"] }, () => true],
  ["median by weekday", { aggregate: "median", groupBy: ["weekday"] }, () => true],
  ["weekends over 500", { weekdays: ["sat", "sun"], minAmount: 500 }, (row) => isWeekend(row) && row.cents <= -50_000],
  ["without a merchant", { exceptMerchant: "oxxo" }, (row) => row.payee !== "OXXO"],
  ["by description", { text: "taqueria" }, (row) => row.payee.startsWith("TAQUERIA")],
  ["merchants against 2024", { groupBy: ["merchant"], against: { period: "2024" } }, () => true],
];

export async function queries(lienzo: Lienzo, rows: Row[]): Promise<void> {
  const client = await connect(lienzo.overStdio());
  const year = rows.filter(({ date }) => date.startsWith("2025"));
  for (const [name, args, selects] of QUERIES) {
    const call = () => client.callTool({ name: "query_transactions", arguments: { ...args, period: "2025", context: "all" } });
    const { total } = (await call()).structuredContent as { total: string };
    assert.equal(Number(total.replace(".", "")), spent(year.filter(selects), "2025", "2026"), name);
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await timed(call));
    const [what, ms] = [`A year of ${rowsOf(year.length)}, ${name}`, percentile(times, 50)];
    if (rows.length < 100_000) report(what, `${number(ms)} ms`);
    else judge(what, `${number(ms)} ms`, `${String(TARGET_MS)} ms`, ms <= TARGET_MS);
  }
  await client.close();
}
