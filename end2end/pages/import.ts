import { type Locator, type Page, expect } from "@playwright/test";
import type { CanvasPage } from "./canvas.ts";

/** Files by their names. */
export type Files = Record<string, string | Buffer>;

/** The import page. */
export class ImportPage {
  readonly importButton: Locator;
  readonly done: Locator;
  readonly pastImports: Locator;
  private readonly page: Page;

  constructor(private readonly canvas: CanvasPage) {
    this.page = canvas.page;
    this.importButton = this.page.getByRole("button", { name: /^Importar/ });
    this.done = this.page.locator(".import-done");
    this.pastImports = this.page.getByRole("region", { name: "Importaciones anteriores" });
  }

  async open(): Promise<void> {
    await this.canvas.open(new URL("/import", this.page.url()).href);
  }

  file(name: string): Locator {
    return this.page.getByRole("group", { name, exact: true });
  }

  async choose(files: Files): Promise<void> {
    const payload = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "application/octet-stream",
      buffer: Buffer.from(content),
    }));
    await this.previewing(() => this.page.locator(".file-picker input").setInputFiles(payload));
  }

  /** Drops a file on whatever page is open. */
  async drop(name: string, content: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.content], file.name));
        return transfer;
      },
      { name, content },
    );
    await this.page.dispatchEvent("main", "dragover", { dataTransfer });
    await expect(this.page.getByText("Suelta para importar")).toBeVisible();
    await this.previewing(() => this.page.dispatchEvent("main", "drop", { dataTransfer }));
  }

  /** Does something that changes the preview, and waits for the new one. */
  async previewing(action: () => Promise<unknown>): Promise<void> {
    await Promise.all([this.page.waitForResponse("**/api/import"), action()]);
    await expect(this.page.locator(".import-status .spinner")).toHaveCount(0);
  }

  async confirm(): Promise<void> {
    await this.canvas.navigating(() => this.importButton.click());
  }

  async goAsk(question: string): Promise<void> {
    await this.done.getByRole("link", { name: "Pregunta por tu dinero" }).click();
    await this.canvas.ask(question);
  }
}
