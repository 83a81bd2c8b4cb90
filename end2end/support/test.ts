import { type Page, test as base, expect } from "@playwright/test";
import { BooksPage } from "../pages/books.ts";
import { CanvasPage } from "../pages/canvas.ts";
import { Lienzo } from "./lienzo.ts";
import { McpHost, overHttp } from "./mcp-host.ts";

interface Fixtures {
  /** Added to the server's environment. */
  settings: Record<string, string>;
  lienzo: Lienzo;
  /** Open, and ready for a question. */
  canvas: CanvasPage;
  books: BooksPage;
  /** An MCP Apps host, connected to `/mcp`. */
  host: McpHost;
  /** Any console error fails the test, unless it matches a pattern that the test has added here. */
  expectedErrors: RegExp[];
}

export const test = base.extend<Fixtures>({
  settings: [{}, { option: true }],

  lienzo: async ({ page, settings }, use) => {
    const lienzo = await Lienzo.start(settings);
    await use(lienzo);
    // What the page still asks of a server that is stopping is no fault.
    page.removeAllListeners("console");
    await lienzo.dispose();
  },

  canvas: async ({ page, lienzo }, use) => {
    const canvas = new CanvasPage(page);
    await canvas.open(lienzo.url);
    await use(canvas);
  },

  books: async ({ page, lienzo }, use) => {
    await use(new BooksPage(page, lienzo.url));
  },

  host: async ({ page, lienzo }, use) => {
    const host = await McpHost.open(page, overHttp(lienzo.url));
    await use(host);
    await host.close();
  },

  expectedErrors: [
    async ({ page }, use) => {
      // An open page keeps asking what has changed, also of a server that a test has stopped.
      const expected = [/\/api\/stamp\)$/];
      const errors: string[] = [];
      page.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("request", (request) => {
        const isCall = request.method() === "POST" && new URL(request.url()).pathname.startsWith("/api/");
        if (isCall && !request.headers()["lienzo-page"]) errors.push(`${request.url()} does not name its page`);
      });
      await use(expected);
      expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export { expect };

/** Lets the next requests to this address reach the server, and loses their replies. */
export async function loseReply(page: Page, address: string, times = 1): Promise<void> {
  await page.route(`**/api/${address}`, (route) => route.fetch().then(() => route.abort()), { times });
}
