import { ImportPage } from "../pages/import.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import type { Lienzo } from "../support/lienzo.ts";
import { PHONE, expect, test } from "../support/test.ts";

const chained = (rows: string): string => `Fecha,Concepto,Monto,Saldo\n${rows}\n`;
const AUGUST = chained("13/08/2026,OXXO,-10,990\n20/08/2026,UBER TRIP,-90,900");

async function stored(lienzo: Lienzo): Promise<string[]> {
  const exported = await lienzo.run("export", "--format", "json", "--profile", "me");
  const { transactions } = JSON.parse(exported) as { transactions: { account: string; amount: string }[] };
  return transactions.map((row) => `${row.account} ${row.amount}`);
}

test("a rename that is still being typed is imported, and next month's file finds that account", async ({ canvas, lienzo, page }) => {
  const importer = new ImportPage(canvas);
  await importer.open();
  await importer.choose({ "agosto.csv": AUGUST });
  await importer.file("agosto.csv").getByLabel("Cuenta nueva").fill("Diario");
  await importer.confirm();

  await importer.choose({ "Movimientos.csv": chained("20/08/2026,UBER TRIP,-90,900\n15/09/2026,HEB,-50,850\nGracias") });
  const file = importer.file("Movimientos.csv");
  await expect(file.getByLabel("Cuenta", { exact: true })).toHaveValue("Diario");
  await expect(file).toContainText("El saldo del archivo coincide con el de esta cuenta");
  await expect(file.locator(".import-term")).toHaveText([/^1Nuevas/, /^\+1Ya las tenías/, /^\+1Omitidas/, /^\+0/, /^=3/]);
  await file.getByText("Ya las tenías").click();
  await expect(file.locator("details[open] .import-lines")).toHaveText(/Línea 2.*UBER TRIP/);
  await expectAccessible(page);
  await importer.confirm();
  await expect(page.locator(".import-term.whole")).toHaveText(/^=3/);
  expect(await stored(lienzo)).toEqual(["Diario -10.00", "Diario -90.00", "Diario -50.00"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("what a file leaves open is asked, and nothing is preselected", async ({ canvas, lienzo, page }) => {
    const importer = new ImportPage(canvas);
    await importer.open();
    await importer.choose({ "diario.csv": AUGUST });
    await importer.confirm();
    await importer.choose({ "octubre.csv": "Fecha,Concepto,Monto,Comisión\n15/10/2026,CAJERO,-200,15\n" });
    const file = importer.file("octubre.csv");
    await expect(file.getByLabel("Cuenta", { exact: true })).toHaveValue("");
    await expectNothingSpills(page);
    for (const answer of ["Diario", "Se cobra aparte"]) {
      await expect(importer.importButton).toBeDisabled();
      await importer.previewing(() => file.getByRole("button", { name: answer, exact: true }).click());
    }
    await importer.confirm();
    expect((await stored(lienzo)).slice(2)).toEqual(["Diario -200.00", "Diario -15.00"]);
  });
});

test("an account that turns out to be a card is offered its signs mended", async ({ canvas, lienzo, page }) => {
  const importer = new ImportPage(canvas);
  await importer.open();
  await importer.choose({ "luna.csv": "Fecha,Concepto,Monto\n13/08/2026,ZUTANO,219\n14/08/2026,MENGANO,80\n" });
  await importer.confirm();
  await canvas.open(new URL("/accounts", page.url()).href);
  await page.getByRole("button", { name: /^Luna/ }).click();
  await canvas.dialog.getByLabel("Tipo").selectOption("credit_card");
  await canvas.dialog.getByRole("button", { name: "Guardar" }).click();
  await canvas.button("Corregir los signos").click();
  await expect(canvas.button("Corregir los signos")).toHaveCount(0);
  expect(await stored(lienzo)).toEqual(["Luna -219.00", "Luna -80.00"]);
});

test("a statement printed from the browser is read whole, in any font", async ({ browser, canvas }) => {
  const rows = Array.from({ length: 70 }, (_, index) => {
    const day = String(11 + (index % 18)).padStart(2, "0");
    const what = index % 3 ? "COMPRA" : "TRANSFERENCIA RECIBIDA<br>DE UN NOMBRE LARGO";
    return { day, what: `${what} ${index}`, amount: index % 3 ? "-111.10" : "1,411.25" };
  }).sort((one, other) => one.day.localeCompare(other.day));
  const cells = rows.map((row) => `<tr><td>${row.day}/11/2026<td>${row.what}<td align=right>${row.amount}`);
  const [importer, printer] = [new ImportPage(canvas), await browser.newPage()];
  await importer.open();
  for (const font of ["serif", "sans-serif", "monospace"]) {
    await printer.setContent(
      `<body style="font: 11px ${font}"><h3>Periodo: del 01/11/2026 al 30/11/2026</h3>
       <table width=100%><thead><tr><th align=left>Fecha<th align=left>Concepto<th align=right>Importe<tbody>${cells.join("")}</table>`,
    );
    await importer.choose({ [`${font}.pdf`]: await printer.pdf({ displayHeaderFooter: true, margin: { top: "2cm", bottom: "2cm" } }) });
    const file = importer.file(`${font}.pdf`);
    await expect(file.locator(".import-figures")).toHaveText(/\$33,870\.00.*-\$5,110\.60/);
    await expect(file.locator(".import-term.whole")).toHaveText(/^=70/);
    await expect(file.getByRole("table")).toContainText("TRANSFERENCIA RECIBIDA DE UN NOMBRE LARGO 0");
  }
  await printer.close();
});
