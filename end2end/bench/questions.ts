// From an offline question to its resolved dashboard, over HTTP.
import type { Lienzo } from "../support/lienzo.ts";
import { type Beside, both, compare, summed } from "./beside.ts";
import { number, percentile, rowsOf, timed } from "./measure.ts";
import { CANDY, Person } from "./person.ts";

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

/** Several parts in one question: exclusions, bounds, two subjects, groupings, ratios and follow-ups. */
const COMPOSED = [
  "¿Cuánto gasté en comida y transporte en el tercer trimestre?",
  "¿Cuánto gasté este año sin contar la renta?",
  "¿Cuánto gasté en súper este año, sin Oxxo?",
  "¿Y el año pasado?",
  "How much did I spend on weekends last quarter?",
  "Compras de más de 800 pesos en noviembre con Tarjeta",
  "Uber vs DiDi this year by month",
  "¿Cuánto gasté en Starbucks por mes este año?",
  "My 5 largest expenses this year, excluding rent",
  "What share of my spending went to food this year?",
  "¿Cuál es mi ticket promedio en Walmart este año?",
  "Gasto por categoría de este año contra el año pasado",
  "¿En qué mes gasté más en transporte el año pasado?",
  "¿Cuándo fue la última vez que compré en Costco?",
  "¿Cuánto gasté en agosto y cuánto recibí en septiembre?",
];
const BRIEFING = ["¿Hay algo que deba saber hoy?"];

const ROUNDS = 10;

/** The times of one list's questions, by question. */
class Timings {
  readonly turns = new Map<string, Beside<number>[]>();

  constructor(
    private readonly questions: string[],
    private readonly people: Beside<Person>,
    /** Done before each question, and not timed. */
    private readonly before = () => Promise.resolve(),
  ) {}

  async askEach(): Promise<void> {
    for (const question of this.questions) {
      await this.before();
      const turn = await both(this.people, (person) => timed(() => person.ask(question)));
      this.turns.set(question, [...(this.turns.get(question) ?? []), turn]);
    }
  }

  percentile(percent: number): Beside<number> {
    return summed([...this.turns.values()].flat(), (all) => percentile(all, percent));
  }

  /** Its p95 beside the earlier Lienzo's for the plain questions, and then its slowest. */
  report(what: string, earlier: number | undefined, wanted?: number): void {
    const [p50, p95] = [this.percentile(50).now, this.percentile(95).now];
    compare(what, `p50 ${number(p50)} ms, p95 ${number(p95)} ms`, { now: p95, earlier }, wanted);
    const medians = [...this.turns].map(([question, turns]) => ({ question, ms: summed(turns, (all) => percentile(all, 50)) }));
    for (const { question, ms } of medians.sort((a, b) => b.ms.now - a.ms.now).slice(0, 5)) {
      compare(`  ${question}`, `${number(ms.now)} ms`, ms);
    }
  }
}

export async function questions(served: Beside<Lienzo>, size: number): Promise<void> {
  const people = await both(served, (lienzo) => new Person(lienzo.url));
  const alone = { now: people.now };
  const change = () => people.now.editBooks({ addTransaction: { account: null, terms: CANDY } });
  const lists = [new Timings(QUESTIONS, people), new Timings(COMPOSED, alone), new Timings(BRIEFING, alone)] as const;
  // The first round warms up.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const list of lists) {
      await list.askEach();
      if (!round) list.turns.clear();
    }
  }
  const [plain, composed, briefing] = lists;
  const [{ earlier }, isMiddle] = [plain.percentile(95), size === 100_000];
  plain.report(`${QUESTIONS.length} questions, ${rowsOf(size)}`, earlier, size < 100_000 ? undefined : 2);
  composed.report(`${COMPOSED.length} composed questions, ${rowsOf(size)}`, earlier, isMiddle ? 1 : undefined);
  briefing.report(`The briefing's screen, ${rowsOf(size)}`, earlier, isMiddle ? 0.5 : undefined);

  // What is kept between questions is then of no use.
  for (const [what, list] of [["The plain questions", QUESTIONS], ["The briefing", BRIEFING]] as const) {
    const afresh = new Timings(list, alone, change);
    for (let round = 0; round < ROUNDS / 2; round++) await afresh.askEach();
    afresh.report(`${what}, each after a change to the books`, earlier);
  }
}
