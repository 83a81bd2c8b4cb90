import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { AccountPages, PASSWORD } from "../pages/account.ts";
import { BooksPage } from "../pages/books.ts";
import { CanvasPage, QUESTIONS } from "../pages/canvas.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { Connector } from "../support/connector.ts";
import { serveFolder } from "../support/static-site.ts";
import { PHONE, test as base, expect } from "../support/test.ts";

const test = base.extend<{ account: AccountPages }>({
  settings: { LIENZO_PASSWORD: PASSWORD },
  account: async ({ page, lienzo }, use) => {
    await lienzo.importStatement("Fecha,Concepto,Monto\n2026-08-14,FARMACIA,-240.50\n");
    await lienzo.run("user", "add", "ana");
    await use(new AccountPages(page));
  },
});

test("a person signs in, changes their password and signs out", async ({ page, lienzo, account, expectedErrors }) => {
  expectedErrors.push(/status of 401/);
  await page.goto(`${lienzo.url}/transactions`);
  await expect(page).toHaveTitle("Iniciar sesión · Lienzo");
  await account.signIn("ana", "no es esta");
  await expect(account.refusal).toHaveText("El usuario o la contraseña no son correctos.");
  await expectAccessible(page);
  await account.signIn("ana");
  await expect(page.getByRole("row", { name: /Farmacia/ })).toBeVisible();
  expect(await page.evaluate(() => document.cookie)).not.toContain("session");

  await account.choose("Contraseña");
  await page.getByLabel("Contraseña actual").fill(PASSWORD);
  await account.choosePassword("un trigal con trigo");
  await account.press("Cambiar la contraseña");
  await expect(account.notice).toContainText("Cambiaste tu contraseña");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Volver" }).click();
  await account.choose("Cerrar sesión");
  await expect(account.heading).toHaveText("Iniciar sesión");
  await account.signIn("ana", "un trigal con trigo");

  const canvas = new CanvasPage(page);
  await canvas.ready();
  await lienzo.run("user", "reset", "ana");
  await expect(account.heading).toHaveText("Iniciar sesión");
});

test("an invited viewer sees the books on a phone, and edits once made an editor", async ({
  page,
  browser,
  lienzo,
  account,
}) => {
  await page.goto(lienzo.url);
  await account.signIn("ana");
  const canvas = new CanvasPage(page);
  await canvas.ready();
  await canvas.ask(QUESTIONS.august);
  await account.choose("Hogar");
  await account.press("Crear invitación");
  const link = await account.secret.innerText();

  const phone = await (await browser.newContext({ ...PHONE, locale: "es-MX" })).newPage();
  const [vera, hers, books] = [new AccountPages(phone), new CanvasPage(phone), new BooksPage(phone, lienzo.url)];
  await phone.goto(link);
  await phone.getByLabel("Usuario").fill("vera");
  await vera.choosePassword(PASSWORD);
  await expectAccessible(phone);
  await vera.press("Unirme");
  await hers.ready();
  await expect(hers.card("briefing").root).toBeVisible();
  await expectNothingSpills(phone);
  await books.open("/transactions");
  await expect(phone.getByText("Tu acceso es de solo lectura")).toBeVisible();

  await page.goto(`${lienzo.url}/account/household`);
  await page.getByRole("combobox", { name: "Rol de vera" }).selectOption("Editor");
  await account.press("Guardar el rol de vera");
  await expect(account.notice).toHaveText("El rol quedó guardado.");
  await expectAccessible(page);
  await books.open("/transactions");
  await books.edit("Farmacia");
  await books.save({ Nota: "Vitaminas" });

  await account.record("vera").locator("summary").click();
  await account.press("Quitar: vera");
  await expect(account.record("vera")).toHaveCount(0);
  await expect(vera.heading).toHaveText("Iniciar sesión");
  await phone.context().close();
});

test("the official client goes from a 401 to a tool call, refreshes, and is revoked", async ({
  page,
  lienzo,
  account,
}) => {
  const host = await serveFolder(lienzo.dataDir, { "index.html": "<link rel=icon href=data:,><h1>Conectado</h1>" });
  const connector = new Connector(lienzo.url, host.url);
  const refused = connector.transport();
  await expect(connector.connect(refused)).rejects.toThrow(UnauthorizedError);

  await page.goto(connector.consentPage);
  await account.signIn("ana");
  await expect(page.getByText("dice llamarse «Asistente» pide usar Lienzo como ana")).toBeVisible();
  await expectAccessible(page);
  await account.press("Permitir");
  await expect(account.heading).toHaveText("Conectado");
  host.close();
  const answer = new URL(page.url()).searchParams;
  expect(answer.get("state")).toBe(connector.state());
  await refused.finishAuth(answer.get("code") ?? "");

  const client = await connector.connect();
  const spent = () => client.callTool({ name: "get_expenses", arguments: { period: "2026-08" } });
  expect((await spent()).structuredContent).toMatchObject({ total: "240.50" });
  const goal = { requestId: "viaje", name: "Viaje", targetAmount: 100 };
  expect(await client.callTool({ name: "create_financial_goal", arguments: goal })).toMatchObject({ isError: true });

  const first = connector.tokens()?.refresh_token;
  connector.spoilAccessToken();
  expect((await spent()).structuredContent).toMatchObject({ total: "240.50" });
  expect(connector.tokens()?.refresh_token).not.toBe(first);

  await page.goto(`${lienzo.url}/account/connections`);
  await expect(account.record("Asistente")).toContainText("Mis datos · Solo leer · Totales");
  await account.press("Revocar: Asistente");
  await expect(account.notice).toHaveText("El acceso quedó revocado.");
  await expect(spent()).rejects.toThrow(UnauthorizedError);
  await client.close();
});

test("a personal token is shown once, and serves a script", async ({ page, lienzo, account, request }) => {
  await page.setViewportSize(PHONE.viewport);
  await page.goto(`${lienzo.url}/account/connections`);
  await account.signIn("ana");
  await page.getByRole("textbox", { name: "Nombre" }).fill("<b>Informe</b>");
  await page.getByRole("radio", { name: /^Todo/ }).check();
  await account.press("Crear token");
  const token = await account.secret.innerText();
  await expectAccessible(page);
  await expectNothingSpills(page);

  const params = { name: "get_transactions", arguments: { period: "2026-08" } };
  const reply = await request.post(`${lienzo.url}/mcp`, {
    headers: { authorization: `Bearer ${token}`, accept: "application/json, text/event-stream" },
    data: { jsonrpc: "2.0", id: 1, method: "tools/call", params },
  });
  expect(await reply.text()).toContain("FARMACIA");
  await page.getByRole("link", { name: "Conexiones" }).click();
  await expect(account.record("<b>Informe</b>")).toContainText("último uso: 2026-12-15");
  expect(await page.content()).not.toContain(token);
});
