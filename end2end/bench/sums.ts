// A year by category and all time by month, as an outside MCP client gets them from `lienzo mcp`.
import { strict as assert } from "node:assert";
import type { Lienzo } from "../support/lienzo.ts";
import { connect } from "../support/mcp-host.ts";
import { type Beside, both, compare } from "./beside.ts";
import { type Row, spent } from "./books.ts";
import { judge, medianMs, number, report, rowsOf } from "./measure.ts";
import type { PeerFigures } from "./peer.ts";

const SUMS = [
  { name: "A year by category", peer: "yearMs", args: { period: "2025" }, from: "2025", to: "2026", wanted: 3 },
  { name: "All time by month", peer: "monthsMs", args: { period: "all_time", groupBy: "month" }, from: "2016", to: "2027", wanted: 1 },
] as const;

/** Each sum's time in the smallest books. */
const smallest = new Map<string, number>();

export async function sums(served: Beside<Lienzo>, rows: Row[], peer: PeerFigures): Promise<void> {
  const clients = await both(served, (lienzo) => connect(lienzo.overStdio()));
  for (const { name, peer: figure, args, from, to, wanted } of SUMS) {
    const measured = await both(clients, async (client) => {
      const call = () => client.callTool({ name: "get_transaction_summary", arguments: { ...args, context: "all" } });
      const { total } = (await call()).structuredContent as { total: string };
      assert.equal(Number(total.replace(".", "")), spent(rows, from, to), name);
      return medianMs(call);
    });
    const [ms, first] = [measured.now, smallest.get(name)];
    const what = `${name}, ${rowsOf(rows.length)}`;
    if (first === undefined) {
      smallest.set(name, ms);
      const times = peer[figure] / ms;
      const figures = `${ms.toFixed(2)} ms; the peer ${peer[figure].toFixed(2)} ms: ${times.toFixed(2)} times as fast`;
      judge(what, figures, `${wanted} times`, times >= wanted);
      compare("  the same", `${ms.toFixed(2)} ms`, measured);
    } else {
      const figures = `${ms.toFixed(2)} ms, ${number(ms / first)} times as slow`;
      if (rows.length < 1_000_000) report(what, figures);
      else judge(what, figures, "2 times", ms <= 2 * first);
    }
  }
  if (rows.length === 10_000) report("  a ping from the same client", `${(await medianMs(() => clients.now.ping())).toFixed(2)} ms`);
  await both(clients, (client) => client.close());
}
