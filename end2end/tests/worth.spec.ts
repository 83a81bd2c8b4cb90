import { expectAccessible } from "../support/accessibility.ts";
import { expect, test } from "../support/test.ts";

test("balances, an asset and a card's terms are typed, and then answered", async ({ canvas, books, lienzo, page }) => {
  await lienzo.importStatement("Fecha,Concepto,Monto\n2026-11-20,HEB,-50\n2026-12-15,OXXO,-100\n");
  await books.open("/accounts");
  await books.press("Indicar saldo : Débito");
  await books.save({ Saldo: "1,000", "Esa cifra": "Antes de los movimientos de ese día" });
  await expect(books.record("Débito")).toContainText("$900.00");
  await books.press("Agregar bien");
  await books.save({ Nombre: "Auto", Tipo: "Vehículo", Valor: "120,000" });
  await books.press("Agregar cuenta");
  await books.save({ Nombre: "Oro", Tipo: "Tarjeta de crédito", Saldo: "400" });
  await books.record("Oro").getByRole("button", { name: "Límite y fechas" }).click();
  await books.save({ "Límite de": "20,000", "Último corte": "2026-12-05", "Fecha límite": "2026-12-25", "Pago mínimo": "90" });

  await canvas.open(lienzo.url);
  await canvas.ask("¿Cuál es mi patrimonio?");
  await expect(page.getByRole("main")).toContainText("Tu patrimonio neto es de $120,500.00");
  await expectAccessible(page);
  await canvas.ask("¿Cuánto crédito disponible tengo?");
  await expect(page.getByRole("main")).toContainText("tienes $19,600.00 disponibles");
});
