// Timing, memory and the report's lines.
import { readFileSync } from "node:fs";

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

/** Of 500 runs, after 500 that warm up. */
export async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const times = [];
  for (let run = 0; run < 1_000; run++) times.push(await timed(work));
  return percentile(times.slice(500), 50);
}

/** A process's resident memory in MB, now or at its peak, as Linux tells it. Zero once it has ended. */
export function memoryMb(pid: number | undefined, when: "now" | "peak"): number {
  const field = when === "now" ? /VmRSS:\s+(\d+)/ : /VmHWM:\s+(\d+)/;
  try {
    return (Number(field.exec(readFileSync(`/proc/${String(pid)}/status`, "utf8"))?.[1] ?? 0) * 1024) / 1e6;
  } catch {
    return 0;
  }
}

export const number = (value: number) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });

export const rowsOf = (size: number) => `${number(size)} rows`;

export function report(what: string, figures: string): void {
  console.log(`  ${what.padEnd(58)}${figures}`);
}

/** A figure that has a target. */
export function judge(what: string, figures: string, target: string, isMet: boolean): void {
  report(what, `${figures.padEnd(44)} ${isMet ? "meets" : "MISSES"} ${target}`);
}
