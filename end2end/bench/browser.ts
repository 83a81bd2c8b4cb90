// What a person sees, in Chromium on loopback.
import { strict as assert } from "node:assert";
import { type Browser, type Page, chromium } from "@playwright/test";
import { CanvasPage } from "../pages/canvas.ts";
import config from "../playwright.config.ts";
import type { Lienzo } from "../support/lienzo.ts";
import { type Beside, both, compare, summed } from "./beside.ts";
import { judge, number, percentile, report } from "./measure.ts";
import { Person } from "./person.ts";
import { QUESTIONS } from "./questions.ts";

const BUNDLE_KB = 1100;
const ROUNDS = 6;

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

/** The canvas, with its wasm's memory within reach. */
async function opened(browser: Browser, lienzo: Lienzo): Promise<CanvasPage> {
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
  return canvas;
}

function comparePercentiles(what: string, turns: Beside<number[]>[], wanted: number): void {
  const at = (percent: number) => summed(turns, (all) => percentile(all.flat(), percent));
  compare(what, `p50 ${number(at(50).now)} ms, p95 ${number(at(95).now)} ms`, at(95), wanted);
}

export async function turns(browser: Browser, served: Beside<Lienzo>): Promise<void> {
  const canvases = await both(served, (lienzo) => opened(browser, lienzo));
  const askEach = async (canvas: CanvasPage) => {
    const times = [];
    for (const question of QUESTIONS) {
      times.push(await askAndTime(canvas, question));
      // Time to read: the cards and charts end their animations.
      await canvas.page.waitForTimeout(400);
    }
    return times;
  };
  const [rounds, marks] = [[], []] as [Beside<number[]>[], { mb: number; nodes: number }[]];
  // Whole rounds, so that memory is always read on the same screen.
  for (let round = 1; round <= ROUNDS; round++) {
    rounds.push(await both(canvases, askEach));
    if (round % 2 === 0) marks.push(await pageMemory(canvases.now.page));
  }
  comparePercentiles("Enter to painted cards", rounds, 1.5);
  const sizes = marks.map(({ mb }) => mb);
  const [isFlat, count] = [Math.max(...sizes) <= 1.1 * (sizes[0] ?? 0), ROUNDS * QUESTIONS.length];
  judge(`The page's memory, at each third of ${count} turns`, `${sizes.map(number).join(", ")} MB`, "flat, within 10%", isFlat);
  report("  its DOM nodes", marks.map(({ nodes }) => number(nodes)).join(", "));
  await both(canvases, (canvas) => canvas.page.close());
}

/** The time of each of 100 moves. */
async function slide(canvas: CanvasPage): Promise<number[]> {
  const moves = await canvas.card("prepayment_simulator").root.evaluate(async (root) => {
    const input = root.querySelector<HTMLInputElement>("input[type=range]");
    const moves = [];
    for (let step = 1; input && step <= 100; step++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      input.value = String(step * 5_000);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      // By the next task the page has run its effects and painted.
      await new Promise((resume) => setTimeout(resume));
      const ms = performance.now() - start;
      moves.push({ ms, says: root.querySelector("[role=status]")?.textContent, curve: root.querySelector(".chart")?.innerHTML });
    }
    return moves;
  });
  assert.equal(new Set(moves.map(({ says }) => says)).size, 100, "each move must show its own result");
  assert.equal(new Set(moves.map(({ curve }) => curve)).size, 100, "each move must draw its own curve");
  return moves.map(({ ms }) => ms);
}

export async function slider(browser: Browser, served: Beside<Lienzo>): Promise<void> {
  const canvases = await both(served, async (lienzo) => {
    const person = new Person(lienzo.url);
    // 360 payments.
    const terms = { name: "Hipoteca", balance: "2000000", annualRatePct: "10.5", payment: "18294.79" };
    await person.editBooks({ addLoan: { context: "personal", terms: { ...terms, prepaymentFeePct: "0", vatPct: "0" } } });
    await person.ask("Tengo 20 mil extra, ¿qué deuda me conviene abonar?");
    const canvas = await opened(browser, lienzo);
    await canvas.card("prepayment_simulator").chart.waitFor();
    return canvas;
  });
  let requests = 0;
  // An open page asks what has changed every two seconds, whatever the person does.
  canvases.now.page.on("request", (request) => (requests += Number(!request.url().endsWith("/api/stamp"))));
  const rounds = [];
  for (let round = 1; round <= ROUNDS; round++) rounds.push(await both(canvases, slide));
  comparePercentiles("A slider's move, 30-year loan", rounds, 2);
  judge("  its requests", String(requests), "none", !requests);
  await both(canvases, (canvas) => canvas.page.close());
}
