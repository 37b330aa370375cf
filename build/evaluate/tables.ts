import type { Evaluation } from "./evaluate.ts";
import { METHOD_KEYS, METHODS } from "./methods.ts";
import type { Interval } from "./statistics.ts";

/** The first row is the header. */
export type Cells = string[][];

export function whole(value: number): string {
  return (Math.round(value) || 0).toLocaleString("en-US");
}

export function percent(share: number): string {
  return `${whole(100 * share)}%`;
}

function points(share: number): string {
  return (Math.round(1000 * share) / 10).toFixed(1);
}

function withInterval(interval: Interval | null, format: (value: number) => string): string {
  return interval ? `${format(interval.value)} (${format(interval.low)} to ${format(interval.high)})` : "n/a";
}

export function describeSetup({ setup }: Evaluation): string {
  const unanswered = setup.unanswered > 0 ? ` ${whole(setup.unanswered)} more pairs had no walk.` : "";
  return (
    `${whole(setup.walks)} walks with a detour of up to ${whole(setup.detourM)} m, judged on ` +
    `${whole(setup.heldOutCheckins)} of ${whole(setup.checkins)} check-ins, in ${setup.heldOutContexts} held-out ` +
    `contexts, at ${whole(setup.judgedVenues)} venues.${unanswered} Intervals are 95%.`
  );
}

export function describePacking({ packing: { loss, walks } }: Evaluation): string {
  return `Packing into tiles loses ${withInterval(loss, points)} points of gain against the exact model, over ${whole(walks)} walks.`;
}

export function gainTable({ methods }: Evaluation): Cells {
  const rows = METHOD_KEYS.map((method) => {
    const { gain, lead, leadP, medianExtra } = methods[method];
    const comparison = method === "ours" ? ["", ""] : [withInterval(lead, points), leadP.toPrecision(1)];
    return [METHODS[method], withInterval(gain, percent), `${points(medianExtra)}%`, ...comparison];
  });
  return [["Method", "Gain over the shortest", "Median extra", "Rambla's lead, points", "p"], ...rows];
}

export function desirabilityTable({ methods }: Evaluation): Cells {
  const rows = METHOD_KEYS.filter((method) => method !== "oracle").map((method) => [
    METHODS[method],
    ...Object.values(methods[method].desirability).map((share) => withInterval(share, (value) => value.toFixed(2))),
  ]);
  return [["Desirability (oracle = 1)", "Sum", "Mean", "Best of each segment", "Best of the walk"], ...rows];
}

function aucTable({ auc }: Evaluation): Cells {
  const row = (label: string, area: Interval | null): string[] => [
    label,
    withInterval(area, (value) => value.toFixed(3)),
  ];
  return [
    ["Ranking of venues", "AUC"],
    row("Popularity", auc.popularity),
    ...auc.byFactors.map(({ factors, auc }) => row(`Machine with ${factors} factors`, auc)),
    row(METHODS.ours, auc.ours),
  ];
}

function align(rows: Cells): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function toText(evaluation: Evaluation): string {
  const tables = [gainTable, desirabilityTable, aucTable].map((table) => align(table(evaluation)));
  return [describeSetup(evaluation), ...tables, describePacking(evaluation)].join("\n\n");
}
