import { seededRandom } from "../../tiles/random.ts";
import { quantile, sum } from "../math/statistics.ts";

// Walks in one context are judged on the same check-ins and so are not independent. Both the bootstrap and the
// significance test therefore draw whole contexts.

/** An estimate with its 95% confidence interval. */
export interface Interval {
  value: number;
  low: number;
  high: number;
}

/** One walk's terms in a ratio of sums. */
export interface Term {
  context: number;
  above: number;
  below: number;
}

const RESAMPLES = 2000;
const SIGN_FLIPS = 99_999;
const SEED = 1;

function sumsByContext(terms: Term[]): Term[] {
  const sums = new Map<number, Term>();
  for (const { context, above, below } of terms) {
    const total = sums.get(context) ?? { context, above: 0, below: 0 };
    sums.set(context, { context, above: total.above + above, below: total.below + below });
  }
  return [...sums.values()];
}

/** Σ above / Σ below with a percentile bootstrap, or null where there is nothing to divide by. */
export function ratioOfSums(terms: Term[]): Interval | null {
  const sums = sumsByContext(terms);
  const ratioOf = (sample: Term[]): number =>
    sum(sample.map(({ above }) => above)) / sum(sample.map(({ below }) => below));
  const value = ratioOf(sums);
  if (!Number.isFinite(value)) return null;
  const random = seededRandom(SEED);
  const resample = (): number => ratioOf(sums.map(() => sums[Math.floor(random() * sums.length)]));
  const ratios = Array.from({ length: RESAMPLES }, resample).filter(Number.isFinite);
  return { value, low: quantile(ratios, 0.025) ?? value, high: quantile(ratios, 0.975) ?? value };
}

/** The two-sided p of a paired permutation test that `above` sums to zero. It is never below 1 in 100,000. */
export function signFlipP(terms: Term[]): number {
  const differences = sumsByContext(terms).map(({ above }) => above);
  // Sums in another order must not lose a tie to rounding.
  const observed = Math.abs(sum(differences)) * (1 - 1e-9);
  const random = seededRandom(SEED);
  let asLarge = 1;
  for (let flip = 0; flip < SIGN_FLIPS; flip++) {
    let total = 0;
    for (const difference of differences) total += random() < 0.5 ? difference : -difference;
    if (Math.abs(total) >= observed) asLarge++;
  }
  return asLarge / (SIGN_FLIPS + 1);
}

/** The chance that a visited venue outscores one without visits, a tie counting half. NaN without both kinds. */
export function areaUnderCurve(scores: Float64Array, visits: Float64Array): number {
  const visited = scores.filter((_, venue) => visits[venue] > 0).sort();
  const unvisited = scores.filter((_, venue) => visits[venue] === 0).sort();
  let beaten = 0;
  let beatenOrTied = 0;
  let wins = 0;
  for (const score of visited) {
    while (unvisited[beaten] < score) beaten++;
    while (unvisited[beatenOrTied] <= score) beatenOrTied++;
    wins += (beaten + beatenOrTied) / 2;
  }
  return wins / (visited.length * unvisited.length);
}
