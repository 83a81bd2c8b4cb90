import { readFile } from "node:fs/promises";
import { BooksPage } from "../pages/books.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { PHONE, expect, test } from "../support/test.ts";

const WHICH_DEBT = "Tengo 20 mil extra, ¿qué deuda me conviene abonar?";

test("while a slider moves, its curves are where the chart draws them at rest", async ({ canvas }) => {
  await canvas.ask(WHICH_DEBT);
  const card = canvas.card("prepayment_simulator");
  await expect(card.chart.locator("path[stroke-width='2']")).toHaveCount(2);
  const [before, moving, atRest] = await card.root.evaluate(async (root) => {
    const curve = () => root.querySelectorAll(".chart path[stroke-width='2']")[1]?.getAttribute("d") ?? "";
    const changed = async (from: string) => {
      while (curve() === from) await new Promise(requestAnimationFrame);
      return curve();
    };
    const [first, slider] = [curve(), root.querySelector<HTMLInputElement>("input[type=range]")];
    if (slider) slider.value = "5000";
    slider?.dispatchEvent(new Event("input", { bubbles: true }));
    const second = await changed(first);
    return [first, second, await changed(second)].map((path) => path.split(/[ML ]/).filter(Boolean).map(Number));
  });
  const apart = (one: number[] = []) => Math.max(...one.map((pixel, at) => Math.abs(pixel - (atRest?.[at] ?? NaN))));
  expect(moving).toHaveLength(atRest?.length ?? 0);
  expect(apart(moving)).toBeLessThan(0.5);
  expect(apart(before)).toBeGreaterThan(2);
});

test("the simulator recomputes with no request, and the server agrees once it settles", async ({
  canvas,
  page,
}) => {
  await canvas.ask(WHICH_DEBT);
  const card = canvas.card("prepayment_simulator");
  const why = card.root.getByRole("status");
  const slider = card.root.getByRole("slider", { name: "Abono" });
  await expect(card.headline).toHaveText("$20,000.00");
  await expect(card.chart).toBeVisible();
  await expectAccessible(page);
  const before = await why.innerText();

  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await slider.hover();
  await page.mouse.down();
  await slider.hover({ position: { x: 40, y: 14 } });
  await expect(why).not.toHaveText(before);
  expect(requests.filter((url) => !url.endsWith("/api/stamp"))).toEqual([]);
  const moved = await why.innerText();
  await canvas.editing(() => page.mouse.up());
  await expect(canvas.narrative).toHaveText(moved);

  const lowerPayment = card.root.getByRole("button", { name: "Menor pago" });
  await canvas.editing(() => lowerPayment.click());
  await canvas.editing(() => card.root.getByRole("slider", { name: /^Alza/ }).fill("2"));
  await canvas.reload();
  await expect(lowerPayment).toHaveAttribute("aria-pressed", "true");
  await expect(card.root).toContainText("Pago mensual");
  await expect(card.root.getByRole("slider", { name: /^Alza/ })).toHaveValue("2");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a debt is entered, corrected, tabled, downloaded and deleted", async ({ canvas, page, lienzo }) => {
    const books = new BooksPage(page, lienzo.url);
    await books.open("/debts");
    await books.press("Agregar deuda");
    await books.fill({ Nombre: "Moto", Saldo: "60,000", "Pago mensual": "500", "Tasa anual": "-3" });
    await books.press("Guardar");
    await expect(books.refusal).toContainText("entre 0 y");
    await books.save({ "Tasa anual": "14%" });
    await expect(books.record("Moto")).toContainText("no cubre los intereses");
    await books.edit("Moto");
    await books.save({ "Pago mensual": "3500" });
    await expect(books.record("Moto")).toContainText("termina en agosto de 2028");

    await canvas.open(lienzo.url);
    await canvas.ask("Tabla de amortización de la moto");
    const table = canvas.card("amortization_schedule");
    await expect(table.headline).toHaveText("$7,336.48");
    await expectNothingSpills(page);
    const [download] = await Promise.all([page.waitForEvent("download"), table.choose("Descargar CSV")]);
    const lines = (await readFile(await download.path(), "utf8")).trim().split("\n");
    expect([lines.length, lines[1]]).toEqual([21, "1,2027-01,3500.00,700.00,0.00,2800.00,57200.00"]);
    await canvas.ask(WHICH_DEBT);
    await expect(canvas.card("prepayment_simulator").root).toContainText("$4,151.74");
    await expectNothingSpills(page);

    await books.open("/debts");
    await books.edit("Moto");
    await books.delete();
    await expect(books.record("Moto")).toHaveCount(0);
  });
});
