import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { QUESTIONS } from "../pages/canvas.ts";
import { type Lienzo, setting } from "../support/lienzo.ts";
import { connect, overHttp } from "../support/mcp-host.ts";
import { expect, test } from "../support/test.ts";

const SCENARIOS = [
  "server-initialize",
  "ping",
  "tools-list",
  "resources-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];

/** Runs one of the MCP project's own checkers, with the test's data folder as its home. It must succeed. */
function checker(lienzo: Lienzo, name: string, ...args: string[]) {
  const program = join(import.meta.dirname, "../node_modules/.bin", name);
  const env = { PATH: process.env.PATH, HOME: lienzo.dataDir };
  return promisify(execFile)(program, args, { cwd: lienzo.dataDir, env, maxBuffer: 16 << 20 });
}

const toolNames = async (client: Client) => (await client.listTools()).tools.map(({ name }) => name);

test("the official conformance scenarios pass", async ({ lienzo }) => {
  for (const scenario of SCENARIOS) {
    const { stdout } = await checker(lienzo, "conformance", "server", "--url", `${lienzo.url}/mcp`, "--scenario", scenario);
    expect(stdout, scenario).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  }
});

test("the official Inspector finds no fault in any schema, on either transport and lifecycle", async ({ lienzo }) => {
  const targets = [[`${lienzo.url}/mcp`], [setting("LIENZO_BIN"), "mcp", "-e", `LIENZO_DATA_DIR=${lienzo.dataDir}`]];
  for (const target of targets) {
    for (const era of ["legacy", "modern"]) {
      const flags = ["--method", "tools/list", "--strict", "--advertise-apps", "--protocol-era", era];
      const { stdout, stderr } = await checker(lienzo, "mcp-inspector", "--cli", ...target, ...flags);
      expect(stderr, `${target.join(" ")} ${era}`).toBe("");
      expect(stdout).toContain('"get_dashboard_view"');
    }
  }
  const probe = ["--method", "tools/call", "--tool-name", "compose_dashboard", "--app-info", "--advertise-apps"];
  const { stdout } = await checker(lienzo, "mcp-inspector", "--cli", `${lienzo.url}/mcp`, ...probe);
  expect(JSON.parse(stdout)).toMatchObject({ hasApp: true, resourceUri: "ui://lienzo/dashboard" });
});

test("app-only tools are for hosts that declare widgets, unless the operator says otherwise", async ({ lienzo }) => {
  const cases = [
    [overHttp(lienzo.url), false, false],
    [overHttp(lienzo.url), true, true],
    [lienzo.overStdio(), false, false],
    [lienzo.overStdio({ LIENZO_WIDGETS: "on" }), false, true],
    [lienzo.overStdio({ LIENZO_WIDGETS: "off" }), true, false],
  ] as const;
  for (const [transport, widgets, isOpen] of cases) {
    const client = await connect(transport, { widgets });
    expect((await toolNames(client)).includes("confirm_change")).toBe(isOpen);
    expect(JSON.stringify(await client.listTools()).includes("ui://")).toBe(isOpen);
    const called = client.callTool({ name: "get_dashboard_view" });
    await (isOpen ? expect(called).resolves.toMatchObject({ isError: false }) : expect(called).rejects.toThrow("-32602"));
    await client.close();
  }
});

test("a host without widgets gets the screen as text, as far as its access level allows", async ({ lienzo }) => {
  await lienzo.importStatement("Fecha,Descripción,Monto\n14/08/2026,FARMACIA,-431.17\n15/08/2026,TALLER,-100.00\n");
  const components = [{ id: "rows", type: "transaction_list", tool: "get_transactions", args: { period: "2026-08" } }];
  const answer = async (level: string) => {
    const client = await connect(lienzo.overStdio({ LIENZO_MODEL_ACCESS: level }));
    const plan = { layout: "focus", narrative: "Esto pasó en {rows.period}.", components };
    const { content } = (await client.callTool({ name: "compose_dashboard", arguments: plan })) as CallToolResult;
    await client.close();
    return content.map((block) => (block.type === "text" ? block.text : "")).join("");
  };
  expect(await answer("full")).toMatch(/^Esto pasó en agosto.*Farmacia .*431\.17/is);
  const aggregates = await answer("aggregates");
  expect(aggregates).toMatch(/^Esto pasó en agosto.*531\.17/s);
  expect(aggregates).not.toMatch(/431|farmacia/i);
  const none = await answer("none");
  expect(none).toContain("LIENZO_MODEL_ACCESS");
  expect(none).not.toMatch(/[45]31|farmacia/i);
});

test("what `lienzo mcp` changes shows in an open page, and no typing is lost", async ({ canvas, lienzo, page }) => {
  const host = await connect(lienzo.overStdio());
  const createGoal = (name: string) =>
    host.callTool({ name: "create_financial_goal", arguments: { requestId: name, name, targetAmount: 20000 } });
  await canvas.ask("muéstrame mis metas");
  await canvas.questionBox.fill("a medio escribir");
  await createGoal("Bicicleta");
  await expect(page.locator(".stage")).toContainText("Bicicleta");
  await expect(canvas.questionBox).toHaveValue("a medio escribir");

  await canvas.open(`${lienzo.url}/goals`);
  await createGoal("Mudanza");
  await expect(page.getByRole("main")).toContainText("Mudanza");

  await canvas.open(`${lienzo.url}/history`);
  await host.callTool({ name: "preview_recategorize", arguments: { merchant: "OXXO", newCategory: "groceries" } });
  await expect(canvas.button("Revisar")).toBeVisible();
  await host.close();
});

test("a host that shares the browser's conversation draws on its canvas", async ({ canvas, lienzo }) => {
  await canvas.ask(QUESTIONS.august);
  const host = await connect(lienzo.overStdio({ LIENZO_CONVERSATION: "web" }));
  const components = [{ id: "accounts", type: "balance_card", tool: "get_accounts" }];
  await host.callTool({ name: "compose_dashboard", arguments: { layout: "focus", narrative: "Tus cuentas.", components } });
  await host.close();
  await expect(canvas.narrative).toHaveText("Tus cuentas.");
  await expect(canvas.cards).toHaveCount(1);
});
