import { type Clock, toWallS } from "../../tiles/clock.ts";
import { type Context, contextAt, WEATHERS } from "../../tiles/context.ts";
import { RamblaError } from "../../tiles/errors.ts";
import { periodOf } from "../../tiles/interest.ts";
import type { TalliedVenue, Tally } from "../interest/tally.ts";
import { groupBy } from "../math/group-by.ts";
import { median, sum } from "../math/statistics.ts";

/** An hour slot of a weekday in one weather, over all months, whose check-ins no model sees. */
export interface TestContext {
  /** When its walks start: the time of its middle check-in. */
  timeS: number;
  context: Context;
  /** The paper's y(v; c): check-ins, by judged venue. */
  visits: Float64Array;
  /** How far each of those lies from the venue's mean over the other contexts. */
  sensitivity: Float64Array;
}

export interface Holdout {
  contexts: TestContext[];
  isHeldOut(context: Context): boolean;
}

const HELD_OUT_SHARE = 0.25;
/** With fewer check-ins a context says nothing about a walk. */
const LEAST_CHECKINS = 10;
/** The sign test over n contexts cannot give a p below 2 / 2ⁿ, so fewer than this could never be significant. */
const LEAST_CONTEXTS = 6;

function cellOf(period: number, weather: number): number {
  return period * WEATHERS.length + weather;
}

/** Holds out a seeded quarter of the well-observed contexts: the busier half of those with any check-in. */
export function holdOut(tally: Tally, judged: TalliedVenue[], clock: Clock, random: () => number): Holdout {
  const judgedRows = judged.flatMap(({ first, end }, venue) =>
    Array.from({ length: end - first }, (_, step) => ({ venue, row: first + step })),
  );
  const cells = groupBy(judgedRows, ({ row }) => cellOf(tally.period[row], tally.weather[row]));
  const sizes = [...cells.values()].map((rows) => rows.length);
  const least = Math.max(LEAST_CHECKINS, median(sizes));
  const wellObserved = [...cells].filter(([, rows]) => rows.length >= least);
  const count = Math.floor(HELD_OUT_SHARE * wellObserved.length);
  if (count < LEAST_CONTEXTS) {
    throw new RamblaError(
      "BadInput",
      `Too few check-ins to evaluate: ${sum(sizes)} are at attractions on this map that have enough visitors. It takes ` +
        `${LEAST_CONTEXTS / HELD_OUT_SHARE} contexts with ${LEAST_CHECKINS} each, and there are ${wellObserved.length}.`,
    );
  }
  const chosen = wellObserved
    .map(([cell, rows]) => ({ cell, rows, draw: random() }))
    .sort((a, b) => a.draw - b.draw)
    .slice(0, count);

  const totals = Float64Array.from(judged, ({ first, end }) => end - first);
  const contexts = chosen.map(({ rows }): TestContext => {
    const visits = new Float64Array(judged.length);
    for (const { venue } of rows) visits[venue]++;
    const timeS = median(rows.map(({ row }) => tally.timeS[row]));
    const context = contextAt(toWallS(clock, timeS), WEATHERS[tally.weather[rows[0].row]]);
    const sensitivity = visits.map((count, venue) => Math.abs(count - (totals[venue] - count) / (cells.size - 1)));
    return { timeS, context, visits, sensitivity };
  });
  const heldOut = new Set(chosen.map(({ cell }) => cell));
  return {
    contexts,
    isHeldOut: (context) => heldOut.has(cellOf(periodOf(context), WEATHERS.indexOf(context.weather ?? "unknown"))),
  };
}
