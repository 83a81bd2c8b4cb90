import { CanvasPage, QUESTIONS } from "../pages/canvas.ts";
import { ImportPage } from "../pages/import.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { expect, loseReply, test } from "../support/test.ts";

const MOVE = "pon todo lo de OXXO en Supermercado";
const WHICH_DEBT = "Tengo 20 mil extra, ¿qué deuda me conviene abonar?";

async function saveAs(canvas: CanvasPage, name: string): Promise<void> {
  await canvas.button("Guardadas").click();
  await canvas.page.getByLabel("Guardar esta pantalla como").fill(name);
  await canvas.button("Guardar").click();
  await expect(canvas.toast).toContainText(/Guardaste|Reemplazaste/);
}

/** Takes the toast's Undo, and waits for the canvas that follows. */
async function takeBack(canvas: CanvasPage): Promise<void> {
  const loaded = canvas.page.waitForResponse("**/api/canvas");
  await canvas.toast.getByRole("button", { name: "Deshacer" }).click();
  await loaded;
}

test("a new conversation can be taken back, until it has a question", async ({ canvas }) => {
  await canvas.ask(QUESTIONS.overview);
  await canvas.ask(QUESTIONS.august);
  const ids = await canvas.cardIds();
  await canvas.button("Nueva conversación").click();
  await expect(canvas.turns).toHaveCount(0);
  await takeBack(canvas);
  await expect(canvas.turns).toHaveCount(2);
  await canvas.expectCards(ids);

  await canvas.button("Nueva conversación").dblclick();
  await expect(canvas.turns).toHaveCount(0);
  await canvas.reload();
  await canvas.button("Recuperar la conversación anterior").click();
  await expect(canvas.turns).toHaveCount(2);
  await canvas.ask("¿y en julio?");
  await expect(canvas.narrative).toContainText("julio");
});

test("overwriting and deleting a saved screen can be undone, and its name hides its amount", async ({ canvas, page }) => {
  const name = "Más de $5,000 o 7500";
  await canvas.ask(QUESTIONS.august);
  await saveAs(canvas, name);
  await canvas.ask(QUESTIONS.car);
  await saveAs(canvas, name);
  await takeBack(canvas);
  await canvas.button("Guardadas").click();
  await canvas.button(`Eliminar ${name}`).click();
  await expect(canvas.button(name)).toHaveCount(0);
  await takeBack(canvas);
  await canvas.button("Guardadas").click();
  await expect(page.locator(".saved-views li")).toHaveCount(1);
  await canvas.editing(() => canvas.button(name).click());
  await expect(canvas.narrative).toContainText("agosto");

  await canvas.button("Ocultar montos").click();
  await canvas.button("Guardadas").click();
  await expect(canvas.button("Más de ••••• o •••••")).toBeVisible();
  expect(await page.locator("#saved-screens").innerHTML()).not.toMatch(/5,000|7500/);
});

test("after a lost reply the page asks the server what came of it", async ({ canvas, books, page, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  await loseReply(page, "ask");
  await canvas.ask(MOVE);
  await loseReply(page, "edit");
  await canvas.button("Confirmar").click();
  await expect(canvas.card("change_preview").root).toContainText("Aplicado");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.route("**/api/edit", (route) => route.abort(), { times: 1 });
  await canvas.button("Deshacer el cambio").click();
  await expect(canvas.toast).toContainText("No se aplicó el cambio");

  await books.open("/transactions?add=1");
  await loseReply(page, "write_books");
  await books.save({ Monto: "85", Comercio: "Tacos Zeta" });
  await expect(books.record("Tacos Zeta")).toHaveCount(1);

  const importing = new ImportPage(canvas);
  await importing.open();
  await importing.choose({ "bbva.csv": "Fecha,Concepto,Monto\n2026-08-14,FARMACIA,-240.50\n" });
  await loseReply(page, "import");
  await importing.confirm();
  await expect(importing.done).toContainText("1 movimiento");
});

test("a slider whose change was not stored goes back, and its chips stay when it is", async ({ canvas, page, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  await canvas.ask(WHICH_DEBT);
  const [slider, chips] = [page.getByRole("slider").first(), page.locator(".reading > li")];
  const read = await chips.allInnerTexts();
  await page.route("**/api/edit", (route) => route.abort(), { times: 1 });
  await slider.fill("5000");
  await expect(canvas.toast).toContainText("El control volvió a su valor anterior");
  await expect(slider).toHaveValue("20000");
  await expect(canvas.card("prepayment_simulator").headline).toHaveText("$20,000.00");

  await canvas.editing(() => slider.fill("0"));
  await expect(chips).toHaveText(read, { useInnerText: true });
  await canvas.reload();
  await expect(chips).toHaveText(read, { useInnerText: true });
  expect(read).not.toEqual([]);
});

test("an answer says which removed card it left out, and offers it back", async ({ canvas, page }) => {
  await canvas.ask(QUESTIONS.overview);
  const [ids, donut] = [await canvas.cardIds(), canvas.card("donut_chart")];
  const title = await donut.root.getByRole("heading").innerText();
  await canvas.editing(() => donut.close());
  await canvas.ask(QUESTIONS.car);
  await expect(page.locator(".stage")).not.toContainText("Dejé fuera");
  await canvas.ask(QUESTIONS.overview);
  await expect(page.locator(".stage")).toContainText(`Dejé fuera «${title}»`);
  await expectAccessible(page);
  await canvas.reload();
  await canvas.button("Volver a mostrar lo que quité").click();
  await canvas.expectCards(ids);
  await expect(page.locator(".stage")).not.toContainText("Dejé fuera");
  await canvas.ask(QUESTIONS.overview);
  await canvas.expectCards(ids);
});

test("Not now ends a preview, and a note does not block the undo of a category", async ({ canvas, books, page, lienzo }) => {
  await canvas.ask(MOVE);
  await canvas.button("Ahora no").click();
  await expect(canvas.narrative).toContainText("se descartó");
  await canvas.ask(QUESTIONS.august);
  await canvas.ask(MOVE);
  await canvas.button("Ahora no").click();
  await expect(canvas.narrative).toContainText("agosto");
  await books.open("/history");
  await expect(page.getByText("Esperan tu confirmación")).toHaveCount(0);

  await canvas.open(lienzo.url);
  await canvas.ask(MOVE);
  await canvas.editing(() => canvas.button("Confirmar").click());
  await books.open("/transactions?text=oxxo");
  await books.edit("OXXO");
  await books.save({ Nota: "Hielo" });
  await canvas.open(lienzo.url);
  await canvas.editing(() => canvas.button("Deshacer el cambio").click());
  await canvas.editing(() => canvas.button("Sí, deshacer").click());
  await books.open("/transactions?text=hielo");
  await expect(books.transactions).toHaveText([/Hielo.*Alimentación/]);
});

test("a failure is a sentence in the person's language, with a way on", async ({ canvas, page, lienzo, expectedErrors }) => {
  expectedErrors.push(/status of 4\d\d/);
  await canvas.ask(QUESTIONS.august);
  const periods = await canvas.card("kpi_card").openPeriods();
  await periods.getByLabel("Desde").fill("2026-09-01");
  await periods.getByLabel("Hasta").fill("2026-08-01");
  await periods.getByLabel("Hasta").press("Enter");
  await expect(canvas.toast).toContainText("Ese periodo no se puede usar");

  for (const path of ["/api/export/pdf", "/api/cards/gone/rows.csv", "/api/invoices/x", "/api/export/csv?period=x", "/signout"]) {
    await page.goto(lienzo.url + path);
    await expect(page.getByRole("alert"), path).toHaveText(/^\s*[A-Z«][^`_]* (no|ya) [^`]*\S\s*$/);
    await expect(page.getByRole("link", { name: "Ir al inicio" })).toBeVisible();
  }
});
