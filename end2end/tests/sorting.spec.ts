import { expectAccessible } from "../support/accessibility.ts";
import { expect, loseReply, test } from "../support/test.ts";

const STATEMENT = `Fecha,Concepto,Monto
2026-12-01,SPEI ENVIADO HSBC / 0011223344 021 0112260lo que platicamos LUIS EJEMPLO SOTO,-3000.00
2026-12-02,DOÑA LUPE,-80.00
2026-12-03,DOÑA LUPE,-95.00
2026-12-04,ZETA NORTE,-42.50
2026-12-05,UBER TRIP,-60.00
2026-12-06,UBER EATS,-210.00
`;

test.beforeEach(({ lienzo }) => lienzo.importStatement(STATEMENT));

test("the queue is sorted from the keyboard, the most money first", async ({ books, page }) => {
  await books.open("/transactions?review=1");
  const groups = page.locator(".queue li");
  await expect(groups).toContainText([/Luis Ejemplo Soto.*lo que platicamos/, /Doña Lupe/, /Zeta Norte/]);
  await expectAccessible(page);
  const choose = async (start: string) => {
    const saved = page.waitForResponse("**/api/write_books");
    await page.keyboard.type(start);
    await page.keyboard.press("Enter");
    await saved;
  };
  await groups.first().getByRole("combobox").focus();
  await page.keyboard.press("Tab");
  await expect(groups.nth(1).getByRole("combobox")).toBeFocused();
  await groups.first().getByRole("combobox").focus();
  await choose("Vivi");
  // Ctrl+Z takes back the latest choice, even one that the server has yet to answer.
  let answer = (): void => undefined;
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.route("**/api/write_books", (route) => answered.then(() => route.continue()), { times: 1 });
  await page.keyboard.type("Masc");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Control+z");
  answer();
  await expect(groups.nth(1).getByRole("combobox")).toBeFocused();
  await choose("Alim");
  await choose("Salud");
  await expect(page.getByText("No hay nada por clasificar.")).toBeVisible();
  await books.press("Todos");
  await expect(books.transactions).toContainText(["Salud", "Alimentación", "Alimentación", "Vivienda"]);
});

test("a selection is tagged, found again by Back and reload, and undone as one", async ({ books, page }) => {
  await books.open("/transactions");
  await books.fill({ Buscar: "dona" }, books.filters);
  await expect(books.transactions).toHaveCount(2);
  await page.getByLabel("Elegir todos los de esta página").check();
  await books.press("Editar la selección");
  await books.save({ Categoría: "Viajes", "Agregar etiquetas": "boda" });
  await expect(books.transactions).toContainText([/#boda.*Viajes/, /#boda.*Viajes/]);

  await books.press("Quitar filtros");
  await expect(books.transactions).toHaveCount(6);
  await page.goBack();
  await expect(books.transactions).toHaveCount(2);
  await books.open(new URL(page.url()).pathname + new URL(page.url()).search);
  await expect(books.filters.getByLabel("Buscar")).toHaveValue("dona");
  await page.getByRole("button", { name: "Deshacer la última edición" }).click();
  await expect(books.transactions).toContainText(["Sin categoría", "Sin categoría"]);
  await books.goTo("Ajustes", "Historial");
  await expect(page.getByRole("main")).toContainText("Categoría: Sin categoría → Viajes (2)");
});

test("a rule counts its matches as it is typed, and a second one does not replace it", async ({ books }) => {
  await books.open("/categories");
  await books.press("Agregar regla");
  await books.fill({ "Si la descripción": "uber", Categoría: "Viajes" });
  await expect(books.dialog).toContainText("Coincide con 1 movimiento: Uber.");
  await expectAccessible(books.page);
  await books.save({ Aplicarla: true });
  await books.press("Agregar regla");
  await books.fill({ "Si la descripción": "UBER", Categoría: "Mascotas" });
  await books.press("Guardar");
  await expect(books.refusal).toContainText("La regla 1 ya tiene");
  await books.open("/transactions?text=uber");
  await expect(books.transactions).toContainText(["Alimentación", "Viajes"]);
});

test("two payees are merged under one name", async ({ books }) => {
  await books.open("/transactions?payees=1");
  await books.edit("Zeta Norte");
  await books.save({ Nombre: "dona lupe" });
  await expect(books.record("Doña Lupe")).toContainText([/Doña Lupe.*3 movimientos/]);
});

test("saving again after a lost reply adds the transaction once", async ({ books, page, expectedErrors }) => {
  expectedErrors.push(/write_books/);
  await books.open("/transactions");
  await books.press("Agregar movimiento");
  await books.fill({ Monto: "85", Comercio: "Tacos" });
  await loseReply(page, "write_books", 2);
  await books.press("Guardar");
  await expect(books.refusal).toContainText("No se pudo confirmar si el cambio se aplicó");
  await books.save();
  await books.open("/transactions?text=tacos");
  await expect(books.transactions).toHaveCount(1);
});
