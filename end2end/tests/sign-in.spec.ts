import { AccountPages, PASSWORD } from "../pages/account.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { IdentityProvider, appCode } from "../support/provider.ts";
import { PHONE, test as base, expect } from "../support/test.ts";

const test = base.extend<{ provider: IdentityProvider; account: AccountPages }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  provider: async ({}, use) => {
    const provider = new IdentityProvider();
    await use(provider);
    provider.close();
  },
  settings: async ({ provider }, use) => {
    await use({ LIENZO_PASSWORD: PASSWORD, ...(await provider.listen()) });
  },
  account: async ({ page, lienzo, provider, expectedErrors }, use) => {
    expectedErrors.push(/status of 40\d/);
    provider.admit(lienzo.url);
    await lienzo.importStatement("Fecha,Concepto,Monto\n2026-08-14,FARMACIA,-240.50\n");
    await lienzo.run("user", "add", "ana");
    const account = new AccountPages(page);
    await page.goto(lienzo.url);
    await account.signIn("ana");
    await use(account);
  },
});

test.use(PHONE);

test("a second factor is set up, and then asked for after the password", async ({ page, lienzo, account }) => {
  await account.choose("Seguridad");
  await account.press("Configurar");
  const secret = await page.locator(".address").innerText();
  await expect(page.getByRole("img", { name: /QR/ }).locator("svg")).toBeVisible();
  await expectAccessible(page);
  await expectNothingSpills(page);
  const enter = async (code: string, button: string) => {
    await page.getByRole("textbox", { name: "Código" }).fill(code);
    await account.press(button);
  };
  await enter(appCode(secret), "Activar");
  const [recovery = ""] = (await account.secret.innerText()).split("\n");
  await account.press("Crear códigos nuevos");
  await account.press("Cerrar sesión");

  await page.goto(`${lienzo.url}/transactions`);
  await account.signIn("ana");
  await enter(recovery, "Entrar");
  await expect(account.refusal).toContainText("no es correcto");
  await enter(appCode(secret, 1), "Entrar");
  await expect(page.getByRole("row", { name: /Farmacia/ })).toBeVisible();
});

test("an outside identity gets in only once it is linked or invited", async ({ page, lienzo, account, provider }) => {
  const enterAs = async (name: string) => {
    await page.goto(`${lienzo.url}/transactions`);
    await account.press("Entrar con localhost");
    await provider.signIn(page, name);
  };
  await account.choose("Seguridad");
  await account.press("Ligar mi cuenta");
  await provider.signIn(page, "ana-outside");
  await expect(page.getByText("Tu cuenta ana-outside está ligada")).toBeVisible();
  await account.press("Cerrar sesión");

  await enterAs("ana");
  await expect(account.refusal).toContainText("no está ligada a nadie");
  await page.goto(`${lienzo.url}/signin/oidc/callback?code=made-up&state=made-up`);
  await expect(account.refusal).toContainText("no empezó en este navegador");
  await enterAs("ana-outside");
  await expect(page.getByRole("row", { name: /Farmacia/ })).toBeVisible();
  await account.choose("Cerrar sesión");

  const code = /code=(\S+)/.exec(await lienzo.run("user", "invite", "ana", "--role", "viewer"))?.[1] ?? "";
  const joinAs = async (name: string) => {
    await page.goto(`${lienzo.url}/join?code=${code}`);
    await page.getByLabel("Usuario").fill("vera");
    await account.press("Unirme con localhost, sin contraseña");
    await provider.signIn(page, name);
  };
  await joinAs("ana-outside");
  await expect(account.refusal).toContainText("ligada a otro usuario");
  await joinAs("vera-outside");
  await account.choose("Seguridad");
  await expect(page.getByText("Entraste como vera")).toBeVisible();
  await account.press("Desligar");
  await expect(account.refusal).toContainText("única forma de entrar");
  expect(await lienzo.run("backup").then(() => lienzo.run("doctor"))).toContain("OIDC: responde");
});

test("an owner downloads everything, and erases the household", async ({ page, lienzo, account }) => {
  await account.choose("Hogar");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Descargar todo" }).click()]);
  expect([download.suggestedFilename(), await download.failure()]).toEqual(["lienzo-2026-12-15.zip", null]);
  await page.getByText("Borrar el hogar").click();
  await expectNothingSpills(page);
  await page.getByLabel("Escribe tu usuario").fill("ana");
  await account.press("Borrar para siempre");
  await expect(account.heading).toHaveText("El hogar se borró");
  expect(await lienzo.run("export", "--format", "csv", "--profile", "me")).not.toContain("FARMACIA");
});
