import { QUESTIONS } from "../pages/canvas.ts";
import { centerOf } from "../pages/card.ts";
import { PHONE, expect, test } from "../support/test.ts";

let ids: string[];

test.beforeEach(async ({ canvas }) => {
  await canvas.ask(QUESTIONS.august);
  ids = await canvas.cardIds();
  expect(ids.length).toBeGreaterThanOrEqual(3);
});

test("× and the keyboard remove and move cards, and each edit can be undone", async ({ canvas, page }) => {
  const [first, second, ...rest] = ids;
  await canvas.editing(() => canvas.cardWithId(first).close());
  await canvas.expectCards([second, ...rest]);
  await canvas.editing(() => canvas.toast.getByRole("button", { name: "Deshacer" }).click());
  await canvas.expectCards(ids);

  await canvas.editing(() => canvas.cardWithId(first).root.press("Alt+ArrowDown"));
  await canvas.expectCards([second, first, ...rest]);
  await expect(canvas.cardWithId(first).root).toBeFocused();
  await canvas.editing(() => page.keyboard.press("Delete"));
  await canvas.expectCards([second, ...rest]);
  await expect(canvas.cardWithId(rest[0]).root).toBeFocused();

  await canvas.undo();
  await canvas.expectCards([second, first, ...rest]);
  await canvas.undo();
  await canvas.expectCards(ids);
});

test("edits survive a reload and a restart, and the server renders them", async ({
  canvas,
  lienzo,
  browser,
}) => {
  const [first, second, third, ...rest] = ids;
  const target = await centerOf(canvas.cardWithId(first).root);
  await canvas.editing(() => canvas.cardWithId(third).dragWithMouse(target));
  await canvas.editing(() => canvas.cardWithId(second).close());
  const edited = [third, first, ...rest];
  await canvas.expectCards(edited);

  await lienzo.stop();
  await lienzo.serve();
  await canvas.reload();
  await canvas.expectCards(edited);
  await expect(canvas.turns).toContainText([QUESTIONS.august]);

  const withoutScript = await browser.newPage({ javaScriptEnabled: false });
  await withoutScript.goto(lienzo.url);
  await expect(withoutScript.locator("[data-card-id]")).toHaveCount(edited.length);
  await expect(withoutScript.locator(".narrative")).toHaveText(await canvas.narrative.innerText());
  await withoutScript.close();
});

test("with the server gone, an edit rolls back and a question is kept", async ({
  canvas,
  page,
  lienzo,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONNECTION_(REFUSED|RESET)/);
  await lienzo.stop();
  const held = page.waitForRequest("**/api/edit");
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/api/edit", (route) => released.then(() => route.continue()));

  await canvas.cardWithId(ids[0]).close();
  await held;
  await canvas.expectCards(ids.slice(1));
  release();
  await expect(page.getByRole("alert")).toContainText("No se pudo confirmar si el cambio se aplicó. No hay conexión");
  await canvas.expectCards(ids);

  await canvas.questionBox.fill(QUESTIONS.car);
  await canvas.questionBox.press("Enter");
  await expect(page.getByRole("alert")).toHaveText(/^\s*No hay conexión/);
  await expect(canvas.questionBox).toHaveValue(QUESTIONS.car);
  await lienzo.serve();
  await canvas.answering(() => canvas.questionBox.press("Enter"));
});

test("a card's period, size and pin change with no question", async ({ canvas }) => {
  const donut = canvas.card("donut_chart");
  const august = await donut.headline.innerText();
  let periods = await donut.openPeriods();
  await canvas.editing(() => periods.getByRole("button", { name: "El mes pasado" }).click());
  await expect(donut.root).toContainText("noviembre de 2026");
  await expect(donut.headline).not.toHaveText(august);

  periods = await donut.openPeriods();
  await periods.getByLabel("Desde").fill("2026-03-02");
  await periods.getByLabel("Hasta").fill("2026-03-20");
  await canvas.editing(() => periods.getByRole("button", { name: "Ver esas fechas" }).click());
  await expect(donut.root).toContainText("2 mar – 20 mar 2026");

  periods = await donut.openPeriods();
  await periods.getByLabel("Un mes").fill("2026-08");
  await canvas.editing(() => periods.getByRole("button", { name: "Ver ese mes" }).click());
  await expect(donut.headline).toHaveText(august);

  const width = await donut.width();
  await canvas.editing(() => donut.choose("Ancha"));
  await expect.poll(() => donut.width()).toBeGreaterThan(width * 1.4);

  await canvas.editing(() => donut.choose("Fijar"));
  const pinned = canvas.cardWithId(await donut.id());
  await canvas.ask(QUESTIONS.car);
  await expect(pinned.root.getByRole("img", { name: "Fijada" })).toBeVisible();
  await expect(pinned.headline).toHaveText(august);
});

test("cards that stay glide to their place, unless the person prefers less motion", async ({
  canvas,
  page,
}) => {
  const glides = await page.evaluateHandle(() => {
    const seen = new Set<Animation>();
    const look = () => {
      for (const animation of document.getAnimations()) {
        if (animation.constructor === Animation) seen.add(animation);
      }
      requestAnimationFrame(look);
    };
    look();
    return seen;
  });

  const count = () => glides.evaluate((seen) => seen.size);
  await canvas.editing(() => canvas.cardWithId(ids[0]).choose("Mover después"));
  expect(await count()).toBe(0);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await canvas.undo();
  await expect.poll(count).toBeGreaterThan(0);
});

test("Escape cancels a drag", async ({ canvas, page }) => {
  const to = await centerOf(canvas.cardWithId(ids[2]).grip);
  await canvas.cardWithId(ids[1]).root.getByRole("heading").hover();
  await page.mouse.down();
  await page.mouse.move(to.x, to.y + 30, { steps: 4 });
  await expect(page.locator("[data-drag=held]")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(page.locator("[data-drag]")).toHaveCount(0);
  await page.mouse.up();
  await canvas.expectCards(ids);
});

test.describe("with a finger", () => {
  test.use(PHONE);

  test("the grip reorders, a nudge does nothing and a swipe removes", async ({ canvas }) => {
    const [first, second, ...rest] = ids;
    const card = canvas.cardWithId(first);
    const [from, to] = [await centerOf(card.grip), await centerOf(canvas.cardWithId(second).grip)];
    await canvas.editing(() => card.dragWithFinger(card.grip, { x: to.x - from.x, y: to.y - from.y + 30 }));
    await canvas.expectCards([second, first, ...rest]);

    const top = canvas.cardWithId(second);
    const title = top.root.getByRole("heading").first();
    await top.dragWithFinger(title, { x: 40, y: 0 });
    await canvas.expectCards([second, first, ...rest]);
    await canvas.editing(() => top.dragWithFinger(title, { x: 150, y: 0 }));
    await canvas.expectCards([first, ...rest]);
  });
});
