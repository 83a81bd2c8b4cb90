// The briefing, and the search for what repeats among many merchants, from an outside MCP client.
import { strict as assert } from "node:assert";
import { Lienzo } from "../support/lienzo.ts";
import { connect } from "../support/mcp-host.ts";
import { type Row, statement } from "./books.ts";
import { number, percentile, report, rowsOf, timed } from "./measure.ts";

const RUNS = 21;

/** The tool's result, and how long it takes: the first time, and with what repeats already found. */
async function measured(lienzo: Lienzo, name: string): Promise<{ result: unknown; times: string }> {
  const client = await connect(lienzo.overStdio({ LIENZO_MODEL_ACCESS: "full" }));
  const call = () => client.callTool({ name, arguments: {} });
  const start = performance.now();
  const { isError, structuredContent } = await call();
  const first = `first ${number(performance.now() - start)} ms`;
  assert.notEqual(isError, true, name);
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await timed(call));
  await client.close();
  return { result: structuredContent, times: `${first}, then median ${number(percentile(times, 50))} ms, p95 ${number(percentile(times, 95))} ms` };
}

export async function briefing(lienzo: Lienzo, size: number): Promise<void> {
  report(`The briefing, ${rowsOf(size)}`, (await measured(lienzo, "get_briefing")).times);
}

/** Each merchant charges monthly, six times. Digits would be taken for a branch's number, so names have none. */
export async function recurring(merchants: number): Promise<void> {
  const rows = ["07", "08", "09", "10", "11", "12"].flatMap((month) =>
    Array.from({ length: merchants }, (_, index): Row => {
      const payee = `X${String(index).replace(/\d/g, (digit) => "BCDFGKLMPT".charAt(Number(digit)) + "A")}`;
      const date = `2026-${month}-${String(1 + Math.floor((index * 14) / merchants)).padStart(2, "0")}`;
      return { account: "Débito", date, payee, description: payee, cents: -10_000 - index, category: "" };
    }),
  );
  const lienzo = await Lienzo.start();
  await lienzo.stop();
  await lienzo.importStatement(statement(rows));
  const { result, times } = await measured(lienzo, "get_recurring_payments");
  assert.equal((result as { count: number }).count, merchants);
  const what = `${number(merchants)} recurring merchants`;
  report(what, `${times}; ${number(JSON.stringify(result).length / 1000)} KB`);
  report(`The briefing, ${what}`, (await measured(lienzo, "get_briefing")).times);
  await lienzo.dispose();
}
