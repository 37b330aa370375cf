import { median, quantile } from "../math/statistics.ts";
import { MEASURES, type Measure, type Passing, rawDesirability } from "./desirability.ts";
import type { TestContext } from "./holdout.ts";
import { METHODS, type Method } from "./methods.ts";
import { areaUnderCurve, type Interval, ratioOfSums, signFlipP, type Term } from "./statistics.ts";
import type { Predictor, Study } from "./study.ts";

/** One pair, walked by several methods. */
export interface Trial<Key extends string = Method> {
  /** An index into the study's contexts. */
  context: number;
  density: number;
  walks: Record<Key | "shortest", Passing>;
}

/** Every ratio is a share, so 1.3 is 130%. An interval is null where no walk passed a check-in. */
export interface Results {
  methods: Record<
    Method,
    {
      /** Check-ins passed a metre, over the shortest walk's, less 1. */
      gain: Interval | null;
      /** Rambla's gain less this method's, on the same pairs. */
      lead: Interval | null;
      leadP: number;
      /** The mean share of the oracle's, over the pairs where the oracle passes any check-in. */
      desirability: Record<Measure, Interval | null>;
      medianExtra: number;
    }
  >;
  /** The gain of the exact model less that of the tiles. */
  packing: { walks: number; loss: Interval | null };
  auc: { popularity: Interval | null; ours: Interval | null; byFactors: { factors: number; auc: Interval | null }[] };
  /** Gains when only the most context-sensitive venues count. */
  bySensitivity: { topPercent: number; gain: Record<Method, Interval | null> }[];
  /** By quarters of the shortest walk's length. */
  byDistance: { fromM: number; toM: number; medianExtraM: Record<Method, number> }[];
  /** By quarters of the judged venues a square kilometre. */
  byDensity: { from: number; to: number; gain: Record<Method, Interval | null> }[];
}

const TOP_PERCENTS = [100, 75, 50, 25, 10];

function mapValues<Key extends string, Value>(
  keys: Record<Key, unknown>,
  valueFor: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries((Object.keys(keys) as Key[]).map((key) => [key, valueFor(key)])) as Record<Key, Value>;
}

function quartersBy(trials: Trial[], keyOf: (trial: Trial) => number): { from: number; to: number; trials: Trial[] }[] {
  const sorted = trials.toSorted((a, b) => keyOf(a) - keyOf(b));
  return [0, 1, 2, 3]
    .map((quarter) => sorted.slice((quarter * sorted.length) >> 2, ((quarter + 1) * sorted.length) >> 2))
    .filter((part) => part.length > 0)
    .map((part) => ({ from: keyOf(part[0]), to: keyOf(part[part.length - 1]), trials: part }));
}

/** By how much one method's equation 2 exceeds another's, against the shortest walk's. */
function leadTerms<Key extends string>(trials: Trial<Key>[], visits: Float64Array[], method: Key, other: Key): Term[] {
  return trials.map(({ context, walks }) => {
    const score = (of: Key | "shortest"): number => rawDesirability(walks[of], visits[context], "sum");
    return { context, above: score(method) - score(other), below: score("shortest") };
  });
}

function gains(trials: Trial[], visits: Float64Array[]): Record<Method, Interval | null> {
  return mapValues(METHODS, (method) => ratioOfSums(leadTerms(trials, visits, method, "shortest")));
}

function shareOfOracle(trials: Trial[], visits: Float64Array[], method: Method, measure: Measure): Interval | null {
  const terms = trials.flatMap(({ context, walks }) => {
    const ideal = rawDesirability(walks.oracle, visits[context], measure);
    return ideal > 0
      ? [{ context, above: rawDesirability(walks[method], visits[context], measure) / ideal, below: 1 }]
      : [];
  });
  return ratioOfSums(terms);
}

function mostSensitive({ visits, sensitivity }: TestContext, topPercent: number): Float64Array {
  const ofVisited = sensitivity.filter((_, venue) => visits[venue] > 0);
  const least = quantile(ofVisited, 1 - topPercent / 100) ?? 0;
  return visits.map((count, venue) => (sensitivity[venue] >= least ? count : 0));
}

function meanAuc({ contexts }: Study, predict: Predictor): Interval | null {
  const terms = contexts.map((test, context) => ({
    context,
    above: areaUnderCurve(predict(test.context), test.visits),
    below: 1,
  }));
  return ratioOfSums(terms.filter(({ above }) => !Number.isNaN(above)));
}

export function summarise(study: Study, trials: Trial[], packingTrials: Trial<"ours" | "exact">[]): Results {
  const visits = study.contexts.map((context) => context.visits);
  const gain = gains(trials, visits);
  return {
    methods: mapValues(METHODS, (method) => {
      const lead = leadTerms(trials, visits, "ours", method);
      return {
        gain: gain[method],
        lead: ratioOfSums(lead),
        leadP: signFlipP(lead),
        desirability: mapValues(MEASURES, (measure) => shareOfOracle(trials, visits, method, measure)),
        medianExtra: median(trials.map(({ walks }) => walks[method].lengthM / walks.shortest.lengthM - 1)),
      };
    }),
    packing: { walks: packingTrials.length, loss: ratioOfSums(leadTerms(packingTrials, visits, "exact", "ours")) },
    auc: {
      popularity: meanAuc(study, () => study.popularity),
      ours: meanAuc(study, study.ours),
      byFactors: [...study.machines].map(([factors, machine]) => ({ factors, auc: meanAuc(study, machine) })),
    },
    bySensitivity: TOP_PERCENTS.map((topPercent) => ({
      topPercent,
      gain: gains(
        trials,
        study.contexts.map((context) => mostSensitive(context, topPercent)),
      ),
    })),
    byDistance: quartersBy(trials, ({ walks }) => walks.shortest.lengthM).map(({ from, to, trials }) => ({
      fromM: from,
      toM: to,
      medianExtraM: mapValues(METHODS, (method) =>
        median(trials.map(({ walks }) => walks[method].lengthM - walks.shortest.lengthM)),
      ),
    })),
    byDensity: quartersBy(trials, ({ density }) => density).map(({ from, to, trials }) => ({
      from,
      to,
      gain: gains(trials, visits),
    })),
  };
}
