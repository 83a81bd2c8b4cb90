import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ImportPage } from "../pages/import.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { OWN_RFC, cfdi } from "../support/cfdi.ts";
import { PHONE, expect, test } from "../support/test.ts";

const STATEMENT = "Fecha,Concepto,Monto\n2026-11-10,SPEI RECIBIDO ROBLE,1160\n2026-11-20,DEPOSITO QWE,1160\n";
const FILES = {
  "a.xml": cfdi({ number: 1, date: "2026-11-09", client: "ROBLE EDITORES SA DE CV", base: 1000 }),
  "b.xml": cfdi({ number: 2, date: "2026-11-12", client: "CEDRO &lt;b&gt;", base: 1000 }),
  "a.pdf": "%PDF-1.4",
};

test("invoices are imported, matched with one click, downloaded and undone", async ({ books, canvas, lienzo, page }) => {
  await lienzo.importStatement(STATEMENT);
  await books.open("/transactions");
  const invoicesLink = page.getByRole("navigation").getByRole("link", { name: "Facturas" });
  await expect(invoicesLink).toHaveCount(0);

  const importer = new ImportPage(canvas);
  await importer.open();
  await importer.choose(FILES);
  await expect(importer.importButton).toBeDisabled();
  await importer.previewing(() => page.getByRole("button", { name: OWN_RFC }).click());
  await expect(page.getByRole("region", { name: "Facturas" })).toContainText(/CFDI nuevos: 2.*a\.pdf: Es un PDF/s);
  await expectAccessible(page);
  await importer.confirm();
  await importer.done.getByRole("link", { name: "Ver las facturas" }).click();
  await expect(invoicesLink).toHaveCount(1);

  await page.getByRole("link", { name: "Por conciliar" }).click();
  const offers = books.record("Roble Editores").locator(".offers > li");
  await expect(offers).toContainText(["SPEI RECIBIDO ROBLE", "DEPOSITO QWE"]);
  await expectAccessible(page);
  await offers.first().getByRole("button", { name: "Ligar" }).click();
  await expect(page.getByText("No hay nada por conciliar")).toBeVisible();
  expect(await lienzo.run("export", "--format", "csv")).toContain("Cedro <B>");

  await page.getByRole("link", { name: "Todas" }).click();
  await books.filters.getByLabel("Buscar").pressSequentially("cedro 1,160");
  await expect(page.getByRole("heading", { name: "Comprobantes: 1" })).toBeVisible();
  await books.edit("Cedro <B>");
  await expectAccessible(page);
  const [xml] = await Promise.all([page.waitForEvent("download"), books.dialog.getByRole("link", { name: "Descargar el XML" }).click()]);
  expect(await readFile(await xml.path(), "utf8")).toBe(FILES["b.xml"]);
  await books.press("Desligar");
  await expect(books.record("Cedro")).toContainText("Sin movimiento");

  await books.press("Para el contador");
  const [zip] = await Promise.all([page.waitForEvent("download"), books.press("Descargar")]);
  expect(zip.suggestedFilename()).toBe("lienzo-2026-11.zip");

  const folder = join(lienzo.dataDir, "diciembre");
  await mkdir(folder);
  await writeFile(join(folder, "c.xml"), cfdi({ number: 3, date: "2026-12-01", client: "NOGAL", base: 500 }));
  await importer.open();
  await importer.previewing(() => page.getByLabel("Elegir una carpeta").setInputFiles(folder));
  await importer.confirm();
  await importer.pastImports.getByRole("listitem").filter({ hasText: "a.xml" }).getByRole("button", { name: "Deshacer" }).click();
  await canvas.dialog.getByRole("button", { name: "Deshacer" }).click();
  await expect(importer.pastImports).not.toContainText("a.xml");
  await books.goTo("Mi dinero", "Facturas");
  await expect(page.locator(".records > li")).toContainText(["Nogal"]);
});

test("the café's taxes open into its invoices", async ({ canvas, page }) => {
  await canvas.ask("¿Cuánto aparto para impuestos?");
  const card = canvas.card("tax_estimate").root;
  await expect(card).toContainText(/Vence el 17 dic 2026.*Es una estimación/s);
  await expectAccessible(page);
  await card.getByRole("row", { name: "IVA acreditable" }).getByRole("button").click();
  await canvas.dialog.getByRole("row", { name: "Inmobiliaria Garza Sada" }).getByRole("button").click();
  await expect(canvas.dialog).toContainText(/\$2,027\.59.*Según el CFDI/s);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the business's answers and its page fit", async ({ books, canvas, page }) => {
    for (const [question, card] of [
      ["¿Quién me debe?", "aging"],
      ["¿Cuánto IVA e ISR llevo en 2026?", "tax_estimate"],
      ["¿Qué gastos no tienen factura?", "transaction_list"],
    ] as const) {
      await canvas.ask(question);
      await expect(canvas.card(card).root).toBeVisible();
      await expectNothingSpills(page);
      await expectAccessible(page);
    }
    for (const tab of ["all", "match", "missing"]) {
      await books.open(`/invoices?tab=${tab}`);
      await expect(books.record("Uber Eats").first()).toBeVisible();
      await expectNothingSpills(page);
      await expectAccessible(page);
    }
  });
});
