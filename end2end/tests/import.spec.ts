import { readFile } from "node:fs/promises";
import { ImportPage } from "../pages/import.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import type { Lienzo } from "../support/lienzo.ts";
import { PHONE, expect, test } from "../support/test.ts";

const AUGUST = "¿Cuánto gasté en agosto?";
const DEBIT = `Fecha,Concepto,Cargo,Abono,Saldo
01/08/2026,PAGO DE NOMINA,,"9,000.00","10,000.00"
14/08/2026,HEB CONTRY,720.50,,"9,279.50"
25/08/2026,SPEI ENVIADO NU MEXICO,"1,500.00",,"7,779.50"
31/08/2026,CFE SUMINISTRADOR,410.00,,"7,369.50"
`;
/** Charges of 1,280.00 and 219.00 and a payment of 1,500.00 in August, locked with this RFC. */
const CARD = new URL("../fixtures/card.pdf", import.meta.url);
const RFC = "CUVA020314";

async function amounts(lienzo: Lienzo): Promise<string[]> {
  const exported = await lienzo.run("export", "--format", "json", "--profile", "me");
  return (JSON.parse(exported) as { transactions: { amount: string }[] }).transactions.map(
    (row) => row.amount,
  );
}

test("a CSV dropped on the demo goes to one's own books, and is asked about", async ({ canvas, lienzo }) => {
  const importer = new ImportPage(canvas);
  await importer.drop("bbva_2026-08.csv", DEBIT);
  await expect(importer.file("bbva_2026-08.csv")).toContainText("Cuadra con las cifras del banco");
  expect(await amounts(lienzo)).toEqual([]);
  await importer.confirm();
  await expect(canvas.button("Mis datos")).toHaveAttribute("aria-pressed", "true");
  await importer.goAsk(AUGUST);
  await expect(canvas.narrative).toContainText("$2,630.50");
  expect(await lienzo.run("ask", AUGUST)).toContain("$2,630.50");
});

test("a card's payment is not counted twice, and the import is undone as a whole", async ({
  canvas,
  lienzo,
  page,
}) => {
  const importer = new ImportPage(canvas);
  await importer.open();
  await importer.choose({ "debito.csv": DEBIT, "tarjeta.pdf": await readFile(CARD) });
  const card = importer.file("tarjeta.pdf");
  await expect(importer.importButton).toBeDisabled();
  for (const [password, outcome] of [
    ["otra", "Esa contraseña no abre el PDF"],
    [RFC, "Pago para no generar intereses: $1,499.00"],
  ] as const) {
    await card.getByLabel("Contraseña del PDF").fill(password);
    await importer.previewing(() => card.getByRole("button", { name: "Abrir" }).click());
    await expect(card).toContainText(outcome);
  }
  await expect(card.getByLabel("Tipo")).toHaveValue("credit_card");
  await expectAccessible(page);
  await importer.confirm();
  await expect(importer.done).toContainText("7 movimientos");
  await importer.goAsk(AUGUST);
  await expect(canvas.narrative).toContainText("$2,629.50");

  await importer.open();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Exportar CSV" }).click(),
  ]);
  await importer.choose({ "lienzo.csv": await readFile(await download.path()) });
  await expect(page.getByText("Ya tienes todos estos movimientos")).toBeVisible();
  await canvas.button("Cancelar").click();

  await importer.pastImports.getByRole("button", { name: "Deshacer" }).click();
  await canvas.dialog.getByRole("button", { name: "Deshacer" }).click();
  await expect(canvas.toast).toContainText("Se deshizo");
  await expect(importer.pastImports).toHaveCount(0);
  expect(await amounts(lienzo)).toEqual([]);
});

test("a refused file names its line and holds the others back", async ({ canvas, lienzo }) => {
  const importer = new ImportPage(canvas);
  await importer.open();
  await importer.choose({ "debito.csv": DEBIT, "roto.csv": "Fecha,Concepto,Monto\n14/08/2026,A,<b>mil</b>" });
  await expect(importer.file("roto.csv").getByRole("alert")).toContainText("Línea 2: «<b>mil</b>»");
  await expect(importer.importButton).toBeDisabled();
  await importer.previewing(() => canvas.button("Quitar roto.csv").click());
  await importer.confirm();
  expect(await amounts(lienzo)).toHaveLength(4);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("columns, dates and sign are corrected, and remembered", async ({ canvas, lienzo, page }) => {
    const importer = new ImportPage(canvas);
    const statement = (row: string) => `Fecha,Concepto,Monto,Pagado\n${row}\n`;
    await importer.open();
    await importer.choose({ "vales.csv": statement("08/03/2026,COMEDOR,100,85") });
    const file = importer.file("vales.csv");
    await file.getByText("¿Algo no se leyó bien?").click();
    await importer.previewing(() => file.getByLabel("Pagado").selectOption("amount"));
    await importer.previewing(() => file.getByLabel("Las fechas van como").selectOption("mdy"));
    await importer.previewing(() => file.getByLabel("Cargos y abonos").selectOption("true"));
    await expect(file.getByRole("row")).toHaveText(/3 ago 2026.*-\$85\.00/);
    await expectNothingSpills(page);
    await importer.confirm();

    await importer.choose({ "otro mes.csv": statement("09/04/2026,COMEDOR,100,90") });
    await expect(importer.file("otro mes.csv").getByRole("row")).toHaveText(/4 sep 2026.*-\$90\.00/);
    await importer.confirm();
    expect(await amounts(lienzo)).toEqual(["-85.00", "-90.00"]);
  });
});

test("accents that are misread are mended by choosing the file's encoding", async ({ canvas, lienzo, page }) => {
  const importer = new ImportPage(canvas);
  await importer.open();
  // Code page 850 has Ñ where Windows has ¥, and nothing in this file says which it is.
  await importer.choose({ "dos.csv": Buffer.from("Fecha,Concepto,Monto\n13/08/2026,LETRA \xa5,-86\n", "latin1") });
  const file = importer.file("dos.csv");
  await file.getByText("¿Los acentos o las eñes se ven mal?").click();
  for (const [encoding, description] of [
    ["windows-1252", "LETRA ¥"],
    ["ibm850", "LETRA Ñ"],
  ] as const) {
    await importer.previewing(() => file.getByLabel("Codificación del texto").selectOption(encoding));
    await expect(file.getByRole("table")).toContainText(description);
  }
  await expectAccessible(page);
  await importer.confirm();
  expect(await lienzo.run("export", "--format", "csv", "--profile", "me")).toContain("LETRA Ñ");
});
