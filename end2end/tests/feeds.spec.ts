import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ImportPage } from "../pages/import.ts";
import { expectAccessible } from "../support/accessibility.ts";
import { expect, test } from "../support/test.ts";

test("a bank is connected on its page, where its words stay text", async ({ books, page, lienzo }) => {
  const transactions = [{ id: "1", posted: Date.UTC(2026, 11, 10) / 1000, description: "OXXO", amount: "-10.00" }];
  const accounts = [{ org: { name: "Norte" }, id: "a", name: "Checking", currency: "MXN", transactions }];
  const bank = createServer((request, response) => {
    const access = `http://user:s3cret@${String(request.headers.host)}/simplefin`;
    response.end(request.method === "POST" ? access : JSON.stringify({ accounts, errors: ["<b>Sur</b> is down"] }));
  }).listen(0, "127.0.0.1");
  await once(bank, "listening");
  await books.open("/banks");
  const token = btoa(`http://127.0.0.1:${String((bank.address() as AddressInfo).port)}/claim`);
  await page.getByLabel("Token de configuración").fill(token);
  await books.press("Conectar");
  await expect(page.getByRole("main")).toContainText("Va a la cuenta Norte Checking");
  await expect(page.getByRole("main")).toContainText("<b>Sur</b> is down");
  await expectAccessible(page);
  expect((await page.content()) + lienzo.log).not.toContain("s3cret");

  await books.press("Desconectar");
  await books.press("Sí, desconectar");
  await expect(page.getByRole("main")).not.toContainText("Norte Checking");
  bank.close();
  await books.open("/transactions");
  await expect(books.transactions).toContainText(["OXXO"]);
});

test.describe("with an inbox folder", () => {
  const folder = join(tmpdir(), `lienzo-inbox-${String(process.pid)}`);
  test.use({ settings: { LIENZO_INBOX_DIR: folder } });
  test.beforeAll(() => mkdir(folder));
  test.afterAll(() => rm(folder, { recursive: true }));

  test("a file of no known account waits on the import page until it is imported", async ({ canvas, lienzo, page }) => {
    await writeFile(join(folder, "nu.csv"), "Fecha,Concepto,Monto\n2026-11-20,OXXO,-86\n");
    expect(await lienzo.run("sync")).toContain("nu.csv espera en la página Importar");
    const importing = new ImportPage(canvas);
    await importing.open();
    await page.getByRole("button", { name: "Revisar" }).click();
    await importing.importButton.click();
    await expect(importing.done).toBeVisible();
    await expect(page.getByText("Esperan en la carpeta de entrada")).toBeHidden();
  });
});
