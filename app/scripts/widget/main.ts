// The bridge between an MCP Apps host and markup that the server renders. Every widget runs this one script.
import { drawCharts } from "./charts.ts";
import { type Act, type Call, listenToControls, startCountdowns } from "./controls.ts";
import { type HostContext, type ToolResult, listen, notify, request } from "./host.ts";
import { complain, noteControl, resetSliders, show, view } from "./stage.ts";

/** What the bridge reads in a tool's result. */
interface Reply {
  html?: string;
  /** For the host's model: what it should know, and a message that it should answer. */
  tell?: { context?: string; message?: string };
  /** In the result that opened the widget: what to call the view tool with. */
  viewArgs?: object;
}

const PROTOCOL_VERSION = "2026-01-26";
/** How long to wait for word of the tool call, from a host that may send none. */
const PATIENCE_MS = 1000;

const { viewTool = "", resumeTool, webUrl, version, unreachable = "" } = document.body.dataset;
let viewArgs: Reply["viewArgs"];

function read({ structuredContent, content }: ToolResult): Reply {
  const text = content?.[0]?.text ?? "";
  // Some hosts drop the structured result on its way here. Where it matters, the text holds the same.
  return (structuredContent ?? (text.startsWith("{") ? JSON.parse(text) : {})) as Reply;
}

/** `undefined` where it failed, which the person has then been told. */
async function callTool(name: string, args: object = {}): Promise<Reply | undefined> {
  try {
    const result = await request<ToolResult>("tools/call", { name, arguments: args });
    if (!result.isError) return read(result);
    complain(result._meta?.["lienzo/forPerson"] ?? result.content?.[0]?.text ?? "");
  } catch {
    complain(unreachable);
  }
  return undefined;
}

function tell({ context, message }: Reply["tell"] = {}): void {
  const content = (text: string) => [{ type: "text", text }];
  // A host may support neither, and the screen goes on without them.
  void Promise.allSettled([
    context && request("ui/update-model-context", { content: content(context) }),
    message && request("ui/message", { role: "user", content: content(message) }),
  ]);
}

async function run({ tool, args }: Call): Promise<void> {
  complain("");
  // A later widget may have taken over what this one shows, and the control is not meant for that.
  if (tool && resumeTool && viewArgs && !(await callTool(resumeTool, viewArgs))) return;
  const reply = tool ? await callTool(tool, args) : {};
  if (!reply) resetSliders();
  tell(reply?.tell);
  const drawing = reply?.html ? reply : await callTool(viewTool, viewArgs);
  if (!drawing?.html) return;
  if (drawing !== reply) tell(drawing.tell);
  show(drawing.html, { keepTyping: !reply || !tool, takeFocus: !!tool, after: reply && tool });
  if (drawing.html.startsWith("<dialog")) return;
  drawCharts(act);
  startCountdowns(view, redraw);
}

/** Calls go one at a time and in order. */
let queue = Promise.resolve();
const queued = new Set<string>();

function enqueue(call: Call): void {
  // A double click must not spend two tries, or undo two edits.
  const key = JSON.stringify(call);
  if (call.tool && queued.has(key)) return;
  queued.add(key);
  view.ariaBusy = "true";
  queue = queue
    .then(() => run(call))
    .catch(reportError)
    .finally(() => {
      queued.delete(key);
      view.ariaBusy = String(queued.size > 0);
    });
}

function redraw(): void {
  enqueue({});
}

const act: Act = (call, control) => {
  noteControl(control);
  control.closest<HTMLElement>(":popover-open")?.hidePopover();
  enqueue(call);
};

function follow({ theme, styles }: HostContext): void {
  const root = document.documentElement;
  if (theme) root.dataset.theme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) root.style.setProperty(name, value ?? null);
  if (theme ?? styles) drawCharts(act);
}

async function start(): Promise<void> {
  const { hostContext } = await request<{ hostContext?: HostContext }>("ui/initialize", {
    appInfo: { name: "lienzo", version },
    appCapabilities: { availableDisplayModes: ["inline"] },
    protocolVersion: PROTOCOL_VERSION,
  });
  follow(hostContext ?? {});

  // While the tool is still running, the view would be that of the answer before.
  const unprompted = setTimeout(redraw, PATIENCE_MS);
  const keepWaiting = () => {
    clearTimeout(unprompted);
  };
  listen("tool-input-partial", keepWaiting);
  listen("tool-input", (input: { arguments?: object }) => {
    keepWaiting();
    if (resumeTool && input.arguments) viewArgs = { openedWith: JSON.stringify(input.arguments) };
  });
  listen("tool-result", (result: ToolResult) => {
    keepWaiting();
    // A refusal is for the model, which tries again in another widget.
    if (result.isError) return;
    viewArgs ??= read(result).viewArgs;
    redraw();
  });
  listen("host-context-changed", follow);
  notify("ui/notifications/initialized");

  listenToControls(act, (href) => void request("ui/open-link", { url: new URL(href, webUrl).href }).catch(reportError));
  new ResizeObserver(() => {
    notify("ui/notifications/size-changed", { height: Math.ceil(document.body.getBoundingClientRect().height) });
  }).observe(document.body);
}

void start();
