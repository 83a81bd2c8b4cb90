import { ImportPage } from "../pages/import.ts";
import { cfdi } from "../support/cfdi.ts";
import { PHONE, test } from "../support/test.ts";
for (const [n, use] of [["d", {viewport:{width:1280,height:900}}], ["p", {...PHONE, viewport:{width:360,height:1300}}]] as const) test.describe(n, () => { test.use(use);
test("shots", async ({ books, canvas, page }) => {
  test.setTimeout(120000);
  let i = 0; const shot = async () => { await page.waitForTimeout(600); await page.screenshot({ path: `/tmp/w/s/${n}${i++}.png` }); };
  for (const q of ["¿Quién me debe?", "¿Cuánto aparto para impuestos?", "impuestos estimados de 2026", "¿Qué gastos no tienen factura?"]) { await canvas.ask(q); await shot(); }
  for (const t of ["all", "match", "missing"]) { await books.open(`/invoices?tab=${t}`); await shot(); }
  await books.open("/invoices?text=garza"); await books.edit("Garza"); await shot();
  const importer = new ImportPage(canvas); await importer.open();
  await importer.choose({"a.xml": cfdi({ number: 1, date: "2026-11-09", client: "ROBLE", base: 1000 }), "a.pdf":"%PDF-"}); await shot();
  await importer.previewing(() => page.getByRole("button", { name: "MUÑA" }).click()); await importer.confirm(); await shot();
}); });
