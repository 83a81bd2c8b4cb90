// `lienzo import` of a folder of invoices into books that hold their bank rows, and questions about them.
import { strict as assert } from "node:assert";
import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { OWN_RFC, cfdi } from "../support/cfdi.ts";
import { Lienzo } from "../support/lienzo.ts";
import { judge, memoryMb, number, percentile, report, timed } from "./measure.ts";
import { Person } from "./person.ts";

const COUNT = 10_000;
/** Brings each file to about the 5 KB of a real one. */
const SEAL_BYTES = 3_000;
const QUESTIONS = ["¿Quién me debe?", "¿Cuánto aparto para impuestos?", "Impuestos estimados de 2026", "¿Qué merece mi atención hoy?"];

async function importAndAsk(lienzo: Lienzo): Promise<void> {
  const [folder, rows] = [join(lienzo.dataDir, "xml"), ["Fecha,Concepto,Monto"]];
  await mkdir(folder);
  for (let at = 0; at < COUNT; at++) {
    const date = new Date(Date.UTC(2026, 0, 1 + (at % 340))).toISOString().slice(0, 10);
    const client = `${String.fromCharCode(65 + (at % 26), 65 + (at % 19))}X COMERCIAL`;
    const sale = { number: at, date, client, base: 25 * (at + 1), onCredit: at % 10 === 0 };
    await writeFile(join(folder, `${at}.xml`), cfdi({ ...sale, seal: randomBytes(SEAL_BYTES).toString("base64") }));
    if (!sale.onCredit) rows.push(`${date},DEPOSITO ${at},${29 * (at + 1)}`);
  }
  await lienzo.importStatement(rows.join("\n"));
  let peakMb = 0;
  const ms = await timed(async () => {
    const running = lienzo.spawn("import", folder, "--rfc", OWN_RFC, "--json");
    const watch = setInterval(() => (peakMb = Math.max(peakMb, memoryMb(running.child.pid, "peak"))), 20);
    const ended = await running.finally(() => {
      clearInterval(watch);
    });
    const { imported, matched } = JSON.parse(ended.stdout) as Record<string, number>;
    assert.deepEqual({ imported, matched }, { imported: COUNT, matched: rows.length - 1 });
  });
  const figures = `${number(ms)} ms, peak ${number(peakMb)} MB`;
  judge(`${number(COUNT)} invoices, matched to their rows`, figures, "10 s, 200 MB", ms < 10_000 && peakMb < 200);
  const person = new Person(lienzo.url);
  for (const question of QUESTIONS) {
    const times = [];
    for (let run = 0; run < 20; run++) times.push(await timed(() => person.ask(question)));
    report(`  ${question}`, `p50 ${number(percentile(times, 50))} ms`);
  }
}

export async function invoices(): Promise<void> {
  const lienzo = await Lienzo.start({ LIENZO_REQUESTS_PER_MINUTE: "off", LIENZO_BACKUPS_KEPT: "0" });
  await importAndAsk(lienzo).finally(() => lienzo.dispose());
}
