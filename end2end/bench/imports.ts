// `lienzo import` of one statement into empty books, from the process's start to its end.
import { strict as assert } from "node:assert";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Lienzo } from "../support/lienzo.ts";
import { BINARIES, both, compare, summed } from "./beside.ts";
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

async function intoEmptyBooks<T>(binary: string, work: (lienzo: Lienzo) => Promise<T>): Promise<T> {
  const lienzo = await Lienzo.start({}, binary);
  return work(lienzo).finally(() => lienzo.dispose());
}

export async function imports(peer: PeerFigures): Promise<void> {
  report("The peer, 10,000 rows", `${number(peer.importMs)} ms, peak ${number(peer.peakMb)} MB`);
  let perRowBefore = 0;
  for (const size of SIZES) {
    const [csv, fresh] = [statement(generate(size)), { imported: size, duplicates: 0 }];
    const runs = [];
    for (let run = 0; run < (size < 1_000_000 ? 5 : 1); run++) {
      runs.push(await both(BINARIES, (binary) => intoEmptyBooks(binary, (lienzo) => importOnce(lienzo, csv, fresh))));
    }
    const ms = summed(runs, (all) => percentile(all.map((run) => run.ms), 50));
    const [peakMb, perRow] = [Math.max(...runs.map((run) => run.now.peakMb)), ms.now / size];
    compare(rowsOf(size), `${number(ms.now)} ms, peak ${number(peakMb)} MB`, ms, size === 1_000_000 ? 2 : undefined);
    if (size === 10_000) {
      const times = peer.importMs / ms.now;
      judge("  beside the peer", `${number(times)} times as fast`, "100 times", times >= 100);
    } else if (size === 1_000_000) {
      const times = perRow / perRowBefore;
      judge("  its memory", `${number(peakMb)} MB`, "250 MB", peakMb < 250);
      judge("  a row, beside one of 100,000", `${number(perRow * 1000)} µs, ${times.toFixed(2)} times`, "1.1 times", times <= 1.1);
    }
    perRowBefore = perRow;
    await intoEmptyBooks(BINARIES.now, async (lienzo) => {
      const { waitsMs } = await importOnce(lienzo, csv, fresh, new Person(lienzo.url));
      const waits = `p50 ${number(percentile(waitsMs, 50))} ms, slowest ${number(Math.max(...waitsMs))} ms`;
      if (size > 10_000) report(`  ${waitsMs.length} questions asked meanwhile`, waits);
      const again = await importOnce(lienzo, csv, { imported: 0, duplicates: size });
      report("  the same file again, all duplicates", `${number(again.ms)} ms, peak ${number(again.peakMb)} MB`);
      const backup = join(lienzo.dataDir, "backups", "books.lienzo");
      for (const command of [["backup", backup], ["restore", backup], ["doctor"]]) {
        report(`  lienzo ${command[0] ?? ""}`, `${number(await timed(() => lienzo.run(...command)))} ms`);
      }
    });
  }
}
