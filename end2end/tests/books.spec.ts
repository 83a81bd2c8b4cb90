import type { Route } from "@playwright/test";
import { BooksPage } from "../pages/books.ts";
import { expectAccessible, expectNothingSpills } from "../support/accessibility.ts";
import { PHONE, expect, test } from "../support/test.ts";

const STATEMENT = `Fecha,Concepto,Monto
2026-12-01,COSTCO,-1000.00
2026-12-02,DOÑA LUPE,-80.00
2026-12-03,DOÑA LUPE,-95.00
2026-12-04,<b>OXXO</b>,-42.50
`;

test("a transaction is found, split to the cent, and deleted for good", async ({ books, lienzo }) => {
  await lienzo.importStatement(STATEMENT);
  await books.open("/transactions");
  await expect(books.record("OXXO")).toContainText("<b>OXXO</b>");
  await books.fill({ Buscar: "costco" }, books.filters);
  await expect(books.transactions).toHaveCount(1);

  await books.edit("Costco");
  await books.press("Dividir");
  await books.fillPart(1, { Parte: "700" });
  await books.fillPart(2, { Categoría: "Insumos", Ámbito: "Mi negocio", Parte: "299.99" });
  await expectAccessible(books.page);
  await books.press("Guardar");
  await expect(books.refusal).toContainText("Las partes suman $999.99");
  await books.fillPart(2, { Parte: "" });
  await books.save();
  await expect(books.transactions).toContainText([/Supermercado \+ Insumos.*-\$1,000\.00/]);

  await books.fill({ Ámbito: "Mi negocio" }, books.filters);
  await expect(books.transactions).toContainText([/Insumos.*-\$300\.00/]);
  await books.edit("Costco");
  await books.delete();
  await lienzo.importStatement(STATEMENT);
  await books.press("Quitar filtros");
  await expect(books.transactions).toHaveCount(3);
});

test("a cash expense opens an account, whose balance is asked for and then follows", async ({ books, lienzo }) => {
  await lienzo.importStatement(STATEMENT);
  const spend = async (amount: string) => {
    await books.goTo("Mi dinero", "Movimientos");
    await books.press("Agregar movimiento");
    await books.save({ Monto: amount, Comercio: "Tacos", Categoría: "Alimentación" });
    await books.goTo("Mi dinero", "Cuentas");
  };
  await books.open("/accounts");
  await spend("85.50");
  await books.press("Indicar saldo : Efectivo");
  await books.save({ Saldo: "1,200" });
  await spend("200");
  await expect(books.record("Efectivo")).toContainText("$1,000.00");

  await books.press("Agregar cuenta");
  await books.save({ Nombre: "Oro", Tipo: "Tarjeta de crédito", Moneda: "usd", Saldo: "30" });
  await expect(books.record("Oro")).toContainText("-US$30.00");
  await books.press("Ocultar montos");
  await expect(books.page.getByRole("main")).not.toContainText("$");
  await books.edit("Oro");
  await books.delete();
  await expect(books.record("Oro")).toHaveCount(0);
});

test("the review sorts a merchant into a new category, and keeps a rule", async ({ books, lienzo }) => {
  await lienzo.importStatement(STATEMENT);
  await books.open("/categories");
  await books.press("Agregar categoría");
  await books.save({ Nombre: "Fondas" });
  await books.goTo("Mi dinero", "Movimientos");
  await books.press("Por clasificar");
  await expect(books.record("Doña Lupe")).toContainText([/2 movimientos.*-\$175\.00/]);
  await books.edit("Doña Lupe");
  await books.save({ Categoría: "Fondas", "Crear una regla": true });
  await expect(books.page.getByText("No hay nada por clasificar.")).toBeVisible();

  await books.goTo("Ajustes", "Categorías");
  await books.edit("Gasto · 2 movimientos");
  await books.delete({ Pasar: "Alimentación" });
  await expect(books.record("Doña Lupe")).toContainText("Alimentación");
});

test("goals, budgets, rates and the profile are kept", async ({ books, page }) => {
  await books.open("/goals");
  await books.edit("Comprar un auto");
  await books.save({ "Ya ahorrado": "67,500" });
  await expect(books.record("Comprar un auto")).toContainText("75%");

  await books.goTo("Planear", "Presupuestos");
  await books.edit("Supermercado");
  await books.save({ Monto: "1" });
  await expect(books.record("Supermercado")).toContainText("Excedido por");

  await books.goTo("Ajustes", "Perfil");
  await books.press("Agregar tipo de cambio");
  await books.fill({ "MXN por unidad": "18.45" });
  await books.dialog.getByRole("button", { name: "Guardar" }).click();
  await expect(books.record("USD")).toContainText("18.45");
  await books.fill({ "Nombre de tu negocio": "Café Sur", Idioma: "English" }, page.getByRole("main"));
  await books.press("Guardar");
  await expect(page.getByLabel("Your business's name")).toHaveValue("Café Sur");
  // The new language loaded the page afresh, and stopping the server would cut its wasm short.
  await page.locator("body[data-ready]").waitFor();
});

test("the list turns its pages, and an edit made elsewhere is not overwritten", async ({ books, lienzo, context }) => {
  const other = new BooksPage(await context.newPage(), lienzo.url);
  for (const each of [other, books]) {
    await each.open("/transactions");
    await each.press("Más antiguos");
    await expect(each.page.getByText(/^51–100 de /)).toBeVisible();
    await each.transactions.first().locator(".opens").click();
  }
  await other.save({ Nota: "Primero" });
  await books.fill({ Nota: "Segundo" });
  await books.press("Guardar");
  await expect(books.refusal).toContainText("cambió mientras lo editabas");
  await books.press("Cancelar");
  await expect(books.transactions.first()).toContainText("Primero");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every page is accessible and fits", async ({ books, page }) => {
    for (const path of ["/transactions", "/transactions?payees=1", "/banks", "/accounts", "/budgets", "/goals", "/categories", "/profile"]) {
      await books.open(path);
      await expectNothingSpills(page);
      await expectAccessible(page);
    }
  });
});

test("a slow search says that it is loading, and keeps the rows meanwhile", async ({ books, page }) => {
  await books.open("/transactions");
  const loading = page.getByText("Cargando");
  await expect(loading).toBeHidden();
  const asked = new Promise<Route>((resolve) => void page.route("**/api/read_page", resolve, { times: 1 }));
  await books.fill({ Buscar: "netflix" }, books.filters);
  await expect(loading).toBeVisible();
  await expect(books.transactions).toHaveCount(50);
  await (await asked).continue();
  await expect(books.transactions.first()).toContainText("Netflix");
  await expect(loading).toBeHidden();
});
