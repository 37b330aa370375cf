import { type Context, SLOT_START_HOURS, WEATHERS } from "./context.ts";

/**
 * What turns a venue's traits into expected visits an hour. Traits come in two forms:
 *
 *     profile, level, n, factor × n     ln visits = (level + the profile's three entries) / LOG_STEPS
 *                                                   + factors · basis[period] / FACTOR_STEPS
 *     SCORED, n, rule × n               the first rule that covers the context gives the visits
 *
 * A rule is four bit masks (slots, weekdays, months, weathers) and ln score × SCORE_STEPS.
 */
export interface InterestModel {
  /** PROFILE_LENGTH entries for each kind of venue: by period, by month, by weather, and for the average weather. */
  profiles: Int8Array;
  /** The ways in which venues differ from their profile: the same number of entries for each period. */
  basis: Int8Array;
  /** The share of time with each of WEATHERS. */
  weatherShares: number[];
}

/** A period is one hour slot of one weekday. */
export const PERIODS = 7 * SLOT_START_HOURS.length;
export const MONTHS = 12;
const PROFILE_LENGTH = PERIODS + MONTHS + WEATHERS.length + 1;

export const LOG_STEPS = 16;
export const FACTOR_STEPS = 1024;
export const SCORE_STEPS = 1024;
export const SCORED = -1;
const RULE_LENGTH = 5;

export type VisitsOf = (traits: ArrayLike<number>, start: number) => number;

/** Periods run in order of time from Monday's midnight. */
export function periodOf({ weekday, slot }: Pick<Context, "weekday" | "slot">): number {
  return weekday * SLOT_START_HOURS.length + slot;
}

function scoreIn(context: Context, weatherShares: number[], traits: ArrayLike<number>, start: number): number {
  const asked = context.weather;
  let uncovered = asked === undefined ? (1 << WEATHERS.length) - 1 : 1 << WEATHERS.indexOf(asked);
  let visits = 0;
  const end = start + 2 + RULE_LENGTH * traits[start + 1];
  for (let at = start + 2; at < end && uncovered !== 0; at += RULE_LENGTH) {
    const onTime =
      (traits[at] >> context.slot) & (traits[at + 1] >> context.weekday) & (traits[at + 2] >> context.month);
    const covered = onTime & 1 ? uncovered & traits[at + 3] : 0;
    if (covered === 0) continue;
    const score = Math.exp(traits[at + 4] / SCORE_STEPS);
    if (asked !== undefined) return score;
    for (let weather = 0; weather < WEATHERS.length; weather++) {
      if ((covered >> weather) & 1) visits += score * weatherShares[weather];
    }
    uncovered ^= covered;
  }
  return visits;
}

/** The expected visits an hour, in one context, of the venue whose traits begin at `start`. */
export function visitsIn({ profiles, basis, weatherShares }: InterestModel, context: Context): VisitsOf {
  const period = periodOf(context);
  const month = PERIODS + context.month;
  const weather =
    PERIODS + MONTHS + (context.weather === undefined ? WEATHERS.length : WEATHERS.indexOf(context.weather));
  const row = period * (basis.length / PERIODS);
  return (traits: ArrayLike<number>, start: number): number => {
    if (traits[start] === SCORED) return scoreIn(context, weatherShares, traits, start);
    const profile = traits[start] * PROFILE_LENGTH;
    const level =
      traits[start + 1] + profiles[profile + period] + profiles[profile + month] + profiles[profile + weather];
    const count = traits[start + 2];
    let own = 0;
    for (let factor = 0; factor < count; factor++) own += traits[start + 3 + factor] * basis[row + factor];
    return Math.exp(level / LOG_STEPS + own / FACTOR_STEPS);
  };
}
