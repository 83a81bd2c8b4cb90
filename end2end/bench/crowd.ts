// A hundred signed-in people of one household, all asking and editing for a minute with no pause.
import { strict as assert } from "node:assert";
import { type Dashboard, Lienzo } from "../support/lienzo.ts";
import { fill, generate } from "./books.ts";
import { judge, number, percentile, report, timed } from "./measure.ts";
import { CANDY, Person } from "./person.ts";
import { QUESTIONS } from "./questions.ts";

const PEOPLE = 100;
const MINUTE_MS = 60_000;
const PASSWORD = "a benchmark's password";

/** Takes a card off the screen and adds an expense to the books, and checks that the card stays off. */
async function edit(person: Person, screen: Dashboard): Promise<void> {
  const card = screen.components.at(-1)?.id;
  await person.call("edit", { edit: { remove: { card } } });
  await person.editBooks({ addTransaction: { account: null, terms: CANDY } });
  const { dashboard } = await person.call<{ dashboard: Dashboard }>("canvas", {});
  assert(!dashboard.components.some(({ id }) => id === card), "a removed card came back");
  await person.call("edit", { edit: "undo" });
}

export async function crowd(database: string, settings: Record<string, string>): Promise<void> {
  const lienzo = await Lienzo.start({ ...settings, LIENZO_PASSWORD: PASSWORD, LIENZO_REQUESTS_PER_MINUTE: "off" });
  try {
    await fill(lienzo, generate(100_000));
    const people: Person[] = [];
    for (let at = 0; at < PEOPLE; at++) {
      await lienzo.run("user", "add", `person${at}`, ...(at ? ["--household", "person0", "--role", "editor"] : []));
      people.push(await Person.signIn(lienzo.url, `person${at}`, PASSWORD));
    }
    const [times, errors] = [new Array<number>(), new Array<unknown>()];
    let edits = 0;
    const end = performance.now() + MINUTE_MS;
    const keepAsking = async (person: Person, first: number) => {
      for (let turn = first; performance.now() < end; turn++) {
        try {
          const start = performance.now();
          const screen = await person.ask(QUESTIONS[turn % QUESTIONS.length] ?? "");
          times.push(performance.now() - start);
          if (turn % 10 === 0 && screen.components.length) await edit(person, screen).then(() => edits++);
        } catch (error) {
          errors.push(error);
        }
      }
    };
    const ms = await timed(() => Promise.all(people.map(keepAsking)));

    const search = { section: { transactions: { text: CANDY.merchant, from: CANDY.date } } };
    const sheet = await people[0]?.call<{ listed: { found: { count: number } } }>("read_books", search);
    const lost = edits - (sheet?.listed.found.count ?? 0);
    report(database, `${number(times.length / (ms / 1000))} turns a second, p95 ${number(percentile(times, 95))} ms`);
    judge("", `${errors.length} errors; ${lost} of ${number(edits)} edits lost`, "none", !errors.length && !lost);
    if (errors.length) console.error(errors[0]);
  } finally {
    await lienzo.dispose();
  }
}
