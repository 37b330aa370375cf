import { PERIODS } from "../../tiles/interest.ts";
import { SLOTS } from "./profile.ts";

const SATURDAY = 5;
const WEEKDAYS = 7;

// What a check-in says about other periods than its own. Chosen on held-out contexts of the New York check-ins.
const NEXT_SLOT = 0.2;
const LIKE_DAY = 0.7;
const UNLIKE_DAY = 0.05;

/** Each period's value plus a share of the values of the periods that resemble it. */
function pool(values: ArrayLike<number>): Float64Array {
  const byDay = new Float64Array(PERIODS);
  for (let slot = 0; slot < SLOTS; slot++) {
    let working = 0;
    let weekend = 0;
    for (let day = 0; day < WEEKDAYS; day++) {
      const period = day * SLOTS + slot;
      const neighbours = values[(period + PERIODS - 1) % PERIODS] + values[(period + 1) % PERIODS];
      byDay[period] = values[period] + NEXT_SLOT * neighbours;
      if (day < SATURDAY) working += byDay[period];
      else weekend += byDay[period];
    }
    for (let day = 0; day < WEEKDAYS; day++) {
      const period = day * SLOTS + slot;
      const alike = (day < SATURDAY ? working : weekend) - byDay[period];
      byDay[period] += LIKE_DAY * alike + UNLIKE_DAY * (day < SATURDAY ? weekend : working);
    }
  }
  return byDay;
}

/**
 * Observed over expected visits in each period, as the mean of a gamma-Poisson posterior: evidence is pooled over like
 * periods, and the ratio stays near 1 until it outweighs `prior` visits.
 */
export function shrinkPeriods(observed: ArrayLike<number>, expected: ArrayLike<number>, prior: number): number[] {
  const seen = pool(observed);
  const due = pool(expected);
  const ratios: number[] = [];
  for (let period = 0; period < PERIODS; period++) ratios.push((seen[period] + prior) / (due[period] + prior));
  return ratios;
}
