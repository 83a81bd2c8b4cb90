import { randomUUID } from "node:crypto";
import { type ChildProcess, type PromiseWithChild, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { connect } from "./mcp-host.ts";

/** The part of a dashboard that tests look at. */
export interface Dashboard {
  components: {
    id: string;
    type: string;
    pinned: boolean;
    size: string;
    source?: { args?: Record<string, unknown> };
  }[];
}

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. scripts/test sets it.`);
  return value;
}

/** Runs a statement on the PostgreSQL that tests may use. */
async function psql(statement: string): Promise<void> {
  await promisify(execFile)("psql", ["--no-psqlrc", "--command", statement, setting("LIENZO_TEST_POSTGRES_URL")]);
}

/** A new database, as the setting that names it. */
export async function newPostgresDatabase(): Promise<Record<string, string>> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await psql(`CREATE DATABASE ${name}`);
  return { LIENZO_DATABASE_URL: new URL(name, setting("LIENZO_TEST_POSTGRES_URL")).href };
}

/** The real binary, serving a data folder of its own. */
export class Lienzo {
  url = "";
  /** All that the server has written to standard error. */
  log = "";
  private server?: ChildProcess;

  private constructor(
    readonly dataDir: string,
    private readonly env: Record<string, string>,
    private readonly binary: string,
  ) {}

  /** `settings` are added to an environment that has no key and no setting of the person running the tests. */
  static async start(settings: Record<string, string> = {}, binary = setting("LIENZO_BIN")): Promise<Lienzo> {
    const dataDir = await mkdtemp(join(tmpdir(), "lienzo-"));
    const env = {
      LIENZO_DATA_DIR: dataDir,
      LIENZO_TODAY: "2026-12-15",
      LIENZO_AGENT: "offline",
      ...(process.env.LIENZO_TEST_DATABASE === "postgres" ? await newPostgresDatabase() : {}),
      ...settings,
    };
    const lienzo = new Lienzo(dataDir, env, binary);
    await lienzo.serve();
    return lienzo;
  }

  /** On a free port the first time, and on the same one after that. */
  async serve(): Promise<void> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const server = spawn(this.binary, ["serve", "--addr", address], { env: this.env });
    this.server = server;
    server.stderr.on("data", (chunk: Buffer) => (this.log += chunk.toString()));
    for await (const line of createInterface({ input: server.stdout })) {
      const url = /^Lienzo is at (\S+)/.exec(line)?.[1];
      if (url) {
        this.url = url;
        return;
      }
    }
    throw new Error(`lienzo serve ended before it listened:\n${this.log}`);
  }

  async stop(): Promise<void> {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
    this.server = undefined;
  }

  async dispose(): Promise<void> {
    await this.stop();
    await rm(this.dataDir, { recursive: true });
    const url = this.env.LIENZO_DATABASE_URL;
    if (url) await psql(`DROP DATABASE ${new URL(url).pathname.slice(1)} WITH (FORCE)`);
  }

  /** The server's process. */
  get pid(): number | undefined {
    return this.server?.pid;
  }

  /** Starts another command on the same data. */
  spawn(...args: string[]): PromiseWithChild<{ stdout: string }> {
    return promisify(execFile)(this.binary, args, { env: this.env });
  }

  /** Runs one to its end, and gives what it printed. */
  async run(...args: string[]): Promise<string> {
    return (await this.spawn(...args)).stdout;
  }

  /** Imports a CSV statement into the person's own books. */
  async importStatement(csv: string): Promise<void> {
    const file = join(this.dataDir, "statement.csv");
    await writeFile(file, csv);
    await this.run("import", file, "--account", "Débito");
  }

  /** `lienzo mcp` on the same data, as a host starts it. */
  overStdio(settings: Record<string, string> = {}): StdioClientTransport {
    return new StdioClientTransport({ command: this.binary, args: ["mcp"], env: { ...this.env, ...settings } });
  }

  /** The browser's screen, as an MCP client on the same conversation sees it. */
  async currentDashboard(): Promise<Dashboard> {
    const client = await connect(this.overStdio({ LIENZO_CONVERSATION: "web" }));
    try {
      return (await client.callTool({ name: "get_current_dashboard" })).structuredContent as Dashboard;
    } finally {
      await client.close();
    }
  }
}
