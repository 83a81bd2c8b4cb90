// What a person sees, in Chromium on loopback.
import { strict as assert } from "node:assert";
import { type Browser, type Page, chromium } from "@playwright/test";
import { CanvasPage } from "../pages/canvas.ts";
import config from "../playwright.config.ts";
import type { Lienzo } from "../support/lienzo.ts";
import { judge, number, percentile, report } from "./measure.ts";
import { Person } from "./person.ts";
import { QUESTIONS } from "./questions.ts";

const BUNDLE_KB = 1100;

interface Watched {
  wasmMemory?: WebAssembly.Memory;
  painted: Promise<number>;
}

export async function withBrowser(work: (browser: Browser) => Promise<void>): Promise<void> {
  const browser = await chromium.launch(config.use?.launchOptions);
  await work(browser).finally(() => browser.close());
}

const newPage = (browser: Browser) => browser.newPage({ locale: "es-MX", viewport: config.use?.viewport });

/** All that a first visit to a screen with charts downloads. This is a check: a miss fails the run. */
export async function bundle(browser: Browser, lienzo: Lienzo): Promise<void> {
  await new Person(lienzo.url).ask("¿Cuánto gasté en agosto?");
  const canvas = new CanvasPage(await newPage(browser));
  const downloads = async () => {
    await canvas.card("donut_chart").chart.waitFor();
    return canvas.page.evaluate(() =>
      [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].map((entry) => {
        const { name, encodedBodySize, transferSize } = entry as PerformanceResourceTiming;
        return { path: new URL(name).pathname, kb: encodedBodySize / 1000, isCached: transferSize === 0 };
      }),
    );
  };
  await canvas.open(lienzo.url);
  const first = await downloads();
  const total = first.reduce((sum, { kb }) => sum + kb, 0);
  judge("The canvas's first visit, with brotli", `${number(total)} KB`, `${BUNDLE_KB} KB`, total <= BUNDLE_KB);
  if (total > BUNDLE_KB) process.exitCode = 1;
  for (const { path, kb } of first.sort((a, b) => b.kb - a.kb)) report(`  ${path}`, `${number(kb)} KB`);

  await canvas.open(lienzo.url);
  const again = (await downloads()).filter(({ isCached }) => !isCached);
  report("Asked for again on the next visit", again.map(({ path }) => path).join(" "));

  await canvas.page.route("**/*.wasm*", (route) => route.abort());
  await canvas.page.goto(lienzo.url);
  const figures = await canvas.cards.locator(".amount:visible").count();
  judge("Figures shown with the wasm withheld", String(figures), "some", figures > 0);
  await canvas.page.close();
}

/** From the Enter key to the end of the first frame that has the answer's cards and all their charts. */
async function askAndTime(canvas: CanvasPage, question: string): Promise<number> {
  await canvas.questionBox.fill(question);
  await canvas.page.evaluate(() => {
    const lastTurn = () => [...document.querySelectorAll(".turn:not(.pending)")].at(-1);
    const before = lastTurn()?.textContent;
    const isShown = () => lastTurn()?.textContent !== before && !document.querySelector("[aria-busy=true], .chart:empty");
    (window as unknown as Watched).painted = new Promise((resolve) => {
      const watch = ({ timeStamp }: Event) => {
        // A timer set inside a frame runs once that frame is painted.
        const done = () => {
          resolve(performance.now() - timeStamp);
        };
        const look = () => (isShown() ? setTimeout(done) : requestAnimationFrame(look));
        requestAnimationFrame(look);
      };
      addEventListener("keydown", watch, { once: true, capture: true });
    });
  });
  await canvas.page.keyboard.press("Enter");
  return canvas.page.evaluate(() => (window as unknown as Watched).painted);
}

/** The JavaScript heap and the wasm's memory, after a collection. */
async function pageMemory(page: Page): Promise<{ mb: number; nodes: number }> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes } = await devtools.send("Memory.getDOMCounters");
  const wasm = await page.evaluate(() => (window as unknown as Watched).wasmMemory?.buffer.byteLength ?? NaN);
  return { mb: (usedSize + wasm) / 1e6, nodes };
}

export async function turns(browser: Browser, lienzo: Lienzo): Promise<void> {
  const canvas = new CanvasPage(await newPage(browser));
  await canvas.page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming.bind(WebAssembly);
    WebAssembly.instantiateStreaming = async (...args) => {
      const made = await instantiate(...args);
      (window as unknown as Watched).wasmMemory = made.instance.exports.memory as WebAssembly.Memory;
      return made;
    };
  });
  await canvas.open(lienzo.url);
  const [times, marks] = [new Array<number>(), []] as [number[], { mb: number; nodes: number }[]];
  // Whole rounds, so that memory is always read on the same screen.
  for (let round = 1; times.length < 200; round++) {
    for (const question of QUESTIONS) {
      times.push(await askAndTime(canvas, question));
      // Time to read: the cards and charts end their animations.
      await canvas.page.waitForTimeout(400);
    }
    if (round % 2 === 0) marks.push(await pageMemory(canvas.page));
  }
  const p95 = percentile(times, 95);
  judge("Enter to painted cards", `p50 ${number(percentile(times, 50))} ms, p95 ${number(p95)} ms`, "150 ms", p95 <= 150);
  const sizes = marks.map(({ mb }) => mb);
  const isFlat = Math.max(...sizes) <= 1.1 * (sizes[0] ?? 0);
  judge(`The page's memory, at each third of ${times.length} turns`, `${sizes.map(number).join(", ")} MB`, "flat, within 10%", isFlat);
  report("  its DOM nodes", marks.map(({ nodes }) => number(nodes)).join(", "));
  await canvas.page.close();
}

export async function slider(browser: Browser, lienzo: Lienzo): Promise<void> {
  const person = new Person(lienzo.url);
  // 360 payments.
  const terms = { name: "Hipoteca", balance: "2000000", annualRatePct: "10.5", payment: "18294.79" };
  await person.editBooks({ addLoan: { context: "personal", terms: { ...terms, prepaymentFeePct: "0", vatPct: "0" } } });
  await person.ask("Tengo 20 mil extra, ¿qué deuda me conviene abonar?");
  const canvas = new CanvasPage(await newPage(browser));
  await canvas.open(lienzo.url);
  const card = canvas.card("prepayment_simulator");
  await card.chart.waitFor();
  let requests = 0;
  // An open page asks what has changed every two seconds, whatever the person does.
  canvas.page.on("request", (request) => (requests += Number(!request.url().endsWith("/api/stamp"))));
  const moves = await card.root.evaluate(async (root) => {
    const input = root.querySelector("input");
    const moves = [];
    for (let step = 1; input && step <= 200; step++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      input.value = String(step * 2_500);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      // By the next task the page has run its effects and painted.
      await new Promise((resume) => setTimeout(resume));
      moves.push({ ms: performance.now() - start, says: root.querySelector("[role=status]")?.textContent });
    }
    return moves;
  });
  assert.equal(new Set(moves.map(({ says }) => says)).size, 200, "each move must show its own result");
  const times = moves.map(({ ms }) => ms);
  const p95 = percentile(times, 95);
  const figures = `p50 ${number(percentile(times, 50))} ms, p95 ${number(p95)} ms, ${requests} requests`;
  judge("A slider's move, 30-year loan", figures, "16 ms, no request", p95 <= 16 && !requests);
  await canvas.page.close();
}
