import type { Locator } from "@playwright/test";
import { QUESTIONS } from "../pages/canvas.ts";
import { ImportPage } from "../pages/import.ts";
import { LoanScreens } from "../pages/loan.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { PAGES } from "../support/pages.ts";
import { PHONE, expect, test } from "../support/test.ts";

const STATEMENT = "Fecha,Concepto,Monto\n2026-12-10,NETFLIX,-999.00\n2026-12-10,NETFLIX,-999.00\n";

test.use(PHONE);

/** It is on screen with nothing over it, with no scrolling. */
async function expectInReach(control: Locator): Promise<void> {
  const isOnTop = () =>
    control.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height - 2));
    });
  await expect.poll(isOnTop).toBe(true);
}

test("a tapped slice stays open until Back, and a swipe across a chart removes nothing", async ({ canvas, page, lienzo }) => {
  await page.goto(`${lienzo.url}/goals`);
  await canvas.open(lienzo.url);
  await canvas.ask(QUESTIONS.overview);
  const [ids, donut] = [await canvas.cardIds(), canvas.card("donut_chart")];
  const tapSlice = async () => {
    const side = (await donut.chart.boundingBox())?.width ?? 0;
    await donut.chart.tap({ position: { x: side * 0.56, y: side * 0.08 }, force: true });
    await expect(canvas.dialog).toContainText("Suman");
  };
  await expect(donut.chart.locator("path").first()).toBeVisible();
  await donut.chart.evaluate((chart) => {
    chart.scrollIntoView({ block: "start" });
  });
  await donut.dragWithFinger(donut.chart, { x: 150, y: 0 });
  await tapSlice();
  await canvas.expectCards(ids);
  await page.goBack();
  await expect(canvas.dialog).toBeHidden();
  await expect(donut.tooltip).toBeHidden();
  await canvas.button("Ver la conversación").tap();
  await expect(canvas.turns.first()).toBeVisible();
  await page.goBack();
  await expect(canvas.turns.first()).toBeHidden();
  await expect(canvas.narrative).toBeVisible();

  await tapSlice();
  await canvas.button("Cerrar").click();
  await page.evaluate(() => {
    history.back();
  });
  await expect(page).toHaveURL(/goals$/);
});

test("a finger that scrolls from a card's grip removes nothing", async ({ canvas }) => {
  await canvas.ask(QUESTIONS.august);
  const ids = await canvas.cardIds();
  const card = canvas.cardWithId(ids[0]);
  await card.dragWithFinger(card.grip, { x: 0, y: -100 });
  await canvas.reload();
  await canvas.expectCards(ids);
});

for (const [name, viewport] of Object.entries({ "320 px": { width: 320, height: 568 }, landscape: { width: 667, height: 340 } })) {
  test.describe(name, () => {
    test.use({ viewport });

    test("pages and answers fit, KPIs line up, and the keypad's button is in reach", async ({ canvas, page, lienzo }) => {
      for (const path of [...PAGES, "/gallery?section=steps", "/gallery", "/"]) {
        await canvas.open(lienzo.url + path);
        await expectNothingSpills(page);
        for (const link of await page.locator(".rail a, .switches button").all()) await expectInReach(link);
      }
      await canvas.ask(QUESTIONS.overview);
      await expectNothingSpills(page);
      await expectAccessible(page);
      const tops = await page.locator(".slot[data-aligned]").evaluateAll((slots) =>
        slots.map((slot) => [slot, slot.querySelector(".headline")].map((part) => part?.getBoundingClientRect().top)),
      );
      expect(new Map(tops as [number, number][]).size).toBeLessThan(tops.length);
      expect(new Set(tops.map(String)).size).toBe(new Set(tops.map(([row]) => row)).size);

      const loan = new LoanScreens(page);
      await canvas.ask("quiero un préstamo de 3500");
      await loan.request("20");
      await loan.choose(12);
      await loan.accept();
      for (const control of [loan.pin, loan.button("1"), loan.button("Autorizar")]) await expectInReach(control);
      await loan.enter("0000");
      await expect(loan.root.getByRole("alert")).toBeVisible();
      await expectInReach(loan.button("Autorizar"));

      await page.getByRole("link", { name: "Anotar un gasto" }).tap();
      await canvas.dialog.getByLabel("Monto").fill("85");
      await page.touchscreen.tap(4, 4);
      await expectInReach(canvas.button("Guardar"));
    });
  });
}

test("empty books lead from the first file to the briefing, and a cash expense is one tap away", async ({ canvas, books, page }) => {
  await canvas.navigating(() => canvas.button("Mis datos").click());
  await page.getByRole("link", { name: /^Importar un estado/ }).tap();
  const importing = new ImportPage(canvas);
  await importing.choose({ "bbva.csv": STATEMENT });
  await expectInReach(importing.importButton);
  await importing.confirm();
  await canvas.button("Ver mi resumen").tap();
  await expect(canvas.card("briefing").root).toContainText("Netflix");

  for (const amount of ["85", "40"]) {
    await page.getByRole("link", { name: "Anotar un gasto" }).tap();
    await expect(books.dialog.getByLabel("Monto")).toBeFocused();
    await books.save({ Monto: amount, Comercio: "Tacos" });
  }
  await expect(books.record("Tacos")).toHaveCount(2);
  await expect(page).toHaveURL(/transactions$/);
});

test("it can be installed, takes shared files, and keeps only a plain page for when it is offline", async ({
  canvas,
  page,
  lienzo,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONNECTION/);
  const browser = await page.context().newCDPSession(page);
  const { errors, data = "" } = await browser.send("Page.getAppManifest");
  const manifest = JSON.parse(data) as { icons: { src: string }[]; share_target: { action: string } };
  expect(errors).toEqual([]);
  for (const { src } of manifest.icons) expect((await page.request.get(lienzo.url + src)).headers()["content-type"]).toBe("image/png");
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await canvas.ask(QUESTIONS.august);

  // As the browser does when another app shares a file.
  await page.goto("about:blank");
  const { action } = manifest.share_target;
  await page.setContent(`<form method="post" enctype="multipart/form-data" action="${lienzo.url}${action}"><input type="file" name="files"><button>`);
  await page.locator("input").setInputFiles({ name: "bbva.csv", mimeType: "text/csv", buffer: Buffer.from(STATEMENT) });
  await page.locator("button").click();
  await expect(new ImportPage(canvas).importButton).toHaveText("Importar 2 movimientos");
  await canvas.open(`${lienzo.url}/import?shared`);
  await expect(page.getByText("no llegaron")).toBeVisible();

  await canvas.ready();
  await lienzo.stop();
  await page.goto(`${lienzo.url}/transactions`);
  await expect(page.getByRole("heading")).toHaveText("Sin conexión");
  const kept = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stores.flat().map(({ url }) => new URL(url).pathname);
  });
  expect(kept).toEqual(["/offline"]);
  await lienzo.serve();
  await canvas.navigating(() => page.getByRole("link", { name: "Reintentar" }).click());
  await expect(canvas.narrative).toContainText("agosto");
});
