import type { Browser } from "@playwright/test";
import { AccountPages, PASSWORD } from "../pages/account.ts";
import { BooksPage } from "../pages/books.ts";
import { CanvasPage, QUESTIONS } from "../pages/canvas.ts";
import { LoanScreens } from "../pages/loan.ts";
import { expectAccessible } from "../support/accessibility.ts";
import type { Lienzo } from "../support/lienzo.ts";
import { PAGES } from "../support/pages.ts";
import { expect, test } from "../support/test.ts";

const STATEMENT = `Fecha,Concepto,Monto
2026-08-14,FARMACIA,-240.50
2026-12-02,DOÑA LUPE,-80.00
2026-12-10,NETFLIX,-999.00
2026-12-10,NETFLIX,-999.00
`;
const MOVE = "pon todo lo de Netflix en Educación";

test.use({ settings: { LIENZO_PASSWORD: PASSWORD } });
test.beforeEach(({ lienzo }) => lienzo.importStatement(STATEMENT));

/** Someone in a browser of their own, on the canvas. */
async function signedIn(browser: Browser, lienzo: Lienzo, name: string): Promise<CanvasPage> {
  const canvas = new CanvasPage(await (await browser.newContext({ locale: "es-MX" })).newPage());
  await canvas.page.goto(lienzo.url);
  await new AccountPages(canvas.page).signIn(name);
  await canvas.ready();
  return canvas;
}

async function household(lienzo: Lienzo, role: string): Promise<void> {
  await lienzo.run("user", "add", "ana");
  await lienzo.run("user", "add", "beto", "--household", "ana", "--role", role);
}

test("a tab writes only to the books that it shows", async ({ books, canvas, page, lienzo, expectedErrors }) => {
  expectedErrors.push(/status of 409/);
  const hasTacos = async (profile: string) => (await lienzo.run("export", "--format", "csv", "--profile", profile)).includes("Tacos Zeta");
  await canvas.navigating(() => canvas.button("Demo").click());
  await books.open("/transactions");
  await books.press("Agregar movimiento");
  await books.fill({ Monto: "85", Comercio: "Tacos Zeta" });

  const other = new CanvasPage(await page.context().newPage());
  await other.open(lienzo.url);
  await other.navigating(() => other.button("Mis datos").click());
  await books.press("Guardar");
  await expect(books.refusal).toContainText("esta pestaña muestra la demo");
  expect([await hasTacos("demo"), await hasTacos("me")]).toEqual([false, false]);
  await expect(books.record("Doña Lupe")).toHaveCount(0);
  await expectAccessible(page);

  await books.dialog.getByRole("button", { name: "Seguir aquí" }).click();
  await books.save();
  expect([await hasTacos("demo"), await hasTacos("me")]).toEqual([true, false]);
  await expect(other.page.getByText("En otra pestaña cambiaste a la demo")).toBeVisible();
  await other.questionBox.fill(QUESTIONS.august);
  await other.questionBox.press("Enter");
  await expect(other.toast).toContainText("esta pestaña muestra Mis datos");
});

test("an open tab clears when its person signs out, or another signs in, even while hidden", async ({ browser, lienzo }) => {
  await lienzo.run("user", "add", "ana");
  await lienzo.run("user", "add", "zoe");
  const { page } = await signedIn(browser, lienzo, "ana");
  const tab = new BooksPage(await page.context().newPage(), lienzo.url);
  const leaveOpen = async () => {
    await tab.open("/transactions");
    await expect(tab.record("Farmacia")).toBeVisible();
    await tab.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  };
  const account = new AccountPages(page);
  await leaveOpen();
  await account.choose("Cerrar sesión");
  await expect(tab.page.getByRole("heading", { level: 1 })).toHaveText("Iniciar sesión");

  await account.signIn("ana");
  await page.locator("body[data-ready]").waitFor();
  await leaveOpen();
  await page.request.post(`${lienzo.url}/signin`, { form: { name: "zoe", password: PASSWORD } });
  await page.reload();
  await expect(tab.page.getByRole("button", { name: "Sesión de zoe" })).toBeVisible();
  await expect(tab.record("Farmacia")).toHaveCount(0);
  await page.context().close();
});

test("members keep their loan applications apart, and the history says who did what", async ({ browser, lienzo }) => {
  await household(lienzo, "editor");
  const [ana, beto] = [await signedIn(browser, lienzo, "ana"), await signedIn(browser, lienzo, "beto")];
  await ana.ask("quiero un préstamo de 3500");
  await new LoanScreens(ana.page).request("20");
  await beto.ask("¿Cómo va mi solicitud de préstamo?");
  await expect(beto.card("loan_application").root).toContainText("Aún no has solicitado");

  await ana.ask("crea una meta de 20 mil para un viaje");
  await ana.editing(() => ana.button("Deshacer el cambio").click());
  await beto.open(`${lienzo.url}/history`);
  await expect(beto.page.getByRole("region", { name: "Esperan tu confirmación" })).toContainText("A petición de ana");
  await expect(beto.page.locator("main")).not.toContainText("Tú");
  await beto.editing(() => beto.button("Revisar").click());
  await expect(beto.card("change_preview").root).toContainText("A petición de ana");
  await expect(beto.card("change_preview").root).not.toContainText("Tú");
  await Promise.all([ana, beto].map(({ page }) => page.context().close()));
});

test("a viewer is offered nothing that would be refused", async ({ browser, lienzo }) => {
  await household(lienzo, "viewer");
  await lienzo.run("ask", "crea una meta de 20 mil para un viaje");
  await lienzo.run("ask", MOVE);
  const canvas = await signedIn(browser, lienzo, "beto");
  const { page } = canvas;
  const changing = /Agregar|Guardar$|Eliminar|Descartar|Deshacer el|Confirmar|Ahora no|Clasificar$|Crear|Conectar|Editar/;
  for (const path of PAGES) {
    await canvas.open(lienzo.url + path);
    await expect(page.getByRole("button", { name: changing }), path).toHaveCount(0);
    const controls = "[aria-haspopup=dialog]:not(.amount, [data-reads]), input[type=file], .form :is(input, select):enabled, .pick input";
    await expect(page.locator(controls).filter({ visible: true }), path).toHaveCount(0);
  }
  await expect(canvas.button("Deshacer")).toHaveCount(0);
  await canvas.editing(() => canvas.button("Revisar").click());
  await expect(canvas.card("change_preview").root).toContainText("Por confirmar");
  await canvas.button("Guardadas").click();
  await expect(page.getByRole("button", { name: changing })).toHaveCount(0);
  await page.context().close();
});

test("reloading after an invitation or a token makes no second one", async ({ page, lienzo, expectedErrors }) => {
  expectedErrors.push(/status of 409/);
  const account = new AccountPages(page);
  await lienzo.run("user", "add", "ana");
  await page.goto(`${lienzo.url}/account/household`);
  await account.signIn("ana");
  await account.press("Crear invitación");
  await expect(account.secret).toBeVisible();
  await page.reload();
  await expect(account.refusal).toContainText("ya se había enviado");
  await expect(account.record("Invitación sin usar")).toHaveCount(1);
  await account.press("Crear invitación");
  await expect(account.record("Invitación sin usar")).toHaveCount(2);

  await page.goto(`${lienzo.url}/account/connections`);
  await page.getByRole("textbox", { name: "Nombre" }).fill("Mi script");
  await account.press("Crear token");
  await expect(account.secret).toBeVisible();
  await page.reload();
  await expect(account.record("Mi script")).toHaveCount(1);
});
