import { once } from "node:events";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import type { FrameLocator, Page } from "@playwright/test";
import { build } from "esbuild";

/** What the MCP Apps specification has a host apply to a resource that declares no policy. */
const DEFAULT_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

type Args = Record<string, unknown>;

interface Relayed {
  name: string;
  arguments?: Args;
  content?: { text?: string }[];
  url: string;
}

const ui = (tool?: Tool) => (tool?._meta?.ui ?? {}) as { resourceUri?: string; visibility?: string[] };
const isVisibleTo = (who: "model" | "app", tool?: Tool) => !!tool && (ui(tool).visibility?.includes(who) ?? true);

export const overHttp = (url: string) => new StreamableHTTPClientTransport(new URL("/mcp", url));

/** The official client, with or without the MCP Apps extension. */
export async function connect(transport: Transport, { widgets = false } = {}): Promise<Client> {
  const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const client = new Client({ name: "lienzo-end2end", version: "1" }, { capabilities: widgets ? { extensions } : {} });
  await client.connect(transport);
  return client;
}

let pageScript: Promise<string> | undefined;

async function bundlePageScript(): Promise<string> {
  const entryPoints = [join(import.meta.dirname, "mcp-host-page.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, format: "iife" });
  return outputFiles.map((file) => file.text).join("");
}

/** A host with MCP Apps, in which the test plays the model. AppBridge leaves visibility to it. */
export class McpHost {
  readonly widget: FrameLocator;
  /** The tool list, the model's calls with both channels of their results, and all that widgets told it. */
  readonly seenByModel: unknown[] = [];
  readonly modelContexts: string[] = [];
  readonly messages: string[] = [];
  readonly widgetCalls: { name: string; arguments?: Args }[] = [];
  readonly openedLinks: string[] = [];
  /** As some real hosts do, on the way to the widget. */
  dropsStructuredContent = false;
  private context: McpUiHostContext = { theme: "light", locale: "es-MX" };
  private shown?: { html: string; args: Args; result: CallToolResult };
  private readonly site: Server;

  private constructor(
    private readonly page: Page,
    private readonly client: Client,
    private readonly tools: Tool[],
  ) {
    this.widget = page.frameLocator("iframe");
    this.seenByModel.push(
      client.getInstructions(),
      tools.filter((tool) => isVisibleTo("model", tool)),
    );
    this.site = createServer((request, response) => {
      response.setHeader("content-type", "text/html; charset=utf-8");
      if (request.url === "/widget") response.setHeader("content-security-policy", DEFAULT_POLICY).end(this.shown?.html);
      else response.end('<!doctype html><html lang="en"><title>Host</title><body style="margin:0 auto;max-width:760px">');
    });
  }

  static async open(page: Page, transport: Transport): Promise<McpHost> {
    const client = await connect(transport, { widgets: true });
    const host = new McpHost(page, client, (await client.listTools()).tools);
    await once(host.site.listen(0, "127.0.0.1"), "listening");
    await page.exposeFunction("relay", (method: string, params: Relayed) => host.relay(method, params));
    await page.goto(`http://127.0.0.1:${(host.site.address() as AddressInfo).port}/`);
    await page.addScriptTag({ content: await (pageScript ??= bundlePageScript()) });
    return host;
  }

  /** Calls a tool as the model would, and shows its widget if it has one. */
  async modelCalls(name: string, args: Args = {}): Promise<CallToolResult> {
    const result = await this.call("model", name, args);
    this.seenByModel.push({ name, args, result });
    const uri = ui(this.tools.find((tool) => tool.name === name)).resourceUri;
    if (uri) {
      const [contents] = (await this.client.readResource({ uri })).contents;
      if (!contents || !("text" in contents)) throw new Error(`${uri} holds no text`);
      this.shown = { html: contents.text, args, result };
      await this.reloadWidget();
    }
    return result;
  }

  /** Shows the last widget in a new frame, as when a conversation is opened again. */
  async reloadWidget(): Promise<void> {
    if (!this.shown) throw new Error("no tool has shown a widget");
    const given = JSON.stringify([this.context, this.shown.args, this.shown.result]);
    await this.page.evaluate(
      (given) => window.showWidget("/widget", ...(JSON.parse(given) as [McpUiHostContext, Args, object])),
      given,
    );
  }

  /** Gives a way back to the last widget, as when the person scrolls up a conversation. */
  keepWidget(): () => Promise<void> {
    const kept = this.shown;
    return () => {
      this.shown = kept;
      return this.reloadWidget();
    };
  }

  async setContext(change: Pick<McpUiHostContext, "theme" | "locale">): Promise<void> {
    this.context = { ...this.context, ...change };
    await this.page.evaluate((change) => window.bridge?.sendHostContextChange(change), change);
  }

  async resize(width: number): Promise<void> {
    await this.page.evaluate((width) => (document.body.style.maxWidth = `${width}px`), width);
  }

  async close(): Promise<void> {
    await this.client.close();
    this.site.close().closeAllConnections();
  }

  private async call(who: "model" | "app", name: string, args?: Args): Promise<CallToolResult> {
    const tool = this.tools.find((tool) => tool.name === name);
    if (!isVisibleTo(who, tool)) throw new Error(`${name} is not visible to the ${who}`);
    return (await this.client.callTool({ name, arguments: args })) as CallToolResult;
  }

  private async relay(method: string, params: Relayed): Promise<object> {
    if (method === "tools/call") {
      this.widgetCalls.push({ name: params.name, arguments: params.arguments });
      const result = await this.call("app", params.name, params.arguments);
      return this.dropsStructuredContent ? { ...result, structuredContent: undefined } : result;
    }
    if (method === "ui/open-link") {
      this.openedLinks.push(params.url);
    } else {
      this.seenByModel.push(params);
      const text = (params.content ?? []).map((block) => block.text).join("\n");
      (method === "ui/message" ? this.messages : this.modelContexts).push(text);
    }
    return {};
  }
}
