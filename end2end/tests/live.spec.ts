import { QUESTIONS } from "../pages/canvas.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { type Act, StandIn } from "../support/stand-in.ts";
import { test as base, expect } from "../support/test.ts";

const test = base.extend<{ api: StandIn }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  api: async ({}, use) => {
    const api = await StandIn.start();
    await use(api);
    const { refused } = await api.log();
    api.stop();
    expect(refused).toEqual([]);
  },
  settings: async ({ api }, use) => {
    await use({ LIENZO_AGENT: "auto", ANTHROPIC_API_KEY: StandIn.key, ANTHROPIC_BASE_URL: api.url });
  },
});

/** The model composes these cards, whose ids are a, b, c. */
function composes(activeContext: string, narrative: string, ...cards: [string, string?, object?][]): Act {
  const components = cards.map(([type, tool, args], index) => ({ id: "abcdef"[index], type, tool, args }));
  return { calls: [["compose_dashboard", { lang: "es", activeContext, narrative, components }]] };
}

const august = { period: "2026-08" };
const AUGUST = composes(
  "personal",
  "En {a.period} se te fueron {a.total}.",
  ["kpi_card", "get_expenses", august],
  ["donut_chart", "calculate_spending_by_category", august],
  ["transaction_list", "get_transactions", { ...august, kind: "expense", sort: "largest" }],
);

test("the demo script in live mode, one request a question", async ({ api, canvas, page, lienzo }) => {
  const received: Promise<string>[] = [];
  page.on("response", (response) => received.push(response.text().catch(() => "")));
  await expect(page.getByText("En vivo")).toBeVisible();
  await api.will(
    composes(
      "personal",
      "Tienes finanzas personales y un negocio. {b.summary}",
      ["context_switcher"],
      ["kpi_card", "calculate_savings_rate"],
      ["kpi_card", "calculate_cash_flow", { context: "business" }],
      ["cash_flow_card", "calculate_cash_flow"],
    ),
    composes(
      "personal",
      "{a.summary}",
      ["savings_progress", "list_goals", { goalId: "goal_auto" }],
      ["scenario_simulator", "simulate_savings_scenario"],
      ["ai_insight", "list_goals"],
      ["cash_flow_card", "calculate_cash_flow"],
    ),
    composes(
      "personal",
      "{a.summary} {b.purchasingPower}",
      ["kpi_card", "get_inflation"],
      ["line_chart", "calculate_goal_projection"],
    ),
    composes(
      "business",
      "{a.summary}",
      ["business_revenue_card", "calculate_cash_flow"],
      ["donut_chart", "calculate_spending_by_category", { beforeDraw: true }],
      ["transaction_list", "get_transactions"],
    ),
    composes(
      "business",
      "{a.summary}",
      ["ai_recommendation", "get_recommendations"],
      ["emergency_fund_progress", "calculate_emergency_fund"],
    ),
    AUGUST,
  );

  await canvas.ask(QUESTIONS.overview);
  await expect(canvas.card("context_switcher").root).toContainText(/Mi vida.*Mi negocio/s);
  await canvas.ask(QUESTIONS.car);
  await expect(canvas.card("savings_progress").root).toContainText("62%");
  await canvas.editing(() => canvas.card("scenario_simulator").root.getByRole("slider").press("End"));
  await canvas.ask(QUESTIONS.inflation);
  await expect(canvas.card("kpi_card").root).toContainText(/Simulado/);
  await expect(canvas.card("line_chart").chart).toBeVisible();
  await canvas.ask(QUESTIONS.business);
  await expect(canvas.context).toContainText("Café Nómada");
  await canvas.ask(QUESTIONS.advice);
  await expect(canvas.card("ai_recommendation").root).toContainText("No es asesoría financiera");
  await canvas.ask(QUESTIONS.august);
  await expect(canvas.context).toContainText("Mi vida");
  await expect(canvas.narrative).toHaveText(/^En agosto de 2026 se te fueron \$[\d,.]+\.$/);
  expect((await lienzo.currentDashboard()).components.map((card) => card.id)).toEqual(["a", "b", "c"]);
  expect((await api.log()).requests).toHaveLength(6);

  await test.step("the panel shows what was sent, after a reload too", async () => {
    await canvas.reload();
    await canvas.turns.nth(2).getByRole("button", { name: "Lo que se envió al modelo" }).click();
    await expect(canvas.dialog).toContainText("claude-sonnet-5-6");
    await expect(canvas.dialog.getByText(QUESTIONS.inflation)).toBeVisible();
    await expect(canvas.dialog.getByText(/<screen>.*monthlyContribution/)).toBeVisible();
    await expect(canvas.dialog.getByRole("row").nth(1)).toHaveText(/^1[\d,]+$/);
    await canvas.dialog.getByText("Instrucciones del sistema").click();
    await expect(canvas.dialog.getByText("You are Lienzo")).toBeVisible();
    await expectAccessible(page);
  });
  expect((await Promise.all(received)).join()).not.toContain(StandIn.key);
});

test("skeletons while the plan streams, Stop, and the offline planner standing in", async ({
  api,
  canvas,
  page,
}) => {
  const stalled: Act = { ...AUGUST, trouble: "stall" };
  const send = async () => {
    await canvas.questionBox.fill(QUESTIONS.august);
    await canvas.questionBox.press("Enter");
    await expect(page.locator(".coming .slot")).toHaveCount(3);
    await expect(page.locator(".steps")).toContainText("Pensando qué mostrar");
  };
  await api.will(stalled, stalled, { status: 401 }, AUGUST);

  await send();
  await canvas.answering(() => api.release());
  await expect(canvas.cards).toHaveCount(3);

  await send();
  await canvas.answering(() => canvas.button("Detener").click());
  await expect(canvas.turns.last()).toContainText("Me detuve");
  await expect(canvas.narrative).toContainText("se te fueron");

  await canvas.ask("¿y en julio?");
  await expect(page.locator(".notices")).toContainText("la API no aceptó la clave");
  await expect(page.getByText("Modo offline")).toBeVisible();
  await expect(canvas.narrative).toContainText("En julio de 2026 gastaste");

  await canvas.ask(QUESTIONS.august);
  await expect(page.getByText("En vivo")).toBeVisible();
});
