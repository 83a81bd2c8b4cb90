import { readFile } from "node:fs/promises";
import { QUESTIONS, cents } from "../pages/canvas.ts";
import { centerOf } from "../pages/card.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { expect, test } from "../support/test.ts";

test("a figure in the sentence opens rows that add up to it, page by page", async ({ canvas, page }) => {
  await canvas.ask("¿Cuánto gasté este año?");
  const figure = canvas.narrative.getByRole("button", { name: /^\$/ }).first();
  await figure.press("Enter");
  await expect(canvas.dialog).toContainText("query_transactions");
  await expect(canvas.dialog.locator(".opened-about")).toContainText("2026");
  await expectAccessible(page);

  const rows = canvas.dialog.locator("tr:has(.what) .amount");
  const count = Number.parseInt(await canvas.dialog.locator(".opened-rows h3").innerText());
  expect(await rows.count()).toBeLessThan(count);
  for (let shown = await rows.count(); shown < count; shown = await rows.count()) {
    await canvas.dialog.locator("button", { hasText: "Ver más" }).click();
    await expect(rows).not.toHaveCount(shown);
  }
  const sum = (await rows.allTextContents()).map(cents).reduce((one, other) => one + other);
  expect(sum).toBe(cents(await figure.innerText()));

  await page.keyboard.press("Escape");
  await expect(canvas.dialog).toBeHidden();
  await expect(figure).toBeFocused();
});

test("a result opens its arithmetic, and each term opens in turn", async ({ canvas }) => {
  await canvas.ask(QUESTIONS.overview);
  const net = canvas.card("cash_flow_card").headline;
  await net.click();
  const terms = canvas.dialog.locator(".arithmetic tbody .amount");
  await expect(terms).toHaveCount(2);
  const [income = "", spending = ""] = await terms.allInnerTexts();
  expect(cents(income) - cents(spending)).toBe(cents(await net.innerText()));

  await terms.first().click();
  await expect(canvas.dialog.locator(".opened-figure")).toHaveText(income);
  await expect(canvas.dialog.locator(".opened-rows")).toContainText(income);
  await canvas.dialog.getByRole("button", { name: "Volver" }).click();
  await expect(canvas.dialog.locator(".opened-figure")).toHaveText(await net.innerText());
});

test("a bar and a slice open the figures of their tables", async ({ canvas, page }) => {
  const opened = canvas.dialog.locator(".opened-figure");
  await canvas.ask(QUESTIONS.overview);
  const flow = canvas.card("cash_flow_card");
  await flow.root.getByText("Ver como tabla").click();
  await flow.chart.scrollIntoViewIfNeeded();
  const bar = await centerOf(flow.chart.locator('path[fill^="rgb"]').first());
  await page.mouse.click(bar.x, bar.y);
  await expect(opened).toHaveText(await flow.root.locator("tbody .amount").first().innerText());
  await page.keyboard.press("Escape");

  await canvas.ask(QUESTIONS.august);
  const donut = canvas.card("donut_chart");
  await donut.pointAtFirstSlice();
  await page.mouse.down();
  await page.mouse.up();
  await expect(opened).toHaveText(
    await donut.root.locator("tbody tr").first().locator("td").last().innerText(),
  );
});

test("the privacy switch hides amounts in sentences, axes, tooltips and dialogs", async ({
  canvas,
  page,
}) => {
  const amounts = /\$\s?\d|\d mil/;
  await canvas.ask(QUESTIONS.overview);
  const flow = canvas.card("cash_flow_card");
  await expect(flow.chart).toContainText(amounts);

  await canvas.button("Ocultar montos").click();
  await expect(flow.headline).toHaveText("•••••");
  await flow.chart.hover();
  await expect(flow.tooltip).toContainText("•••••");
  await flow.headline.click();
  await expect(canvas.dialog.locator(".arithmetic")).toContainText("•••••");
  await expect(page.locator(".canvas")).not.toContainText(amounts);

  await canvas.reload();
  for (const question of [
    QUESTIONS.car,
    QUESTIONS.inflation,
    QUESTIONS.advice,
    "¿Me alcanza para algo de $18,000?",
  ]) {
    await canvas.ask(question);
    await expect(page.locator(".canvas")).not.toContainText(amounts);
  }
  await canvas.button("Ocultar montos").click();
  await expect(canvas.turns.first()).toContainText(amounts);
});

test("a hostile merchant stays text in cards, tooltips and CSV files", async ({ canvas, page, lienzo }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  await lienzo.importStatement(
    [
      "Fecha,Descripción,Monto,Categoría",
      `2026-08-03,${markup},-900.00,${markup}`,
      "2026-08-20,=1+1,-82.50,Transporte",
    ].join("\n"),
  );
  await canvas.navigating(() => canvas.button("Mis datos").click());
  await canvas.ask("¿Cuánto gasté en agosto?");
  await expect(canvas.narrative).toContainText("$982.50");

  const [list, donut] = [canvas.card("transaction_list"), canvas.card("donut_chart")];
  await expect(list.root).toContainText(markup);
  await expect(list.root).toContainText("=1+1");
  await donut.pointAtFirstSlice();
  await expect(donut.tooltip).toContainText(markup);

  const [download] = await Promise.all([page.waitForEvent("download"), list.choose("Descargar CSV")]);
  const csv = await readFile(await download.path(), "utf8");
  expect(csv).toContain("-82.50");
  expect(csv).toContain("'=1+1");
  expect(csv).not.toMatch(/(^|,)"?=/m);

  await canvas.reload();
  await expect(list.root).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});
