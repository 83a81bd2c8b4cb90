import { QUESTIONS } from "../pages/canvas.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { PHONE, expect, test } from "../support/test.ts";

test("the demo script, as one conversation", async ({ canvas, page, lienzo }) => {
  await expect(page.getByText("Modo offline")).toBeVisible();

  await test.step("the overview has both her life and her business", async () => {
    await canvas.ask(QUESTIONS.overview);
    await expect(canvas.card("context_switcher").root).toContainText(/Mi vida.*Mi negocio/s);
    await expect(canvas.card("kpi_card").headline).toHaveText(/\d/);
    await expect(canvas.card("cash_flow_card").chart).toBeVisible();
    await expect(page.locator("#announcement")).toHaveText(await canvas.narrative.innerText());
    await expectAccessible(page);
  });

  await test.step("the car is at 62%, and the slider makes no request while it moves", async () => {
    await canvas.ask(QUESTIONS.car);
    await expect(canvas.card("savings_progress").root).toContainText("62%");
    await expect(canvas.card("ai_insight").root).toContainText("$");

    const simulator = canvas.card("scenario_simulator");
    const slider = simulator.root.getByRole("slider");
    const width = (await slider.boundingBox())?.width ?? 0;
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await slider.hover({ position: { x: width * 0.15, y: 14 } });
    await page.mouse.down();
    await expect(simulator.root).toContainText("Llegarías tarde");
    await slider.hover({ position: { x: width * 0.95, y: 14 } });
    await expect(simulator.root).toContainText("Llegarías a tiempo");
    const chosen = Number(await slider.inputValue());
    // The page's check for changes goes on whatever the slider does.
    expect(requests.filter((url) => !url.endsWith("/api/stamp"))).toEqual([]);

    await canvas.editing(() => page.mouse.up());
    const stored = (await lienzo.currentDashboard()).components.find(
      ({ type }) => type === "scenario_simulator",
    );
    expect(Number(stored?.source?.args?.monthlyContribution)).toBe(chosen);

    // The card is drawn again each time that the slider settles, and the keyboard must keep its place.
    const step = Number(await slider.getAttribute("step"));
    await canvas.editing(() => page.keyboard.press("ArrowLeft"));
    await canvas.editing(() => page.keyboard.press("ArrowLeft"));
    await expect(slider).toHaveValue(String(chosen - 2 * step));
    await expectAccessible(page);
  });

  await test.step("inflation is labelled as simulated", async () => {
    await canvas.ask(QUESTIONS.inflation);
    await expect(canvas.cards.filter({ hasText: "4.3%" }).first()).toContainText("Simulado");
    await expect(canvas.card("line_chart").root.locator(".legend li").nth(1)).toBeVisible();
    await page.getByText("¿De dónde salen estos datos?").click();
    await expect(page.locator(".sources li", { hasText: "get_inflation" })).toContainText("Simulado");
    await expectAccessible(page);
  });

  await test.step("the business has its own screen", async () => {
    await canvas.ask(QUESTIONS.business);
    await expect(canvas.context).toContainText("Café Nómada");
    await expect(canvas.card("business_revenue_card").headline).toHaveText(/^\$/);
    await expect(canvas.card("donut_chart").chart).toBeVisible();
    await expect(canvas.card("transaction_list").root).toBeVisible();
  });

  await test.step("recommendations stay with the business, and carry the disclaimer", async () => {
    await canvas.ask(QUESTIONS.advice);
    await expect(canvas.context).toContainText("Mi negocio");
    await expect(canvas.card("ai_recommendation").root).toContainText(/asesoría/);
    await expect(canvas.card("emergency_fund_progress").root).toBeVisible();
  });

  await test.step("August is personal again, and a card dragged away is gone from the server", async () => {
    await canvas.ask(QUESTIONS.august);
    await expect(canvas.context).toContainText("Mi vida");
    await expect(canvas.narrative).toContainText(await canvas.card("kpi_card").headline.innerText());
    await expect(canvas.card("transaction_list").root).toContainText("agosto de 2026");

    const donut = canvas.card("donut_chart");
    const [before, id] = [await canvas.cardIds(), await donut.id()];
    await canvas.editing(() => donut.dragWithMouse({ x: 1400, y: 500 }));
    const left = before.filter((other) => other !== id);
    await canvas.expectCards(left);
    expect((await lienzo.currentDashboard()).components.map((card) => card.id)).toEqual(left);
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every demo screen fits, and the conversation unfolds from the bottom", async ({ canvas, page }) => {
    await expectNothingSpills(page);
    for (const question of Object.values(QUESTIONS)) {
      await canvas.ask(question);
      await expectNothingSpills(page);
    }
    await expect(canvas.questionBox).toBeInViewport();
    await expect(canvas.turns.last()).toBeHidden();
    await canvas.button("Ver la conversación").tap();
    await expect(canvas.turns.last()).toBeInViewport();
    await expectAccessible(page);
  });
});
