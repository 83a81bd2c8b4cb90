import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { PHONE, expect, test } from "../support/test.ts";

const PAYDAYS = "08-14 08-31 09-15 09-30 10-15 10-30 11-13 11-30 12-15".split(" ");
const MONTHS = { "08": "agosto", "09": "septiembre", "10": "octubre", "11": "noviembre", "12": "diciembre" };

/** Pay, a rent whose concept changes, Netflix going up, and one purchase that was charged twice. */
function statement(): string {
  const rows = PAYDAYS.map((day) => `2026-${day},PAGO DE NOMINA ACME,9000`);
  for (const [month, name] of Object.entries(MONTHS)) {
    rows.push(
      `2026-${month}-07,NETFLIX,${month === "12" ? "-249" : "-219"}`,
      `2026-${month}-10,SORIANA,-${month}31`,
      `2026-${month}-12,TAQUERIA EL GUERO,-2${month}`,
    );
    if (month !== "12") rows.push(`2026-${month}-20,SPEI ENVIADO A LAURA PEÑA RIOS CONCEPTO depa ${name},-7000`);
  }
  rows.push("2026-12-04,LIVERPOOL,-1299", "2026-12-05,LIVERPOOL,-1299");
  let balance = 5000;
  const withBalance = rows.sort().map((row) => `${row},${String((balance += Number(row.split(",")[2])))}`);
  return ["Fecha,Concepto,Monto,Saldo", ...withBalance, ""].join("\n");
}

test("own books open on the briefing, whose items open into their rows and can be dismissed", async ({
  canvas,
  lienzo,
  page,
}) => {
  await lienzo.importStatement(statement());
  await canvas.open(lienzo.url);
  const items = canvas.card("briefing").root.getByRole("listitem");
  await expect(items).toContainText(["Liverpool", "Netflix"]);
  await expectAccessible(page);

  await items.first().getByRole("button", { name: "$2,598.00" }).click();
  await expect(canvas.dialog.getByRole("row").filter({ hasText: "Liverpool" })).toHaveCount(2);
  await page.keyboard.press("Escape");
  await items.first().getByRole("button", { name: "Descartar" }).click();
  await expect(items).toHaveCount(1);
  await canvas.reload();
  await expect(items).toContainText(["Netflix"]);
  expect(await lienzo.run("brief")).not.toContain("Liverpool");
});

test("a prepayment can be typed", async ({ canvas }) => {
  await canvas.ask("Tengo 20 mil extra, ¿qué deuda me conviene abonar?");
  const card = canvas.card("prepayment_simulator");
  const typed = card.root.getByRole("spinbutton", { name: "O escribe el monto" });
  await typed.fill("12345.67");
  await expect(card.headline).toHaveText("$12,345.67");
  await canvas.editing(() => typed.press("Enter"));
  await canvas.reload();
  await expect(card.headline).toHaveText("$12,345.67");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a bill is added, corrected and dismissed, and the calendar follows", async ({ books, canvas, lienzo, page }) => {
    await lienzo.importStatement(statement());
    await canvas.open(lienzo.url);
    const calendar = canvas.card("bills_calendar");
    await expect(calendar.headline).toHaveText("$7,000.00");
    await expectNothingSpills(page);

    await books.open("/bills");
    await books.press("Agregar pago");
    await books.save({ Nombre: "Predial", Monto: "1,200", "Próxima fecha": "2026-12-22", "Se repite": "Una sola vez" });
    await books.edit("Laura");
    await books.save({ Monto: "7,500" });
    await books.edit("Netflix");
    await books.save({ Descartar: true });
    await expectNothingSpills(page);
    await expectAccessible(page);

    await canvas.open(lienzo.url);
    await canvas.ask("¿Qué pagos vienen en los próximos 30 días?");
    await expect(calendar.headline).toHaveText("$8,700.00");
  });
});

test.describe("with a webhook", () => {
  const [port, received] = [20_000 + (process.pid % 10_000), [] as string[]];
  const webhook = createServer((request, response) => {
    void text(request).then((body) => {
      received.push(body);
      response.end();
    });
  });
  test.use({ settings: { LIENZO_NOTIFY_URL: `http://127.0.0.1:${String(port)}/topic` } });
  test.afterAll(() => webhook.close());

  test("a watch fires, its failed delivery is shown, and it then arrives once", async ({ books, canvas, lienzo, page }) => {
    await lienzo.importStatement(statement());
    await canvas.open(lienzo.url);
    await canvas.ask("Avísame si gasto más de mil en el súper este mes");
    const watches = canvas.card("watch_list").root;
    await expect(watches).toContainText("$1,231.00, más de tu límite de $1,000.00");

    const delivery = page.locator(".deliveries li").filter({ hasText: "más de tu límite" });
    await expect(async () => {
      await books.open("/alerts");
      expect(await delivery.allInnerTexts()).toEqual([expect.stringContaining("falló, se reintentará")]);
    }).toPass({ timeout: 30_000 });
    await expectAccessible(page);
    await once(webhook.listen(port, "127.0.0.1"), "listening");
    await lienzo.run("brief", "--send");
    await lienzo.run("brief", "--send");
    await books.open("/alerts");
    await expect(delivery).not.toContainText("falló");
    expect(received.filter((body) => body.includes("Súper"))).toHaveLength(1);
    expect(received.join()).not.toMatch(/\d/);

    await canvas.open(lienzo.url);
    await watches.getByRole("button", { name: "Pausar" }).click();
    await expect(watches).toContainText("En pausa");
    await watches.getByRole("button", { name: "Eliminar" }).click();
    await expect(watches.getByRole("listitem")).toHaveCount(0);
  });
});
