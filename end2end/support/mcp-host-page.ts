// The browser's half of the test host: the official AppBridge around a sandboxed frame. `mcp-host.ts` bundles it.
import { AppBridge, type McpUiHostContext, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

type ToolResult = Parameters<AppBridge["sendToolResult"]>[0];

declare global {
  interface Window {
    /** Hands a widget's request to the test's half. */
    relay(method: string, params: object): Promise<object>;
    showWidget(url: string, context: McpUiHostContext, args: Record<string, unknown>, result: object): Promise<void>;
    bridge?: AppBridge;
  }
}

window.showWidget = async (url, hostContext, args, result) => {
  await window.bridge?.teardownResource({});
  await window.bridge?.close();
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.title = "Widget";
  frame.style.cssText = "display:block;width:100%;height:0;border:0";
  document.body.replaceChildren(frame);
  if (!frame.contentWindow) throw new Error("the frame has no window");

  const capabilities = { serverTools: {}, openLinks: {}, updateModelContext: { text: {} }, message: { text: {} } };
  const bridge = new AppBridge(null, { name: "test-host", version: "1" }, capabilities, { hostContext });
  window.bridge = bridge;
  bridge.oncalltool = async (params) => (await window.relay("tools/call", params)) as ToolResult;
  bridge.onupdatemodelcontext = async (params) => ({ ...(await window.relay("ui/update-model-context", params)) });
  bridge.onmessage = async (params) => ({ ...(await window.relay("ui/message", params)) });
  bridge.onopenlink = async (params) => ({ ...(await window.relay("ui/open-link", params)) });
  bridge.addEventListener("sizechange", ({ height }) => (frame.style.height = `${height ?? 0}px`));
  const initialized = new Promise((resolve) => {
    bridge.addEventListener("initialized", resolve);
  });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.src = url;
  await initialized;
  await bridge.sendToolInput({ arguments: args });
  await bridge.sendToolResult(result as ToolResult);
};
