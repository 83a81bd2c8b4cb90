import type { Locator, Page } from "@playwright/test";
import { Card } from "./card.ts";

/** The gallery, in the server or as a static site. */
export class GalleryPage {
  readonly specimens: Locator;

  constructor(readonly page: Page) {
    this.specimens = page.locator(".specimen");
  }

  /** Presses a button of the section, state or width switch. */
  async show(choice: string): Promise<void> {
    await this.page.locator(".gallery-controls").getByRole("button", { name: choice, exact: true }).click();
  }

  card(type: string): Card {
    return new Card(this.page.locator(`[data-card-type="${type}"]`).first());
  }

  async tryPlan(plan: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Plan" }).fill(plan);
    await this.page.getByRole("button", { name: "Armar la pantalla" }).click();
  }
}
