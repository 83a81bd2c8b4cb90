// `lienzo import` of one statement into empty books, from the process's start to its end.
import { strict as assert } from "node:assert";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Lienzo } from "../support/lienzo.ts";
import { SIZES, generate, statement } from "./books.ts";
import { judge, memoryMb, number, percentile, report, rowsOf, timed } from "./measure.ts";
import type { PeerFigures } from "./peer.ts";
import { Person } from "./person.ts";

interface Imported {
  ms: number;
  peakMb: number;
  /** Of the questions asked meanwhile. */
  waitsMs: number[];
}

async function importOnce(lienzo: Lienzo, csv: string, expected: object, asker?: Person): Promise<Imported> {
  const file = join(lienzo.dataDir, "statement.csv");
  await writeFile(file, csv);
  const outcome = { ms: 0, peakMb: 0, waitsMs: new Array<number>() };
  const start = performance.now();
  const running = lienzo.spawn("import", file, "--account", "Débito", "--json");
  const watch = setInterval(() => (outcome.peakMb = Math.max(outcome.peakMb, memoryMb(running.child.pid, "peak"))), 20);
  const ended = running.finally(() => {
    outcome.ms = performance.now() - start;
    clearInterval(watch);
  });
  while (asker && !outcome.ms) {
    outcome.waitsMs.push(await timed(() => asker.ask("¿Cuánto gasté en agosto?")));
    await new Promise((resume) => setTimeout(resume, 250));
  }
  const { imported, duplicates } = JSON.parse((await ended).stdout) as Record<string, number>;
  assert.deepEqual({ imported, duplicates }, expected);
  return outcome;
}

async function intoEmptyBooks<T>(work: (lienzo: Lienzo) => Promise<T>): Promise<T> {
  const lienzo = await Lienzo.start();
  return work(lienzo).finally(() => lienzo.dispose());
}

export async function imports(peer: PeerFigures): Promise<void> {
  report("The peer, 10,000 rows", `${number(peer.importMs)} ms, peak ${number(peer.peakMb)} MB`);
  let perRowBefore = 0;
  for (const size of SIZES) {
    const [csv, fresh] = [statement(generate(size)), { imported: size, duplicates: 0 }];
    const runs = [];
    for (let run = 0; run < (size === 10_000 ? 5 : 1); run++) {
      runs.push(await intoEmptyBooks((lienzo) => importOnce(lienzo, csv, fresh)));
    }
    const [ms, peakMb] = [percentile(runs.map((run) => run.ms), 50), Math.max(...runs.map((run) => run.peakMb))];
    const [figures, perRow] = [`${number(ms)} ms, peak ${number(peakMb)} MB`, ms / size];
    if (size === 10_000) {
      const times = peer.importMs / ms;
      judge(rowsOf(size), `${figures}, ${number(times)} times the peer`, "50 times", times >= 50);
    } else {
      const isMet = peakMb < 300 && perRow < 1.25 * perRowBefore;
      judge(rowsOf(size), `${figures}, ${number(perRow * 1000)} µs a row`, "linear, 300 MB", isMet);
    }
    perRowBefore = perRow;
    await intoEmptyBooks(async (lienzo) => {
      const { waitsMs } = await importOnce(lienzo, csv, fresh, new Person(lienzo.url));
      const waits = `p50 ${number(percentile(waitsMs, 50))} ms, slowest ${number(Math.max(...waitsMs))} ms`;
      if (size > 10_000) report(`  ${waitsMs.length} questions asked meanwhile`, waits);
      const again = await importOnce(lienzo, csv, { imported: 0, duplicates: size });
      report("  the same file again, all duplicates", `${number(again.ms)} ms, peak ${number(again.peakMb)} MB`);
    });
  }
}
