import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { CanvasPage, QUESTIONS } from "../pages/canvas.ts";
import { GalleryPage } from "../pages/gallery.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { setting } from "../support/lienzo.ts";
import { serveFolder } from "../support/static-site.ts";
import { expect, test } from "../support/test.ts";

const THEME = ":root { --surface: rgb(255, 250, 240); --chart-1: rgb(1, 2, 3); }";

async function expectThemed(page: Page): Promise<void> {
  const flow = new GalleryPage(page).card("cash_flow_card");
  await expect(flow.root).toHaveCSS("background-color", "rgb(255, 250, 240)");
  await expect(flow.chart.locator('path[fill="rgb(1, 2, 3)"]').first()).toBeAttached();
}

test("every card is shown in every state, at every width", async ({ page, lienzo }) => {
  const gallery = new GalleryPage(page);
  await new CanvasPage(page).open(`${lienzo.url}/gallery`);
  // The examples are fetched once the page has started, and appear all at once.
  await expect(gallery.specimens.first()).toBeVisible();
  const count = await gallery.specimens.count();
  expect(count).toBeGreaterThanOrEqual(18);
  await gallery.specimens.first().getByText("Plan").click();
  await gallery.specimens.first().getByText("Props").click();
  await expect(gallery.specimens.first().locator("pre")).toContainText(['"tool": "get_expenses"', '"value"']);
  await expectAccessible(page);

  for (const [state, sign] of Object.entries({
    Cargando: ".skeleton",
    Error: "button:text('Reintentar')",
    Vacío: ".empty-state .button",
  })) {
    await gallery.show(state);
    await expect(gallery.specimens.locator(sign)).toHaveCount(count);
  }

  await gallery.show("Extremo");
  await expect(gallery.card("kpi_card").root).toContainText("<img src=x");
  await expectAccessible(page);
  for (const width of ["Escritorio", "Tableta", "Teléfono"]) {
    await gallery.show(width);
    await expectNothingSpills(page);
  }
  expect(await gallery.card("line_chart").width()).toBeLessThan(360);

  await gallery.show("Tokens");
  await expect(page.getByText("--chart-12")).toBeVisible();
});

test("the loan's screens and a preview's states are shown, and the choices outlast a reload", async ({ canvas, page, lienzo }) => {
  const gallery = new GalleryPage(page);
  await canvas.open(`${lienzo.url}/gallery`);
  for (const choice of ["Extremo", "Teléfono", "Pasos"]) await gallery.show(choice);
  await canvas.reload();
  await expect(page.locator(".gallery")).toHaveAttribute("data-width", "phone");
  for (const step of [1, 2, 3, 4, 5, 6]) await expect(page.locator(`.loan[data-step="${step}"]`).first()).toBeVisible();
  await expect(page.locator(".change-state .badge")).toHaveText(["Por confirmar", "Caducó", "Ya no aplica", "Aplicado", "Deshecho", "Por confirmar"]);
  await expectNothingSpills(page);
  await expectAccessible(page);
  await gallery.show("Tarjetas");
  await expect(canvas.button("Extremo")).toHaveAttribute("aria-pressed", "true");
});

test("the composer accepts the plan shown beside each card", async ({ page, lienzo }) => {
  await new CanvasPage(page).open(`${lienzo.url}/gallery`);
  // A change's card names a change, and the demo starts with none.
  const specimens = new GalleryPage(page).specimens.filter({ hasNotText: "change_preview" });
  await expect.poll(() => specimens.count()).toBeGreaterThan(20);
  for (const specimen of await specimens.all()) {
    const plan = await specimen.locator("pre").first().textContent();
    const reply = await page.request.post(`${lienzo.url}/api/try_plan`, { data: { plan } });
    expect(await reply.text(), plan ?? "").not.toContain('"Err"');
    expect(await reply.text()).toContain("dataProvenance");
  }
});

test("the playground shows a plan's screen, or every reason to refuse it", async ({ page, lienzo }) => {
  const gallery = new GalleryPage(page);
  await new CanvasPage(page).open(`${lienzo.url}/gallery`);
  await gallery.show("Laboratorio");
  await expect(page.locator(".narrative")).toContainText(/gastaste \$[\d,.]+/);
  await expect(gallery.card("donut_chart").chart).toBeVisible();

  await gallery.tryPlan(
    JSON.stringify({ narrative: "Tienes $5,000.", components: [{ id: "a", type: "hologram" }] }),
  );
  await expect(page.getByRole("alert")).toContainText("narrative");
  await expect(page.getByRole("alert")).toContainText(/components\[0\]\.type.*kpi_card/);
  await expectAccessible(page);

  await gallery.tryPlan("{ not JSON");
  await expect(page.getByRole("alert")).toContainText("line 1");
  expect((await lienzo.currentDashboard()).components).toEqual([]);
});

test("a theme.css restyles the app, the gallery and the charts with no restart", async ({
  canvas,
  page,
  lienzo,
}) => {
  await canvas.ask(QUESTIONS.overview);
  await writeFile(join(lienzo.dataDir, "theme.css"), THEME);
  await canvas.reload();
  await expectThemed(page);
  await page.getByRole("link", { name: "Ajustes" }).click();
  await page.getByRole("link", { name: "Galería" }).click();
  await expect(page.getByRole("heading", { name: "Galería" })).toBeVisible();
  await expectThemed(page);
});

test("the static gallery needs only its files, and takes a theme.css", async ({ page }) => {
  const site = await serveFolder(setting("LIENZO_GALLERY_DIR"), { "theme.css": THEME });
  try {
    const gallery = new GalleryPage(page);
    await page.goto(site.url);
    await expectThemed(page);

    await gallery.show("Pantallas");
    const questions = page.getByRole("group", { name: "Preguntas de la demo" }).getByRole("button");
    await expect(questions).toHaveText(Object.values(QUESTIONS));
    await questions.nth(1).click();
    const simulator = gallery.card("scenario_simulator");
    await simulator.root.getByRole("slider").press("End");
    await expect(simulator.root).toContainText("Llegarías a tiempo");

    await gallery.show("Laboratorio");
    await expect(page.getByText("El laboratorio necesita el servidor")).toBeVisible();
    await page.getByRole("button", { name: /switch to English/ }).click();
    await expect(page.getByRole("heading", { name: "Gallery" })).toBeVisible();
  } finally {
    site.close();
  }
});
