// From an offline question to its resolved dashboard, over HTTP.
import type { Lienzo } from "../support/lienzo.ts";
import { judge, number, percentile, report, rowsOf, timed } from "./measure.ts";
import { Person } from "./person.ts";

/** Every kind of question that reads transactions, over short periods and long. They are asked in this order. */
export const QUESTIONS = [
  "hola, muéstrame mi dashboard",
  "¿Cuánto gasté este mes?",
  "¿Cuánto gasté en agosto?",
  "How much did I spend last year?",
  "¿Cuánto gasté en los últimos 15 días?",
  "¿Cuánto gasté en comida en junio?",
  "How much did I spend on transport this year?",
  "¿Cuánto gasté en Uber el mes pasado?",
  "¿Cuánto llevo gastado en Oxxo este año?",
  "¿Cuántas veces compré en Starbucks el año pasado?",
  "¿Cuánto dinero recibí en marzo?",
  "¿En qué se me ha ido más dinero este año?",
  "Where did my money go last month?",
  "¿En qué comercios gasté más este año?",
  "¿Cuál fue el pago más alto que hice en junio?",
  "Muéstrame mis últimos movimientos",
  "¿Qué día de la semana gasto más?",
  "¿Cuál fue mi gasto mensual promedio de marzo a agosto?",
  "¿Cómo ha evolucionado mi gasto en súper?",
  "Compara mayo contra junio",
  "Am I spending more than last month?",
  "¿Cómo va mi flujo de efectivo?",
  "What is my savings rate?",
  "¿Cuánto dinero tengo?",
  "¿Cómo va mi fondo de emergencia?",
  "How healthy are my finances?",
  "¿Qué pagos fijos tengo?",
  "¿Llegaré bien a fin de mes?",
  "¿Qué me recomiendas hacer?",
  "¿Cómo van mis presupuestos?",
  "Ahora quiero ver solamente mi negocio.",
  "¿Qué tal estuvieron las ventas de julio?",
  "¿En qué gasta más el negocio este año?",
  "¿Cuánto gasté en 2019 en lo personal?",
];

const ROUNDS = 10;
const TARGET_MS = new Map([
  [100_000, 25],
  [1_000_000, 100],
]);

export async function questions(lienzo: Lienzo, size: number): Promise<void> {
  const person = new Person(lienzo.url);
  const times = new Map(QUESTIONS.map((question) => [question, new Array<number>()]));
  for (const question of QUESTIONS) await person.ask(question);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [question, taken] of times) taken.push(await timed(() => person.ask(question)));
  }
  const all = [...times.values()].flat();
  const [p95, target] = [percentile(all, 95), TARGET_MS.get(size)];
  const what = `${QUESTIONS.length} questions, ${rowsOf(size)}`;
  const figures = `p50 ${number(percentile(all, 50))} ms, p95 ${number(p95)} ms`;
  if (target) judge(what, figures, `${target} ms`, p95 <= target);
  else report(what, figures);
  const medians = [...times].map(([question, taken]) => ({ question, ms: percentile(taken, 50) }));
  for (const { question, ms } of medians.sort((a, b) => b.ms - a.ms).slice(0, 5)) {
    report(`  ${question}`, `${number(ms)} ms`);
  }
}
