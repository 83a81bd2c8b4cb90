import { type ChildProcess, spawn } from "node:child_process";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setting } from "./lienzo.ts";

/** What the stand-in does with one request. */
export interface Act {
  status?: number;
  calls?: [tool: string, input: object][];
  /** With `stall`, the stream waits before its end until it is released. */
  trouble?: "stall";
}

/** The stand-in for the Messages API, which `cargo test` builds beside the binary. */
export class StandIn {
  /** The only key that it accepts. */
  static readonly key = "sk-ant-stand-in-0123456789";

  private constructor(
    readonly url: string,
    private readonly server: ChildProcess,
  ) {}

  static async start(): Promise<StandIn> {
    const server = spawn(join(dirname(setting("LIENZO_BIN")), "examples", "messages_stand_in"));
    for await (const url of createInterface({ input: server.stdout })) return new StandIn(url, server);
    throw new Error("the stand-in ended before it listened");
  }

  async will(...acts: Act[]): Promise<void> {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${this.url}/script`, { method: "POST", headers, body: JSON.stringify(acts) });
    if (!response.ok) throw new Error(await response.text());
  }

  async release(): Promise<void> {
    await fetch(`${this.url}/release`, { method: "POST" });
  }

  async log(): Promise<{ requests: unknown[]; refused: string[] }> {
    return (await (await fetch(`${this.url}/requests`)).json()) as { requests: unknown[]; refused: string[] };
  }

  stop(): void {
    this.server.kill("SIGKILL");
  }
}
