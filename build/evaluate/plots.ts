import { html } from "hono/html";
import type { Interval } from "./statistics.ts";

/** Text that is already escaped. */
export type Markup = ReturnType<typeof html>;

export interface Series {
  label: string;
  colour: string;
  /** One for each category; null leaves a gap. */
  values: (Interval | null)[];
}

export interface Plot {
  title: string;
  categories: string[];
  series: Series[];
  /** What the categories are. */
  axis?: string;
  format: (value: number) => string;
  /** Lines suit ordered categories. Bars always start at zero. */
  marks: "bars" | "lines";
  width: number;
}

const HEIGHT = 290;
const LEFT = 52;
const TOP = 18;
const BOTTOM = HEIGHT - 46;

/** About five round values that span the data. */
function ticksOf(values: number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = (most - least || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(1, Math.ceil(most / step) - first) + 1 }, (_, tick) => (first + tick) * step);
}

function tenths(position: number): number {
  return Math.round(position * 10) / 10;
}

function drawSeries(plot: Plot, index: number, yOf: (value: number) => number): Markup {
  const { label, colour, values } = plot.series[index];
  const band = (plot.width - LEFT) / plot.categories.length;
  // Lines are set a little apart too, so that their whiskers do not cover each other.
  const pitch = plot.marks === "bars" ? (0.8 * band) / plot.series.length : 5;
  const shift = (index - (plot.series.length - 1) / 2) * pitch;
  const points = values.flatMap((interval, category) =>
    interval ? [{ ...interval, x: tenths(LEFT + (category + 0.5) * band + shift) }] : [],
  );
  const marks = points.map(({ x, value, low, high }) => {
    const hint = html`<title>${label}: ${plot.format(value)}</title>`;
    const whisker = `M${x} ${yOf(low)}V${yOf(high)}`;
    if (plot.marks === "lines") {
      return html`<path d="${whisker}" stroke="${colour}"/><circle cx="${x}" cy="${yOf(value)}" r="4">${hint}</circle>`;
    }
    const half = tenths(Math.min(0.45 * pitch, 42));
    return html`<path d="M${x - half} ${yOf(0)}V${yOf(value)}H${x + half}V${yOf(0)}">${hint}</path>
      <path d="${whisker}" class="whisker"/>
      <text x="${x}" y="${Math.min(yOf(high), yOf(0)) - 5}" class="value">${plot.format(value)}</text>`;
  });
  const line = points.map(({ x, value }) => `${x},${yOf(value)}`).join(" ");
  return html`<g fill="${colour}">
    ${plot.marks === "lines" && html`<polyline points="${line}" fill="none" stroke="${colour}" stroke-width="2"/>`}${marks}
  </g>`;
}

/** An SVG plot with confidence intervals, and its legend. */
export function drawPlot(plot: Plot): Markup {
  const { title, categories, series, axis, format, marks, width } = plot;
  const ends = series.flatMap(({ values }) =>
    values.flatMap((each) => (each ? [each.low, each.value, each.high] : [])),
  );
  const ticks = ticksOf(marks === "bars" || ends.length === 0 ? [0, ...ends] : ends);
  const yOf = (value: number): number =>
    tenths(BOTTOM - ((BOTTOM - TOP) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]));
  const grid = ticks.map(
    (tick) => html`<path d="M${LEFT} ${yOf(tick)}H${width}" class="grid"/>
      <text x="${LEFT - 8}" y="${yOf(tick) + 4}" class="tick">${format(tick)}</text>`,
  );
  const labels = categories.map((category, index) => {
    const x = tenths(LEFT + ((index + 0.5) * (width - LEFT)) / categories.length);
    return html`<text x="${x}" y="${BOTTOM + 19}">${category}</text>`;
  });
  const legend = series.map(({ label, colour }) => html`<li><i style="background:${colour}"></i>${label}</li>`);
  return html`<ul class="legend">${legend}</ul>
    <svg viewBox="0 0 ${width} ${HEIGHT}" role="img" aria-label="${title}">
      ${grid}${series.map((_, index) => drawSeries(plot, index, yOf))}${labels}
      <text x="${(LEFT + width) / 2}" y="${HEIGHT - 5}" class="axis">${axis}</text>
    </svg>`;
}
