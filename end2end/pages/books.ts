import { type Locator, type Page, expect } from "@playwright/test";

/** A field's label, and what to type or choose in it; `true` ticks a box. */
type Answers = Record<string, string | true>;

/** Any of the pages for keeping the books by hand. */
export class BooksPage {
  readonly dialog: Locator;
  readonly refusal: Locator;
  readonly transactions: Locator;
  readonly filters: Locator;

  constructor(
    readonly page: Page,
    private readonly url: string,
  ) {
    this.dialog = page.getByRole("dialog");
    this.refusal = page.locator(".form-problem");
    this.transactions = page.locator(".ledger tbody tr");
    this.filters = page.getByRole("search");
  }

  async open(path: string): Promise<void> {
    await this.page.goto(this.url + path);
    await this.page.locator("body[data-ready]").waitFor();
  }

  /** By the navigation: its group, and then its tab. */
  async goTo(group: string, section: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Secciones" }).getByRole("link", { name: group }).click();
    await this.page.getByRole("navigation", { name: group }).getByRole("link", { name: section }).click();
    await expect(this.page.getByRole("heading", { level: 1 })).toHaveText(section);
    await this.page.locator("body[data-ready]").waitFor();
  }

  /** The line of a list that names this account, goal, category or merchant. */
  record(name: string): Locator {
    return this.page.locator(".records > li, .ledger tbody tr").filter({ hasText: name });
  }

  async edit(name: string): Promise<void> {
    await this.record(name).locator(".opens").first().click();
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async fill(answers: Answers, form: Locator = this.dialog): Promise<void> {
    for (const [label, answer] of Object.entries(answers)) {
      const field = form.getByLabel(new RegExp(`^${label}`));
      if (answer === true) await field.check();
      else if (await field.evaluate((it) => it.tagName === "SELECT")) await field.selectOption({ label: answer });
      else await field.fill(answer);
    }
  }

  /** Fills one part of a split, counting from one. */
  async fillPart(number: number, answers: Answers): Promise<void> {
    await this.fill(answers, this.dialog.locator(".part").nth(number - 1));
  }

  async save(answers: Answers = {}): Promise<void> {
    await this.fill(answers);
    await this.press("Guardar");
    await expect(this.dialog).toBeHidden();
  }

  async delete(answers: Answers = {}): Promise<void> {
    await this.press("Eliminar");
    await this.fill(answers);
    await this.press("Sí, eliminar");
    await expect(this.dialog).toBeHidden();
  }
}
