import { readFile } from "node:fs/promises";
import { type CanvasPage, cents } from "../pages/canvas.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { PHONE, expect, test } from "../support/test.ts";

const PIVOT = "Gastos por categoría y por mes de julio a septiembre";

async function addPart(canvas: CanvasPage, part: string, choice: string): Promise<void> {
  await canvas.page.getByTitle("Agregar al reporte").click();
  const menu = canvas.page.locator(".menu:popover-open");
  await menu.locator("summary").getByText(part, { exact: true }).click();
  await canvas.editing(() => menu.locator("details[open]").getByRole("button", { name: choice, exact: true }).click());
}

async function changePart(canvas: CanvasPage, part: string, choice: string): Promise<void> {
  await canvas.page.getByTitle(`Cambiar: ${part}`, { exact: true }).click();
  await canvas.editing(() => canvas.page.locator(".menu:popover-open").getByRole("button", { name: choice, exact: true }).click());
}

test("a report is built with no typing, saved, and asked on from", async ({ canvas, page }) => {
  await canvas.button("Nuevo reporte").click();
  await changePart(canvas, "Periodo", "Este año");
  await addPart(canvas, "Sin la categoría", "Vivienda");
  await addPart(canvas, "Y por", "Mes");
  await expect(canvas.card("data_table").root).toBeVisible();
  await expect(canvas.card("data_table").root.getByRole("rowheader", { name: "Vivienda" })).toHaveCount(0);
  await expectAccessible(page);
  const report = await canvas.narrative.innerText();

  await canvas.ask("guarda esta pantalla como Sin renta");
  await canvas.ask("¿Cuánto vendió el negocio en mayo?");
  await canvas.button("Guardadas").click();
  await canvas.editing(() => canvas.button("Sin renta").click());
  await expect(canvas.narrative).toHaveText(report);
  await canvas.ask("¿y en 2025?");
  await expect(canvas.narrative).toContainText(/2025.*Vivienda|Vivienda.*2025/);

  await changePart(canvas, "Sin la categoría", "Quitar");
  await expect(canvas.card("data_table").root.getByRole("rowheader", { name: "Vivienda" })).toBeVisible();
});

test("a pivot adds up, sorts, opens a cell into its rows, and downloads", async ({ canvas, page }) => {
  await canvas.ask(PIVOT);
  const table = canvas.card("data_table");
  const column = async (at: number) => (await table.root.locator(`tbody td:nth-of-type(${String(at)})`).allInnerTexts()).map(cents);
  const totals = (await table.root.locator("tfoot td").allInnerTexts()).map(cents);
  expect((await column(2)).reduce((sum, amount) => sum + amount)).toBe(totals[1]);

  await table.root.getByRole("columnheader", { name: /ago/i }).getByRole("button").click();
  const sorted = await column(2);
  expect(sorted).toEqual(sorted.toSorted((a, b) => b - a));

  await table.root.getByRole("row", { name: /Vivienda/ }).getByRole("button").first().click();
  await expect(canvas.dialog).toContainText("Renta Distrito Tec");
  await page.keyboard.press("Escape");

  const [download] = await Promise.all([page.waitForEvent("download"), table.choose("Descargar CSV")]);
  expect(await readFile(await download.path(), "utf8")).toContain("Vivienda,5600.00,5600.00,5600.00,16800.00");
});

test("a word that is left over gets readings as buttons, and no figure", async ({ canvas, page }) => {
  await canvas.ask("¿Cuánto gasté en Uber en agosto sin yates?");
  await expect(canvas.cards).toHaveCount(0);
  await canvas.answering(() => page.locator(".readings").getByRole("button").first().click());
  await expect(canvas.narrative).toContainText("Uber");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the pivot, the flow and the calendar fit, and a day opens", async ({ canvas, page }) => {
    for (const [question, card] of [
      [PIVOT, "data_table"],
      ["Muéstrame el flujo de mi dinero de noviembre", "money_flow"],
      ["Calendario de gastos de noviembre", "calendar_heatmap"],
    ] as const) {
      await canvas.ask(question);
      await expect(canvas.card(card).root).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
      await expectAccessible(page);
    }
    await canvas.card("calendar_heatmap").root.getByRole("button", { name: /^3 nov/ }).click();
    await expect(canvas.dialog).toContainText("Renta Distrito Tec");
  });

  test("a menu that fits neither under its button nor over it is shown whole", async ({ canvas, page }) => {
    await canvas.ask(`${PIVOT} sin renta`);
    await page.getByTitle("Agregar al reporte").click();
    await expect(page.locator(".menu:popover-open")).toBeInViewport({ ratio: 1 });
  });
});
