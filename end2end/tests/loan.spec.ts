import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { LoanScreens } from "../pages/loan.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import type { Lienzo } from "../support/lienzo.ts";
import { McpHost, overHttp } from "../support/mcp-host.ts";
import { StandIn } from "../support/stand-in.ts";
import { PHONE, expect, test } from "../support/test.ts";

const ASK = "quiero un préstamo de 3500";
const START = "iniciar_solicitud_prestamo";
const MESSAGE =
  "Terminé mi solicitud de préstamo simulado: $3,500.00 en 12 pagos de $320.88, CAT 19.56%, " +
  "operación SIM-000001, con pago el día 20 de cada mes.";

test("the canvas takes an application to its receipt, through a reload and a restart", async ({
  canvas,
  page,
  lienzo,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY_RESPONSE/, /status of 422.*api\/edit/);
  const loan = new LoanScreens(page);
  const told = page.getByRole("region", { name: "Lo que se le dice al modelo" }).locator("[data-told]");
  await canvas.ask(ASK);
  await loan.expectStep(1);
  await expect(loan.amount).toHaveValue("3500");
  await loan.amount.fill("12");
  await loan.button("Ver planes").click();
  await expect(canvas.toast).toContainText("El monto debe estar entre $500.00");
  await loan.amount.fill("3,500");
  await loan.request("20");
  await expect(loan.root.locator(".loan-offers > li")).toHaveText([
    /12 pagos de \$320\.88.*\$3,850\.56.*\$350\.56.*CAT19\.56%/,
    /24 pagos de \$174\.73.*\$4,193\.52/,
    /36 pagos de \$126\.53.*\$4,555\.08/,
  ]);
  await expect(loan.root.getByRole("heading")).toBeFocused();
  await loan.choose(12);
  await expect(told).toHaveText([/\$3,500\.00.*20/, /12 pagos de \$320\.88/, /aprobada/]);
  await loan.accept();

  await expect(loan.timer).toHaveText(/^1:\d\d$/);
  await loan.press("9", "Limpiar", "4", "3", "2", "7", "Borrar el último dígito", "1");
  await expect(loan.pin).toHaveValue("4321");
  await loan.button("Autorizar").dblclick();
  await expect(loan.root).toContainText("Te quedan 2 intentos");
  await expectAccessible(page);
  await lienzo.stop();
  await lienzo.serve();
  await canvas.reload();
  await expect(loan.root).toContainText("Te quedan 2 intentos");
  await loan.pin.fill("1234");
  await loan.pin.press("Enter");

  await loan.expectStep(5);
  await expect(told).toHaveCount(3);
  await loan.finish("Nu Ahorro", "Transferencia");
  await expect(loan.root).toContainText(/SIM-000001.*20 ene 2027.*Transferencia cada mes/s);
  await expect(told.last()).toContainText(MESSAGE);
  await canvas.ask("¿Cuánto debo?");
  await expect(canvas.card("donut_chart").root).toContainText("Préstamo simulado SIM-000001");
});

test("the application shows its latest amount, keeps what is being typed, and takes no PIN from the chat", async ({
  canvas,
  page,
  lienzo,
}) => {
  const loan = new LoanScreens(page);
  await canvas.ask(ASK);
  await loan.amount.fill("7000");
  await canvas.ask("mejor quiero un préstamo de 4200");
  await expect(loan.amount).toHaveValue("4200");
  await loan.amount.fill("900000");
  await loan.request("20");
  await loan.choose(12);
  await loan.button(/^Pedir .* que sí cabe$/).click();
  await loan.expectStep(2);
  await loan.root.getByText("Cambiar el monto").click();
  await expect(loan.amount).not.toHaveValue("900000");
  await loan.choose(12);
  await loan.accept();

  await canvas.ask("es 4821");
  await expect(page.locator(".notices")).toContainText("teclado de tu solicitud");
  await expect(canvas.turns.last()).toContainText("es ••••");
  await canvas.reload();
  expect(await page.locator(".turns").innerText()).not.toContain("4821");

  const wrong = loan.root.getByText("Clave incorrecta");
  await loan.enter("0000");
  await expect(wrong).toBeVisible();
  await loan.press("1", "2");
  await expect(wrong).toBeHidden();
  await expect(loan.timer).not.toHaveText(/^(2:00|1:59)$/);
  const refreshed = page.waitForResponse("**/api/canvas");
  await lienzo.run("ask", "crea una meta de 20 mil para un viaje");
  await refreshed;
  await loan.press("0", "0");
  await expect(loan.pin).toHaveValue("1200");
  await loan.button("Autorizar").click();
  await expect(wrong).toBeVisible();
  await canvas.editing(() => loan.button("Pedir una nueva clave").click());
  await expect(wrong).toBeHidden();
  await expect(loan.root.getByText("Te queda un intento").last()).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a decline offers what fits, the countdown runs out, and three wrong tries lock", async ({ canvas, page }) => {
    const loan = new LoanScreens(page);
    await canvas.ask("Necesito un crédito de 900 mil");
    await loan.request("1");
    await expectNothingSpills(page);
    await loan.choose(36);
    await expect(loan.root).toContainText(/no fue aprobada.*pasa de \$/s);
    await expectAccessible(page);
    await loan.button(/^Pedir .* que sí cabe$/).click();
    await loan.expectStep(2);
    await loan.choose(36);
    await loan.accept();
    await expectNothingSpills(page);

    await expect(loan.timer).toHaveText(/^1:\d\d$/);
    // Playwright's own clock hands out timer ids too large for wasm to clear.
    await page.evaluate(() => {
      const now = Date.now.bind(Date);
      Date.now = () => now() + 121_000;
    });
    await expect(loan.root).toContainText("Se acabó el tiempo");
    await loan.button("Pedir una nueva clave").click();
    for (const answer of ["2 intentos", "un intento", "se bloqueó"]) {
      await loan.enter("0000");
      await expect(loan.root).toContainText(answer);
    }
    await canvas.ask(ASK);
    await loan.request("1");
    await loan.choose(12);
    await loan.accept();
    await expect(loan.root).toContainText("se bloqueó");
  });
});

test("a host's widget takes an application to its receipt, and tells its model only what it may", async ({
  host,
  lienzo,
}) => {
  const loan = new LoanScreens(host.widget);
  await host.modelCalls(START);
  await expect(loan.amount).toHaveValue("");
  await host.modelCalls(START, { monto_sugerido: 3500 });
  await expect(loan.amount).toHaveValue("3500");
  await expect(host.modelCalls("autorizar_con_clave", { pin: "1234" })).rejects.toThrow("not visible");
  await loan.request("20");
  await loan.choose(12);
  await expect.poll(() => host.modelContexts).toHaveLength(2);
  expect(host.modelContexts[1]).toMatch(/\$3,500\.00.*20.*12 pagos de \$320\.88.*CAT 19\.56%.*aprobada/);
  expect(host.modelContexts.join()).not.toMatch(/174\.73|126\.53|libres/);

  await loan.accept();
  await expect(loan.pin).toBeFocused();
  await expect(loan.timer).toHaveText(/^1:\d\d$/);
  await loan.enter("4321");
  await expect(loan.root).toContainText("Te quedan 2 intentos");

  // A later application, from another window of the host, does not take this widget over.
  await lienzo.run("ask", "quiero un préstamo de 9000", "--conversation", "mcp");
  await lienzo.stop();
  await lienzo.serve();
  host.dropsStructuredContent = true;
  await host.reloadWidget();
  await expect(loan.root).toContainText("Te quedan 2 intentos");
  await loan.button("Pedir una nueva clave").click();
  await expect(host.widget.locator("[aria-busy=true]")).toHaveCount(0);
  await loan.enter("1234");
  await loan.expectStep(5);
  expect([host.modelContexts.length, host.messages]).toEqual([2, []]);

  await loan.finish("Nu Ahorro", "Efectivo");
  await host.reloadWidget();
  await loan.expectStep(6);
  expect(host.messages).toEqual([MESSAGE]);
  expect(JSON.stringify(await host.modelCalls("list_loans"))).toContain("SIM-000001");
});

const [PIN, WRONG_PIN, CLABE] = ["804617", "559302", "012580009876543217"];
const SECRETS = [PIN, WRONG_PIN, CLABE, CLABE.slice(4, 14)];

/** Three months that leave 4,000 free, in an account that is named by its number. */
async function importBooks(lienzo: Lienzo): Promise<void> {
  const months = ["09", "10", "11"].map((month) => `2026-${month}-01,RENTA,-5000\n2026-${month}-30,NOMINA,9000`);
  const file = join(lienzo.dataDir, "own.csv");
  await writeFile(file, ["Fecha,Descripción,Importe", ...months].join("\n"));
  await lienzo.run("import", file, "--account", `Banorte ${CLABE}`, "--type", "checking");
}

/** The rows of each table, as text. */
async function storedTables(lienzo: Lienzo, name: string): Promise<Map<string, string>> {
  const file = join(lienzo.dataDir, `${name}.lienzo`);
  await lienzo.run("backup", file);
  const tables = gunzipSync(await readFile(file)).toString().split('{"table":{"name":"').slice(1);
  return new Map(tables.map((table) => [table.slice(0, table.indexOf('"')), table]));
}

const watched = test.extend<{ api: StandIn }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  api: async ({}, use) => {
    const api = await StandIn.start();
    await use(api);
    api.stop();
  },
  settings: async ({ api }, use) => {
    const live = { LIENZO_AGENT: "auto", ANTHROPIC_API_KEY: StandIn.key, ANTHROPIC_BASE_URL: api.url };
    await use({ ...live, LIENZO_LOG: "trace", LIENZO_MODEL_ACCESS: "full" });
  },
});

watched("no PIN or account number reaches a model, the conversation, the audit or the log", async ({
  api,
  canvas,
  page,
  lienzo,
}) => {
  await importBooks(lienzo);
  await canvas.open(`${lienzo.url}/profile`);
  await canvas.button("Crear clave").click();
  await canvas.dialog.getByLabel("Clave nueva").fill(PIN);
  await canvas.dialog.getByLabel("Repítela").fill(WRONG_PIN);
  await canvas.dialog.getByRole("button", { name: "Guardar" }).click();
  await expect(canvas.dialog).toContainText("no coinciden");
  await canvas.dialog.getByLabel("Repítela").fill(PIN);
  await canvas.dialog.getByRole("button", { name: "Guardar" }).click();
  await expect(canvas.button("Cambiar la clave")).toBeVisible();
  const audited = (await storedTables(lienzo, "before")).get("audit");

  /** `probe` lets the model look at all that it can, after the wrong PIN and at the end. */
  const apply = async (loan: LoanScreens, probe: () => Promise<void>) => {
    await loan.request("20");
    await loan.choose(12);
    await loan.accept();
    await loan.enter(WRONG_PIN);
    await expect(loan.root).toContainText("Clave incorrecta");
    await probe();
    await loan.enter(PIN);
    await loan.finish("Banorte ••••3217", "Cargo automático");
    await probe();
  };
  const reads = ["consultar_solicitud", "list_changes", "list_loans", "get_accounts"];
  const card = { id: "loan", type: "loan_application", tool: "consultar_solicitud" };
  const shows: [string, object] = ["compose_dashboard", { lang: "es", narrative: "{loan.summary}", components: [card] }];

  await canvas.open(lienzo.url);
  await api.will({ calls: [[START, { monto_sugerido: 3500 }]] }, { calls: [shows] });
  await canvas.ask(ASK);
  await apply(new LoanScreens(page), async () => {
    await api.will({ calls: reads.map((tool) => [tool, {}]) }, { calls: [shows] });
    await canvas.ask("¿Cómo va?");
  });

  const host = await McpHost.open(page, overHttp(lienzo.url));
  await host.modelCalls(START, { monto_sugerido: 3500 });
  await apply(new LoanScreens(host.widget), async () => {
    for (const tool of reads) await host.modelCalls(tool);
  });
  await host.modelCalls(shows[0], { ...shows[1] });
  await expect(host.widget.locator("[data-card-type=loan_application]")).toContainText("Banorte");
  await host.close();

  const { requests, refused } = await api.log();
  const tables = await storedTables(lienzo, "after");
  const seen = { "our model": JSON.stringify(requests), "the host's model": JSON.stringify(host.seenByModel) };
  const conversation = `${tables.get("conversations")} ${tables.get("turns")}`;
  // Each record must hold what it should, or finding nothing in it would prove nothing.
  expect(refused).toEqual([]);
  expect(seen["our model"]).toMatch(/<loan_application>[^<]*SIM-000001/);
  expect(seen["the host's model"]).toContain("operación SIM-000002");
  expect(conversation).toContain("SIM-000001");
  expect(JSON.stringify(host.widgetCalls)).toContain(WRONG_PIN);
  expect(lienzo.log).toContain("autorizar_con_clave");
  expect(audited).toContain("set_pin");

  for (const [name, record] of Object.entries({ ...seen, conversation, log: lienzo.log, audit: tables.get("audit") })) {
    // A log's timestamps end in six digits that could be anything.
    const text = record?.replace(/:\d\d\.\d+Z/g, "");
    for (const secret of SECRETS) expect(text?.includes(secret), `${secret} in ${name}`).toBe(false);
  }
  for (const record of Object.values(seen)) expect(record).not.toMatch(/incorrecta|triesLeft|direct_debit|freeCash/);
  expect(tables.get("audit"), "own books are not touched").toBe(audited);
  expect([...tables].filter(([, rows]) => rows.includes(`"${PIN}"`))).toEqual([]);
});
