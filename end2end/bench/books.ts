// Seeded books of any size over ten years: a household and its shop, with three accounts and 300 merchants.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Lienzo } from "../support/lienzo.ts";

export const SIZES = [10_000, 100_000, 1_000_000];

const ACCOUNTS = {
  Débito: ["--type", "checking"],
  Tarjeta: ["--type", "credit_card"],
  Negocio: ["--type", "checking", "--context", "business"],
};
type Account = keyof typeof ACCOUNTS;

export interface Row {
  account: Account;
  date: string;
  payee: string;
  description: string;
  cents: number;
  /** For the peer, which cannot tell it from the description. */
  category: string;
}

const DAY_MS = 86_400_000;
const LAST_DAY = Date.UTC(2026, 11, 15);
const DAYS = 3_652;

/** Day of the month, account, payee, pesos and category. */
const MONTHLY: [number, Account, string, number, string][] = [
  [1, "Débito", "RENTA DEPARTAMENTO", -9_500, "housing"],
  [3, "Débito", "TELMEX", -649, "utilities"],
  [5, "Tarjeta", "NETFLIX", -249, "subscriptions"],
  [9, "Tarjeta", "SPOTIFY", -129, "subscriptions"],
  [11, "Tarjeta", "SMART FIT", -599, "health"],
  [15, "Débito", "PAGO DE NOMINA", 21_000, "salary"],
  [28, "Débito", "PAGO DE NOMINA", 21_000, "salary"],
  [2, "Negocio", "RENTA LOCAL", -14_000, "housing"],
];

const CHAINS = {
  groceries: ["OXXO", "SORIANA", "WALMART", "CHEDRAUI", "COSTCO", "HEB"],
  transport: ["UBER TRIP", "DIDI", "PEMEX"],
  food: ["STARBUCKS", "MCDONALDS", "TOKS", "RAPPI"],
  shopping: ["AMAZON", "LIVERPOOL", "MERCADO LIBRE"],
  entertainment: ["CINEPOLIS", "STEAM"],
};
const SHOPS = {
  food: ["TAQUERIA", "RESTAURANTE", "PANADERIA"],
  health: ["FARMACIA"],
  groceries: ["ABARROTES", "CARNICERIA"],
  shopping: ["ZAPATERIA", "LIBRERIA"],
  pets: ["VETERINARIA"],
  uncategorized: ["COMERCIAL"],
};
const NAMES = `AURORA BRISA CASTILLO DELICIAS ESPERANZA FORTUNA GIRASOL HORIZONTE IMPERIO JACARANDA LUCERO MIRADOR
  NOPAL OLIVO PARAISO QUETZAL ROBLE SAUCE TESORO UNION VERGEL YUNQUE ZAFIRO ALAMEDA BUGAMBILIA CEDRO DORADO ENCINO`;

const listed = (payees: Record<string, string[]>) =>
  Object.entries(payees).flatMap(([category, names]) => names.map((payee) => ({ payee, category })));

/** The most visited first. */
const MERCHANTS = [
  ...listed(CHAINS),
  ...NAMES.split(/\s+/).flatMap((name) => listed(SHOPS).map((shop) => ({ ...shop, payee: `${shop.payee} ${name}` }))),
];

/** Park and Miller's generator: numbers from 0 up to 1, the same on every run. */
function seeded(): () => number {
  let state = 20_261_215;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Exactly `count` rows, oldest first. */
export function generate(count: number): Row[] {
  const random = seeded();
  const days = Array.from({ length: DAYS }, (_, at) => new Date(LAST_DAY - (DAYS - 1 - at) * DAY_MS));
  const fixed = (day: Date) => MONTHLY.filter(([due]) => due === day.getUTCDate());
  const varied = count - days.flatMap(fixed).length;
  const rows: Row[] = [];
  days.forEach((day, at) => {
    const date = day.toISOString().slice(0, 10);
    const add = (account: Account, payee: string, cents: number, category: string) => {
      const reference = String(Math.floor(random() * 1e7)).padStart(7, "0");
      rows.push({ account, date, payee, description: `${payee} REF ${reference}`, cents, category });
    };
    for (const [, account, payee, pesos, category] of fixed(day)) add(account, payee, pesos * 100, category);
    const today = Math.floor((varied * (at + 1)) / DAYS) - Math.floor((varied * at) / DAYS);
    for (let made = 0; made < today; made++) {
      const [where, cents] = [random(), 2_000 + Math.floor(random() ** 2 * 90_000)];
      const merchant = MERCHANTS[Math.floor(random() ** 3 * MERCHANTS.length)];
      if (where < 0.15 || !merchant) add("Negocio", "DEPOSITO VENTAS CLIP", cents * 6, "sales");
      else add(where < 0.3 ? "Negocio" : where < 0.65 ? "Débito" : "Tarjeta", merchant.payee, -cents, merchant.category);
    }
  });
  return rows;
}

/** As a bank would export them, with a running balance. */
export function statement(rows: Row[]): string {
  const pesos = (cents: number) => (cents / 100).toFixed(2);
  let balance = 5_000_000;
  const line = ({ date, description, cents }: Row) =>
    `${date},${description},${cents < 0 ? `${pesos(-cents)},` : `,${pesos(cents)}`},${pesos((balance += cents))}\n`;
  return `Fecha,Concepto,Cargo,Abono,Saldo\n${rows.map(line).join("")}`;
}

/** Imports each account's rows as one statement. */
export async function fill(lienzo: Lienzo, rows: Row[]): Promise<void> {
  for (const [account, flags] of Object.entries(ACCOUNTS)) {
    const file = join(lienzo.dataDir, "statement.csv");
    await writeFile(file, statement(rows.filter((row) => row.account === account)));
    await lienzo.run("import", file, "--account", account, ...flags);
  }
}

/** What was spent from one day to another, in cents. */
export function spent(rows: Row[], from: string, to: string): number {
  return rows.reduce((sum, { date, cents }) => (cents < 0 && date >= from && date <= to ? sum - cents : sum), 0);
}
