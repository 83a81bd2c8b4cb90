import { QUESTIONS } from "../pages/canvas.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { expect, test } from "../support/test.ts";

test("a first visit offers the demo or one's own books, which start empty", async ({ canvas, page }) => {
  await expectAccessible(page);
  await canvas.navigating(() => canvas.button(/^Usar mis datos/).click());
  await expect(page.getByRole("heading", { name: "Empieza con un estado de cuenta" })).toBeVisible();
  await expect(page.getByRole("link", { name: /^Importar un estado/ })).toHaveAttribute("href", "/import");

  await canvas.ask(QUESTIONS.overview);
  await expect(page.locator(".notices")).toContainText("Aún no hay movimientos");
  await expect(page.getByRole("link", { name: /^Importar un estado/ })).toBeVisible();
  await expect(page.locator(".stage")).not.toContainText(/NaN|\$0\.00/);
  await expectAccessible(page);

  await canvas.navigating(() => canvas.button("Demo").click());
  await canvas.answering(() => canvas.button(/^Explorar la demo/).click());
  await expect(canvas.card("kpi_card").headline).toHaveText(/[1-9]/);
});

test("the reading's chips, the suggestions and the context switch each lead on", async ({ canvas, page }) => {
  await canvas.ask("¿Cuánto ahorré en agosto?");
  await page
    .locator(".reading")
    .getByRole("button", { name: /agosto/ })
    .click();
  await canvas.answering(() => page.locator(".menu:popover-open").getByRole("button").first().click());
  await expect(canvas.card("kpi_card").root).not.toContainText("agosto de 2026");

  const suggestion = page.getByRole("group", { name: "Preguntas sugeridas" }).getByRole("button").first();
  const question = await suggestion.innerText();
  await canvas.answering(() => suggestion.click());
  await expect(canvas.turns.last()).toContainText(question);

  await canvas.ask(QUESTIONS.overview);
  await canvas.editing(() =>
    canvas
      .card("context_switcher")
      .root.getByRole("button", { name: /Mi negocio/ })
      .click(),
  );
  await expect(canvas.context).toContainText("Mi negocio");
});

test("a question that is not understood says so, and leaves the screen", async ({ canvas, page }) => {
  await canvas.ask(QUESTIONS.august);
  const ids = await canvas.cardIds();
  await canvas.ask("¿Quién ganó el mundial de fútbol?");
  await expect(page.locator(".notices")).toContainText(
    await canvas.turns.last().locator(".reply").innerText(),
  );
  await canvas.expectCards(ids);
});

test("an earlier answer and a saved screen both come back", async ({ canvas, page }) => {
  await canvas.ask(QUESTIONS.august);
  const august = await canvas.narrative.innerText();
  await canvas.ask(QUESTIONS.car);
  const car = await canvas.narrative.innerText();
  await canvas.button("Guardadas").click();
  await page.getByLabel("Guardar esta pantalla como").fill("Mi auto");
  await canvas.button("Guardar").click();
  await expect(canvas.toast).toContainText("Guardaste «Mi auto»");

  await canvas.turns.first().getByRole("button", { name: "Volver a esta pantalla" }).click();
  await expect(canvas.narrative).toHaveText(august);

  await canvas.button("Nueva conversación").click();
  await expect(canvas.turns).toHaveCount(0);
  await canvas.button("Guardadas").click();
  await canvas.button("Mi auto").click();
  await expect(canvas.narrative).toHaveText(car);

  await canvas.button("Guardadas").click();
  await canvas.button("Eliminar Mi auto").click();
  await expect(canvas.button("Mi auto")).toBeHidden();
});

test("resetting the demo asks first, then starts over", async ({ canvas }) => {
  await canvas.ask(QUESTIONS.august);
  await canvas.button("Restablecer la demo").click();
  await canvas.button("Cancelar").click();
  await expect(canvas.turns).toHaveCount(1);
  await canvas.button("Restablecer la demo").click();
  await canvas.button("Restablecer").click();
  await expect(canvas.toast).toContainText("La demo volvió");
  await expect(canvas.turns).toHaveCount(0);
});

test.describe("in an English browser", () => {
  test.use({ locale: "en-US" });

  test("the page is English until the person chooses, and keeps their choices", async ({ canvas, page }) => {
    await expect(page.getByText("Offline mode")).toBeVisible();
    await canvas.ask("How much did I spend in August?");
    await expect(canvas.narrative).toContainText("August 2026");
    await canvas.button("Dark theme").click();

    await canvas.navigating(() => canvas.button(/cambiar a español/).click());
    await expect(page.locator("html")).toHaveAttribute("lang", "es-MX");
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await expect(page.getByText("Modo offline")).toBeVisible();
    await expect(canvas.card("kpi_card").root).toContainText("agosto de 2026");
  });
});

test.describe("with no service worker, which would fetch the page unseen", () => {
  test.use({ serviceWorkers: "block" });

  test("a page whose markup cannot be hydrated is drawn again from the data that came with it", async ({
    canvas,
    page,
  }) => {
    await canvas.ask(QUESTIONS.august);
    const sentence = await canvas.narrative.innerText();
    // As a server from `cargo install --git` sends it: marked, and without the comments that hydration walks.
    await page.route(page.url(), async (route) => {
      const response = await route.fetch();
      const body = (await response.text()).replace("<body", "<body data-redraw").replaceAll("<!>", "");
      await route.fulfill({ response, body });
    });
    const requests: string[] = [];
    page.on("request", (request) => requests.push(new URL(request.url()).pathname));
    await canvas.reload();
    await expect(page.locator("body[data-redraw]")).toBeVisible();
    await expect(canvas.narrative).toHaveText(sentence, { useInnerText: true });
    await canvas.card("donut_chart").chart.waitFor();
    expect(requests).not.toContain("/api/canvas");
    await canvas.ask(QUESTIONS.business);
    await expect(canvas.narrative).toContainText("Café Nómada");
  });
});

test("the canvas leads to another page and back with no new page load", async ({ canvas, page }) => {
  const loadedAt = () => page.evaluate(() => performance.timeOrigin);
  const first = await loadedAt();
  await canvas.ask(QUESTIONS.august);
  await page.getByRole("navigation").getByRole("link", { name: "Mi dinero" }).click();
  await page.getByRole("navigation").getByRole("link", { name: "Cuentas" }).click();
  await expect(page).toHaveURL(/\/accounts$/);
  await expect(page.getByRole("heading", { level: 1, name: "Cuentas" })).toBeVisible();
  expect(await loadedAt()).toBe(first);
  await page.goBack();
  await page.goBack();
  await expect(canvas.narrative).toContainText("agosto");
  await canvas.ready();
  await canvas.ask(QUESTIONS.business);
});
