import type { Locator, Page } from "@playwright/test";

export const PASSWORD = "tres tristes tigres";

/** The plain pages: signing in, joining, consent, and a user's own. */
export class AccountPages {
  readonly heading: Locator;
  readonly refusal: Locator;
  readonly notice: Locator;
  /** An invitation's link or a token, while it is shown. */
  readonly secret: Locator;

  constructor(readonly page: Page) {
    this.heading = page.getByRole("heading", { level: 1 });
    this.refusal = page.getByRole("alert");
    this.notice = page.getByRole("status");
    this.secret = page.locator(".secret");
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async signIn(name: string, password = PASSWORD): Promise<void> {
    await this.page.getByLabel("Usuario").fill(name);
    await this.page.getByLabel("Contraseña").fill(password);
    await this.press("Entrar");
  }

  async choosePassword(password: string): Promise<void> {
    await this.page.getByLabel("Contraseña nueva").fill(password);
    await this.page.getByLabel("Repítela").fill(password);
  }

  /** From the app, by the user's menu. */
  async choose(item: string): Promise<void> {
    await this.page.locator("body[data-ready]").waitFor();
    await this.page.getByRole("button", { name: /^Sesión de/ }).click();
    await this.page.locator("#user").getByText(item, { exact: true }).click();
  }

  record(name: string): Locator {
    return this.page.locator(".records > li").filter({ hasText: name });
  }
}
