import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import type { Lienzo } from "../support/lienzo.ts";
import { PHONE, expect, test } from "../support/test.ts";

const MOVE = "pon todo lo de OXXO en Supermercado";

/** The categories that the demo's OXXO purchases have. */
async function oxxo(lienzo: Lienzo): Promise<Set<string>> {
  const exported = await lienzo.run("export", "--format", "json", "--profile", "demo");
  const { transactions } = JSON.parse(exported) as { transactions: { description: string; category: string }[] };
  return new Set(transactions.filter((row) => row.description.startsWith("OXXO")).map((row) => row.category));
}

test("a bulk change is previewed, confirmed, listed and undone", async ({ canvas, lienzo, page }) => {
  const before = await oxxo(lienzo);
  const card = page.locator('[data-card-type="change_preview"]');
  await canvas.ask(MOVE);
  await expect(card).toContainText(/Pasar \d+ movimientos de Alimentación a Supermercado/);
  await expectAccessible(page);
  await canvas.reload();
  expect(await oxxo(lienzo)).toEqual(before);

  await canvas.editing(() => canvas.button("Confirmar").click());
  await expect(card).toContainText("Aplicado");
  expect(await oxxo(lienzo)).not.toEqual(before);

  await canvas.open(`${lienzo.url}/history`);
  const entry = page.getByRole("listitem").filter({ hasText: "Alimentación → Supermercado" });
  await expect(entry).toContainText("El asistente");
  await expectAccessible(page);
  await canvas.editing(() => entry.getByRole("button", { name: "Deshacer" }).click());
  await expect(card).toContainText("de Supermercado a Alimentación");
  expect(await oxxo(lienzo)).not.toEqual(before);
  await canvas.editing(() => canvas.button("Sí, deshacer").click());
  await expect(canvas.narrative).toContainText("se deshizo");
  expect(await oxxo(lienzo)).toEqual(before);
});

test("a single write is shown with its undo", async ({ canvas, page }) => {
  await canvas.ask("crea una meta de 20 mil para un viaje");
  await expect(page.locator('[data-card-type="change_preview"]')).toContainText("Crear la meta");
  await canvas.editing(() => canvas.button("Deshacer el cambio").click());
  await canvas.editing(() => canvas.button("Sí, deshacer").click());
  await canvas.ask("muéstrame mis metas");
  await expect(page.locator(".stage")).not.toContainText("$20,000.00");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a preview made elsewhere waits in the history, and opening it applies nothing", async ({ canvas, lienzo, page }) => {
    const before = await oxxo(lienzo);
    await lienzo.run("ask", MOVE);
    await canvas.open(`${lienzo.url}/history`);
    await expectNothingSpills(page);
    await canvas.editing(() => canvas.button("Revisar").click());
    await expect(canvas.button("Confirmar")).toBeVisible();
    await expectNothingSpills(page);
    expect(await oxxo(lienzo)).toEqual(before);
  });
});
