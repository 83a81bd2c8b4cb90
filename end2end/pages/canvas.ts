import { type Locator, type Page, expect } from "@playwright/test";
import { Card } from "./card.ts";

/** The demo script, in order. */
export const QUESTIONS = {
  overview: "hola, muéstrame mi dashboard",
  car: "Quiero saber si estoy ahorrando suficiente para comprar un auto.",
  inflation: "¿Y qué pasa con la inflación?",
  business: "Ahora quiero ver solamente mi negocio.",
  advice: "¿Qué me recomiendas hacer?",
  august: "¿Cuánto gasté en agosto en lo personal?",
};

/** An amount as it is written on screen, in cents. */
export function cents(text: string): number {
  return Number(text.replace(/[^\d-]/g, ""));
}

/** The canvas, and the frame around it. */
export class CanvasPage {
  readonly questionBox: Locator;
  readonly narrative: Locator;
  readonly context: Locator;
  readonly cards: Locator;
  readonly turns: Locator;
  readonly dialog: Locator;
  readonly toast: Locator;

  constructor(readonly page: Page) {
    this.questionBox = page.getByRole("textbox", { name: /Tu pregunta|Your question/ });
    this.narrative = page.locator(".narrative");
    this.context = page.locator(".context-label");
    this.cards = page.locator("[data-card-id]");
    this.turns = page.locator(".turn:not(.pending)");
    this.dialog = page.getByRole("dialog");
    this.toast = page.locator(".toast");
  }

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await this.ready();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  /** Waits for the wasm to take over the page. */
  async ready(): Promise<void> {
    await this.page.locator("body[data-ready]").waitFor();
  }

  /** Does something that loads the page afresh, and waits for the new one. */
  async navigating(action: () => Promise<void>): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), action()]);
    await this.ready();
  }

  async ask(question: string): Promise<void> {
    await this.questionBox.fill(question);
    await this.answering(() => this.questionBox.press("Enter"));
  }

  /** Does something that asks a question, and waits for its answer. */
  async answering(action: () => Promise<void>): Promise<void> {
    const before = await this.turns.count();
    await action();
    await expect(this.turns).toHaveCount(before + 1);
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  /** Does something that edits the screen, and waits until the server has it. */
  async editing(action: () => Promise<void>): Promise<void> {
    const [response] = await Promise.all([this.page.waitForResponse("**/api/edit"), action()]);
    expect(response.ok(), await response.text()).toBe(true);
  }

  /** The first card of a type. */
  card(type: string): Card {
    return new Card(this.page.locator(`[data-card-type="${type}"]`).first());
  }

  cardWithId(id = ""): Card {
    return new Card(this.page.locator(`[data-card-id="${id}"]`));
  }

  cardIds(): Promise<string[]> {
    return this.cards.evaluateAll((cards) => cards.map((card) => card.getAttribute("data-card-id") ?? ""));
  }

  async expectCards(ids: (string | undefined)[]): Promise<void> {
    await expect.poll(() => this.cardIds()).toEqual(ids);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async undo(): Promise<void> {
    await this.editing(() =>
      this.page.locator(".stage-bar").getByRole("button", { name: "Deshacer" }).click(),
    );
  }
}
