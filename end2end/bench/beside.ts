// This Lienzo beside an earlier one. They take turns, so that a machine whose speed drifts is as slow for both.
import { setting } from "../support/lienzo.ts";
import { judge, number, report } from "./measure.ts";

/** Something of this Lienzo's, and of the earlier one's if the run was given one. */
export interface Beside<T> {
  now: T;
  earlier?: T | undefined;
}

export const BINARIES: Beside<string> = { now: setting("LIENZO_BIN"), earlier: process.env.LIENZO_EARLIER_BIN };

/** One after the other. */
export async function both<T, U>({ now, earlier }: Beside<T>, work: (one: T) => Promise<U> | U): Promise<Beside<U>> {
  return { now: await work(now), earlier: earlier === undefined ? undefined : await work(earlier) };
}

/** One figure for each of the two, from what many turns gave. */
export function summed<T, U>(turns: Beside<T>[], figure: (all: T[]) => U): Beside<U> {
  const earlier = turns.flatMap((turn) => (turn.earlier === undefined ? [] : [turn.earlier]));
  return { now: figure(turns.map((turn) => turn.now)), earlier: earlier.length ? figure(earlier) : undefined };
}

/** A time whose target is to be so many times as fast as the earlier one's. With no earlier one it is only reported. */
export function compare(what: string, figures: string, ms: Beside<number>, wanted?: number): void {
  if (ms.earlier === undefined) {
    report(what, figures);
    return;
  }
  const times = ms.earlier / ms.now;
  const all = `${figures}; earlier ${number(ms.earlier)} ms: ${times.toFixed(2)} times as fast`;
  if (wanted === undefined) report(what, all);
  else judge(what, all, `${wanted} times`, times >= wanted);
}
