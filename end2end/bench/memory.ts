// The server's resident memory: idle, and after many turns.
import { setTimeout as pause } from "node:timers/promises";
import type { Lienzo } from "../support/lienzo.ts";
import { judge, memoryMb, number } from "./measure.ts";
import { Person } from "./person.ts";
import { QUESTIONS } from "./questions.ts";

export async function memory(lienzo: Lienzo): Promise<void> {
  const resting = () => pause(2_000).then(() => memoryMb(lienzo.pid, "now"));
  await lienzo.stop();
  await lienzo.serve();
  await (await fetch(lienzo.url)).text();
  const idle = await resting();
  judge("Idle, after serving the canvas", `${number(idle)} MB`, "50 MB", idle <= 50);

  const person = new Person(lienzo.url);
  const marks = [];
  for (let turn = 1; turn <= 10_000; turn++) {
    await person.ask(QUESTIONS[turn % QUESTIONS.length] ?? "");
    if (turn % 2_500 === 0) marks.push(await resting());
  }
  const isFlat = Math.max(...marks) <= 1.1 * (marks[0] ?? 0);
  judge("After each 2,500 of 10,000 turns", `${marks.map(number).join(", ")} MB`, "flat, within 10%", isFlat);
}
