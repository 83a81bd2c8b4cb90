// JSON-RPC with the MCP Apps host, over postMessage.

export interface HostContext {
  theme?: string;
  styles?: { variables?: Record<string, string | undefined> };
}

export interface ToolResult {
  isError?: boolean;
  content?: { text?: string }[];
  structuredContent?: unknown;
  _meta?: { "lienzo/forPerson"?: string };
}

interface Message {
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

const METHOD_NOT_FOUND = -32601;
/** What a host may ask of a widget. None needs more than an empty answer. */
const ANSWERED = ["ping", "ui/resource-teardown"];

const waiting = new Map<Message["id"], (answer: Message) => void>();
const listeners = new Map<string, (params: never) => void>();
let lastId = 0;

function post(message: object): void {
  // A sandboxed frame is not told its host's origin.
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

export function notify(method: string, params: object = {}): void {
  post({ method, params });
}

export async function request<Result>(method: string, params: object): Promise<Result> {
  const id = ++lastId;
  const { result, error } = await new Promise<Message>((resolve) => {
    waiting.set(id, resolve);
    post({ id, method, params });
  });
  waiting.delete(id);
  if (error) throw new Error(error.message);
  return result as Result;
}

export function listen(notification: string, listener: (params: never) => void): void {
  listeners.set(`ui/notifications/${notification}`, listener);
}

addEventListener("message", ({ source, data }: MessageEvent<Message | null>) => {
  if (source !== parent || !data) return;
  const { id, method, params } = data;
  if (method === undefined) waiting.get(id)?.(data);
  else if (id === undefined) listeners.get(method)?.(params as never);
  else if (ANSWERED.includes(method)) post({ id, result: {} });
  else post({ id, error: { code: METHOD_NOT_FOUND, message: `${method} is not supported` } });
});
