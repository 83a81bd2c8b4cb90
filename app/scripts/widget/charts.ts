// Hands each `data-chart` to ECharts. `app/src/charts/declared.rs` writes them.
import type { Act, Call } from "./controls.ts";

interface Point {
  seriesIndex: number;
  dataIndex: number;
}

interface Declared {
  option: { tooltip: object; yAxis?: { axisLabel: object } };
  theme: object;
  ticks: [unit: number, form: string][];
  /** Markup for each place. */
  tooltips: string[];
  /** By series, then by place. */
  calls: (Call | null)[][];
}

interface Chart {
  setOption(option: object): void;
  on(event: "click", handler: (point: Point) => void): void;
  resize(): void;
  dispose(): void;
}

declare const echarts: { init(element: Element, theme: object, settings: object): Chart };

const drawn = new Map<Element, Chart>();
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) drawn.get(target)?.resize();
});

/** Draws them all anew, in the colours of the theme that is showing. */
export function drawCharts(act: Act): void {
  sizes.disconnect();
  for (const chart of drawn.values()) chart.dispose();
  drawn.clear();
  for (const element of document.querySelectorAll<HTMLElement>("[data-chart]")) {
    drawn.set(element, draw(element, act));
    sizes.observe(element);
  }
}

function draw(element: HTMLElement, act: Act): Chart {
  const resolve = (key: string, value: unknown) => {
    if (!/color$/i.test(key) || typeof value !== "string" || !value.startsWith("var(")) return value;
    element.style.color = value;
    return getComputedStyle(element).color;
  };
  const { option, theme, ticks, tooltips, calls } = JSON.parse(element.dataset.chart ?? "", resolve) as Declared;
  const tick = (value: number) => {
    const [unit, form] = ticks.find(([unit]) => unit === 1 || Math.abs(value) >= unit) ?? [1, "#"];
    return form.replace("#", (value / unit).toLocaleString("en"));
  };
  Object.assign(option.yAxis?.axisLabel ?? {}, { formatter: tick });
  Object.assign(option.tooltip, { formatter: (under: Point | Point[]) => tooltips[[under].flat()[0]?.dataIndex ?? 0] });

  const textStyle = { fontFamily: getComputedStyle(element).fontFamily };
  const chart = echarts.init(element, { ...theme, textStyle }, { renderer: "svg" });
  chart.setOption({ ...option, animation: false });
  chart.on("click", ({ seriesIndex, dataIndex }) => {
    const call = calls[seriesIndex]?.[dataIndex];
    if (call) act(call, element);
  });
  // ECharts acts on the touch itself. The click that would follow it lands on the dialog that it opens.
  element.ontouchend = (event) => !event.cancelable;
  return chart;
}
