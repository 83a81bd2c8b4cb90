import { type Locator, type Page, expect } from "@playwright/test";

export interface Point {
  x: number;
  y: number;
}

export async function centerOf(locator: Locator): Promise<Point> {
  const box = await locator.boundingBox();
  if (!box) throw new Error("It is not on screen.");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** One card, on the canvas or in the gallery. */
export class Card {
  readonly page: Page;
  readonly headline: Locator;
  readonly grip: Locator;
  readonly chart: Locator;
  readonly tooltip: Locator;

  constructor(readonly root: Locator) {
    this.page = root.page();
    this.headline = root.locator(".headline .amount").first();
    this.grip = root.locator(".card-grip");
    this.chart = root.locator(".chart svg");
    this.tooltip = root.locator(".chart-tip");
  }

  async id(): Promise<string> {
    return (await this.root.getAttribute("data-card-id")) ?? "";
  }

  async width(): Promise<number> {
    return (await this.root.boundingBox())?.width ?? 0;
  }

  async close(): Promise<void> {
    await this.root.getByRole("button", { name: /^Quitar ./ }).click();
  }

  /** Chooses from the card's menu. */
  async choose(option: string): Promise<void> {
    await this.root.getByRole("button", { name: /^Opciones de/ }).click();
    await this.root.locator(".menu:popover-open").getByText(option, { exact: true }).click();
  }

  async openPeriods(): Promise<Locator> {
    await this.root.getByTitle("Cambiar el periodo").click();
    return this.root.getByRole("group", { name: "Cambiar el periodo" });
  }

  async dragWithMouse(to: Point): Promise<void> {
    await this.root.getByRole("heading").first().hover();
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 6 });
    await this.page.mouse.up();
  }

  /** Puts a finger on one of its parts, moves it and lifts it. */
  async dragWithFinger(part: Locator, by: Point): Promise<void> {
    const from = await centerOf(part);
    const touch = await this.page.context().newCDPSession(this.page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    for (const share of [0.2, 0.4, 0.6, 0.8, 1]) {
      const touchPoints = [{ x: from.x + by.x * share, y: from.y + by.y * share }];
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Puts the pointer on a donut's largest slice, which starts at the top. */
  async pointAtFirstSlice(): Promise<void> {
    await expect(this.chart.locator("path").first()).toBeVisible();
    const side = (await this.chart.boundingBox())?.width ?? 0;
    await this.chart.hover({ position: { x: side * 0.56, y: side * 0.08 }, force: true });
  }
}
