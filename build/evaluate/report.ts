import { html, raw } from "hono/html";
import { VICINITY_M } from "./desirability.ts";
import type { Evaluation } from "./evaluate.ts";
import { METHOD_KEYS, METHODS, type Method } from "./methods.ts";
import { drawPlot, type Markup, type Plot, type Series } from "./plots.ts";
import type { Interval } from "./statistics.ts";
import { type Cells, describePacking, describeSetup, desirabilityTable, gainTable, percent, whole } from "./tables.ts";

const STYLE = `
:root { color-scheme: light dark; --faint: #8884; --muted: light-dark(#566, #9aa) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2rem auto; padding: 0 1rem }
h1, h2 { line-height: 1.2; margin: 0 0 .4rem; overflow-wrap: anywhere } h2 { font-size: 1.15rem }
p { color: var(--muted); margin: 0 0 .6rem }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)); gap: 2.4rem; margin: 2rem 0 }
section { min-width: 0 } .wide { grid-column: 1 / -1; overflow-x: auto } .wide svg { min-width: 720px }
svg { width: 100%; font-size: 12px; text-anchor: middle } text { fill: currentColor }
.tick { text-anchor: end } .tick, .axis { fill: var(--muted) } .value { font-weight: 600 }
.grid { stroke: var(--faint) } .whisker { stroke: currentColor }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; list-style: none; margin: 0; padding: 0; font-size: 13px }
.legend i { display: inline-block; width: 10px; height: 10px; border-radius: 2px; margin-right: 5px }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .3rem .6rem; text-align: right; border-bottom: 1px solid var(--faint) }
tr > :first-child { text-align: left; padding-left: 0 }`;

/** Mostly Okabe and Ito's colours, which stay apart under colour blindness. */
const COLOURS: Record<Method, string> = {
  shortest: "#999999",
  paperPopular: "#56b4e9",
  paper: "#0072b2",
  paperNear: "#6a5acd",
  popular: "#e69f00",
  ours: "#d55e00",
  oracle: "#009e73",
};
const COMPARED: Method[] = ["paper", "popular", "ours"];
const WIDE = 1040;
const NARROW = 500;

interface Figure extends Plot {
  note: string;
  table?: Cells;
}

function seriesOf(methods: Method[], valuesOf: (method: Method) => (Interval | null)[]): Series[] {
  return methods.map((method) => ({ label: METHODS[method], colour: COLOURS[method], values: valuesOf(method) }));
}

function headlineFigures(evaluation: Evaluation): Figure[] {
  const { methods } = evaluation;
  return [
    {
      title: "Gain over the shortest walk",
      note: `Held-out check-ins within ${VICINITY_M} m of a walk, per metre walked. The oracle knows those check-ins. ${describePacking(evaluation)}`,
      categories: [""],
      series: seriesOf(METHOD_KEYS.slice(1), (method) => [methods[method].gain]),
      format: percent,
      marks: "bars",
      width: WIDE,
      table: gainTable(evaluation),
    },
    {
      title: "Desirability",
      note: "The mean share of the oracle's score, by the paper's equation 2 and its three variants.",
      categories: desirabilityTable(evaluation)[0].slice(1),
      series: seriesOf(["shortest", "paperPopular", ...COMPARED], (method) =>
        Object.values(methods[method].desirability),
      ),
      format: (share) => share.toFixed(2),
      marks: "bars",
      width: WIDE,
      table: desirabilityTable(evaluation),
    },
  ];
}

function detailFigures({ auc, bySensitivity, byDistance, byDensity }: Evaluation): Figure[] {
  const lines = { marks: "lines", width: NARROW } as const;
  return [
    {
      ...lines,
      title: "Ranking of venues",
      note: "AUC: the chance that a venue visited in a held-out context outranks one that was not.",
      axis: "Factors in the machine",
      categories: auc.byFactors.map(({ factors }) => String(factors)),
      series: [
        { label: "Factorization machine", colour: COLOURS.paper, values: auc.byFactors.map((each) => each.auc) },
        { label: "Popularity", colour: COLOURS.popular, values: auc.byFactors.map(() => auc.popularity) },
        { label: "Rambla, as built", colour: COLOURS.ours, values: auc.byFactors.map(() => auc.ours) },
      ],
      format: (area) => area.toFixed(2),
    },
    {
      ...lines,
      title: "Context-sensitive venues",
      note: "The gain when only the venues that differ most from their own average are counted.",
      axis: "Most sensitive venues counted",
      categories: bySensitivity.map(({ topPercent }) => `${topPercent}%`),
      series: seriesOf(COMPARED, (method) => bySensitivity.map(({ gain }) => gain[method])),
      format: percent,
    },
    {
      ...lines,
      title: "Extra length",
      note: "The median extra metres over the shortest walk, in each quarter of the walks.",
      axis: "Length of the shortest walk, m",
      categories: byDistance.map(({ fromM, toM }) => `${whole(fromM)}–${whole(toM)}`),
      series: seriesOf(COMPARED, (method) =>
        byDistance.map(({ medianExtraM: { [method]: value } }) => ({ value, low: value, high: value })),
      ),
      format: (metres) => `${whole(metres)} m`,
    },
    {
      ...lines,
      title: "Area density",
      note: "The gain in each quarter of the walks, from the quietest areas to the busiest.",
      axis: "Judged venues a km² around the walk",
      categories: byDensity.map(({ from, to }) => `${whole(from)}–${whole(to)}`),
      series: seriesOf(COMPARED, (method) => byDensity.map(({ gain }) => gain[method])),
      format: percent,
    },
  ];
}

function drawTable([header, ...rows]: Cells): Markup {
  return html`<table>
    <tr>${header.map((cell) => html`<th>${cell}</th>`)}</tr>
    ${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
  </table>`;
}

/** One page that needs no script and no other file. */
export function toHtml(evaluation: Evaluation): string {
  const title = `Rambla on ${evaluation.setup.map}`;
  const sections = [...headlineFigures(evaluation), ...detailFigures(evaluation)].map(
    (figure) => html`<section class="${figure.width === WIDE ? "wide" : ""}">
      <h2>${figure.title}</h2><p>${figure.note}</p>${drawPlot(figure)}${figure.table && drawTable(figure.table)}
    </section>`,
  );
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<h1>${title}</h1>
<p>${describeSetup(evaluation)} They and the paired tests resample whole contexts. Seed ${evaluation.setup.seed}.</p>
<main>${sections}</main>
</html>
`);
}
