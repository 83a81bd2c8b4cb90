import { type FrameLocator, type Locator, type Page, expect } from "@playwright/test";

/** The six screens of a loan application, on the canvas or in a host's frame. */
export class LoanScreens {
  readonly root: Locator;
  readonly amount: Locator;
  readonly pin: Locator;
  readonly timer: Locator;

  constructor(within: Page | FrameLocator) {
    this.root = within.locator(".loan");
    this.amount = this.root.getByRole("textbox", { name: "Monto" });
    this.pin = this.root.getByLabel("Clave", { exact: true });
    this.timer = this.root.getByRole("timer");
  }

  button(name: string | RegExp): Locator {
    return this.root.getByRole("button", { name, exact: true });
  }

  /** Every screen must say that it is a simulation. */
  async expectStep(step: number): Promise<void> {
    await expect(this.root.getByRole("list", { name: `Paso ${step} de 6` })).toBeVisible();
    await expect(this.root).toContainText("Es una simulación");
  }

  async request(day: string): Promise<void> {
    await this.root.getByLabel("Día de pago").selectOption(day);
    await this.button("Ver planes").click();
    await this.expectStep(2);
  }

  async choose(months: number): Promise<void> {
    await this.button(`Elegir ${months} pagos`).click();
    await this.expectStep(3);
  }

  async accept(): Promise<void> {
    await this.root.getByLabel("Acepto los términos").check();
    await this.button("Aceptar y continuar").click();
    await this.expectStep(4);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.button(key).click();
  }

  async enter(pin: string): Promise<void> {
    await this.press(...pin.split(""), "Autorizar");
  }

  async finish(account: string, way: string): Promise<void> {
    await this.expectStep(5);
    await this.root.getByRole("radio", { name: account }).check();
    await this.root.getByRole("radio", { name: way }).check();
    await this.button(/^Confirmar/).click();
    await this.expectStep(6);
  }
}
