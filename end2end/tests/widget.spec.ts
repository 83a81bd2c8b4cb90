import { Card } from "../pages/card.ts";
import { McpHost } from "../support/mcp-host.ts";
import { expect, test } from "../support/test.ts";

const AUGUST = { period: "2026-08" };
const PLAN = {
  layout: "dashboard",
  narrative: "En {spent.period} gastaste {spent.total}.",
  components: [
    { id: "spent", type: "kpi_card", tool: "get_expenses", args: AUGUST },
    { id: "mix", type: "donut_chart", tool: "calculate_spending_by_category", args: AUGUST },
    { id: "flow", type: "cash_flow_card", tool: "calculate_cash_flow" },
    { id: "car", type: "scenario_simulator", tool: "simulate_savings_scenario", args: { monthlyContribution: 2000 } },
  ],
};
const MOVE = { merchant: "OXXO", newCategory: "groceries" };

const card = (host: McpHost, id: string) => new Card(host.widget.locator(`[data-card-id="${id}"]`));
const calledTools = (host: McpHost) => host.widgetCalls.map(({ name }) => name);

test("the widget shows the cards, and its controls work through tool calls", async ({ host }) => {
  const composed = (await host.modelCalls("compose_dashboard", PLAN)).structuredContent as { narrative: string };
  await expect(host.widget.locator(".narrative")).toHaveText(composed.narrative);
  await card(host, "mix").pointAtFirstSlice();
  await expect(card(host, "mix").tooltip).toContainText("$");
  await expect(card(host, "flow").chart).toContainText("mil");

  await card(host, "mix").close();
  await expect(card(host, "mix").root).toHaveCount(0);
  expect(host.widgetCalls).toContainEqual({ name: "remove_component", arguments: { componentId: "mix" } });

  const slider = card(host, "car").root.getByRole("slider");
  await slider.focus();
  await slider.fill("5000");
  await expect(card(host, "car").headline).toHaveText("$5,000.00");
  await expect(slider).toBeFocused();

  const periods = await card(host, "spent").openPeriods();
  await periods.getByLabel("Un mes").fill("2026-07");
  await periods.getByRole("button", { name: "Ver ese mes" }).click();
  await expect(host.widget.locator(".narrative")).toContainText("julio");

  const { plan } = (await host.modelCalls("get_current_dashboard")).structuredContent as { plan: object };
  expect(plan).toMatchObject({
    components: [{ id: "spent" }, { id: "flow" }, { id: "car" }],
    sources: [{ args: { period: "2026-07" } }, {}, { args: { monthlyContribution: "5000" } }],
  });
  await host.reloadWidget();
  await host.widget.getByRole("button", { name: "Deshacer" }).click();
  await expect(host.widget.locator(".narrative")).toHaveText(composed.narrative);
});

test("an earlier answer's widget keeps its own screen, and acts on that one", async ({ host }) => {
  const narrative = host.widget.locator(".narrative");
  await host.modelCalls("compose_dashboard", PLAN);
  const toAugust = host.keepWidget();
  const components = [{ id: "spent", type: "kpi_card", tool: "get_expenses", args: { period: "2026-07" } }];
  await host.modelCalls("compose_dashboard", { uiJson: JSON.stringify({ ...PLAN, components }) });
  await expect(narrative).toContainText("julio");
  const toJuly = host.keepWidget();

  await toAugust();
  await expect(narrative).toContainText("agosto");
  expect((await host.modelCalls("get_current_dashboard")).structuredContent?.narrative).toContain("julio");
  await card(host, "mix").close();
  await expect(host.widget.locator("[data-card-id]")).toHaveCount(PLAN.components.length - 1);
  await expect(narrative).toContainText("agosto");

  await toJuly();
  await card(host, "spent").headline.click();
  await expect(host.widget.getByRole("dialog")).toContainText("julio");
});

test("a figure opens into its transactions, from its number or its slice", async ({ host }) => {
  host.dropsStructuredContent = true;
  await host.modelCalls("compose_dashboard", PLAN);
  const dialog = host.widget.getByRole("dialog");
  const total = await card(host, "spent").headline.innerText();
  await card(host, "spent").headline.click();
  await expect(dialog).toContainText(`Suman ${total}`);
  await dialog.getByRole("button", { name: "Cerrar" }).click();
  await expect(dialog).toBeHidden();

  await card(host, "mix").pointAtFirstSlice();
  const slice = await card(host, "mix").tooltip.locator(".amount").innerText();
  await card(host, "mix").page.mouse.down();
  await card(host, "mix").page.mouse.up();
  await expect(dialog.locator(".opened-figure")).toHaveText(slice);
});

test("it follows the host's theme and width, and tells the host its height", async ({ host, page }) => {
  await host.modelCalls("compose_dashboard", PLAN);
  const root = host.widget.locator("html");
  const overflow = () =>
    root.evaluate(({ scrollHeight, scrollWidth }) => [scrollHeight - innerHeight, scrollWidth - innerWidth]);
  const slice = card(host, "mix").chart.locator("path").first();
  await expect(slice).toHaveAttribute("stroke", "rgb(255, 255, 255)");
  await expect.poll(overflow).toEqual([0, 0]);
  const wide = await page.locator("iframe").boundingBox();

  await host.setContext({ theme: "dark" });
  await expect(slice).toHaveAttribute("stroke", "rgb(26, 26, 29)");
  await expect(card(host, "mix").root).toHaveCSS("background-color", "rgb(26, 26, 29)");

  await host.resize(340);
  await expect.poll(async () => (await page.locator("iframe").boundingBox())?.height).toBeGreaterThan(wide?.height ?? 0);
  await expect.poll(overflow).toEqual([0, 0]);
  await expect.poll(async () => (await card(host, "flow").chart.boundingBox())?.width).toBeLessThan(340);
});

test("over stdio the person sees every figure while the model reads none, and text stays text", async ({ lienzo, page }) => {
  await lienzo.importStatement("Fecha,Descripción,Monto,Categoría\n14/08/2026,FARMACIA,-431.17,<img src=x>\n");
  const host = await McpHost.open(page, lienzo.overStdio({ LIENZO_MODEL_ACCESS: "none" }));
  const components = [
    { id: "mix", type: "donut_chart", tool: "calculate_spending_by_category", args: AUGUST },
    { id: "spent", type: "transaction_list", tool: "get_transactions", args: AUGUST },
    { id: "goals", type: "financial_goal_card", tool: "list_goals" },
  ];
  await host.modelCalls("compose_dashboard", { layout: "dashboard", narrative: "{spent.summary}", components });
  await expect(card(host, "spent").root).toContainText("431.17");
  await card(host, "mix").pointAtFirstSlice();
  await expect(card(host, "mix").tooltip).toContainText(/<img/i);
  await expect(host.widget.locator("img")).toHaveCount(0);
  expect(JSON.stringify(host.seenByModel)).not.toMatch(/431\.17|farmacia/i);

  await host.widget.getByRole("link", { name: "Crear una meta" }).click();
  await expect.poll(() => host.openedLinks).toEqual(["http://127.0.0.1:3000/goals"]);
  await host.close();
});

/** The model proposes a bulk change, and the person presses Confirm in the widget. */
async function confirmInWidget(host: McpHost): Promise<() => Promise<unknown>> {
  const { changeId } = (await host.modelCalls("preview_recategorize", MOVE)).structuredContent as { changeId: string };
  await expect(host.modelCalls("confirm_change", { requestId: "r", changeId })).rejects.toThrow("not visible");
  const components = [{ id: "change", type: "change_preview", tool: "get_change", args: { changeId } }];
  await host.modelCalls("compose_dashboard", { layout: "focus", narrative: "{change.summary}", components });
  await host.widget.getByRole("button", { name: "Confirmar" }).dblclick();
  return async () => (await host.modelCalls("get_change", { changeId })).structuredContent?.state;
}

test("a change is confirmed in the widget, which outlives a restart of the server", async ({ host, lienzo }) => {
  const state = await confirmInWidget(host);
  await expect(card(host, "change").root).toContainText("Aplicado");
  expect(await state()).toBe("applied");
  expect(calledTools(host).filter((name) => name === "confirm_change")).toHaveLength(1);

  await lienzo.stop();
  await host.widget.getByRole("button", { name: "Deshacer el cambio" }).click();
  await expect(host.widget.getByRole("alert")).toContainText("No hay conexión");
  await lienzo.serve();
  await host.widget.getByRole("button", { name: "Deshacer el cambio" }).click();
  await host.widget.getByRole("button", { name: "Sí, deshacer" }).click();
  await expect.poll(state).toBe("undone");
});

test.describe("with confirmations kept in Lienzo", () => {
  test.use({ settings: { LIENZO_CONFIRM_IN: "lienzo" } });

  test("the widget says where to confirm, and nothing is applied", async ({ host, lienzo }) => {
    const state = await confirmInWidget(host);
    await expect(host.widget.getByRole("alert")).toContainText(`${lienzo.url}/history`);
    expect(await state()).toBe("pending");
  });
});
