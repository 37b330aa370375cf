import { WEATHERS } from "../../tiles/context.ts";
import { MONTHS, PERIODS } from "../../tiles/interest.ts";
import { groupBy } from "../math/group-by.ts";
import { dot, sum } from "../math/statistics.ts";
import type { Pace } from "./exposure.ts";
import { UNKNOWN_WEATHER } from "./inputs/weather.ts";
import { KINDS, type Kind } from "./kinds.ts";
import { PERIOD_SHARES, type Profile } from "./profile.ts";
import { shrinkPeriods } from "./shrink.ts";
import type { TalliedVenue, Tally } from "./tally.ts";

/**
 * Venues are compared by their share of the city's check-ins within a context. A share does not depend on how long
 * the context was watched, so uneven months, rare weather and holes in the data cancel out.
 */
export interface Shares {
  /** The whole city's weighted check-ins in each period. */
  city: Float64Array;
  /** By period, how much more or less than its usual share a kind takes. */
  kinds: Record<Kind, number[]>;
}

// In check-ins: the evidence at which an estimate is half way from its parent's to its own. Held-out contexts of the
// New York check-ins hardly tell these values from ones several times larger.
const KIND_PRIOR = 10;
const CATEGORY_PRIOR = 10;
const WEATHER_PRIOR = 50;
const MONTH_PRIOR = 300;

/** No rhythm is published that rests on fewer check-ins, because it would show when each of them was. */
const LEAST_FOR_RHYTHM = 6;

export function showsRhythm(venues: TalliedVenue[]): boolean {
  return sum(venues.map(({ first, end }) => end - first)) >= LEAST_FOR_RHYTHM;
}

export function countPeriods({ period, weight }: Tally, venues: TalliedVenue[]): Float64Array {
  const counts = new Float64Array(PERIODS);
  for (const { first, end } of venues) for (let row = first; row < end; row++) counts[period[row]] += weight[row];
  return counts;
}

/** Bends `parent`, a relative share by period, towards what was observed. Its mean over the city's check-ins is 1. */
export function refineShares(observed: Float64Array, parent: number[], city: Float64Array, prior: number): number[] {
  const scale = sum(observed) / dot(parent, city);
  const expected = parent.map((share, period) => scale * share * city[period]);
  const shares = shrinkPeriods(observed, expected, prior).map((ratio, period) => ratio * parent[period]);
  const mean = dot(shares, city) / sum(city);
  return shares.map((share) => share / mean);
}

export function byKind<Value>(make: (kind: Kind) => Value): Record<Kind, Value> {
  return Object.fromEntries(KINDS.map((kind) => [kind, make(kind)])) as Record<Kind, Value>;
}

export function kindShares(tally: Tally): Shares {
  const city = countPeriods(tally, tally.venues);
  const groups = groupBy(tally.venues, ({ kind }) => kind);
  const even = new Array<number>(PERIODS).fill(1);
  return {
    city,
    kinds: byKind((kind) => refineShares(countPeriods(tally, groups.get(kind) ?? []), even, city, KIND_PRIOR)),
  };
}

/** The same for each of the source's own categories that has a public venue, starting from its kind's. */
export function categoryShares(tally: Tally, { city, kinds }: Shares): Map<number, number[]> {
  const shares = new Map<number, number[]>();
  for (const [category, venues] of groupBy(tally.venues, (venue) => venue.category)) {
    if (!venues.some(({ isPublic }) => isPublic) || !showsRhythm(venues)) continue;
    shares.set(category, refineShares(countPeriods(tally, venues), kinds[venues[0].kind], city, CATEGORY_PRIOR));
  }
  return shares;
}

/** Each kind's observed over expected check-ins by month or by weather, given the periods in which they fell. */
function effects(
  tally: Tally,
  shares: Shares,
  column: Uint8Array,
  length: number,
  prior: number,
): Record<Kind, number[]> {
  const observed = byKind(() => new Float64Array(length));
  const city = Array.from({ length }, () => new Float64Array(PERIODS));
  for (const { kind, first, end } of tally.venues) {
    for (let row = first; row < end; row++) {
      observed[kind][column[row]] += tally.weight[row];
      city[column[row]][tally.period[row]] += tally.weight[row];
    }
  }
  return byKind((kind) => {
    const usualShare = sum(observed[kind]) / sum(shares.city);
    return city.map(
      (periods, value) => (observed[kind][value] + prior) / (usualShare * dot(periods, shares.kinds[kind]) + prior),
    );
  });
}

export function kindProfiles(tally: Tally, shares: Shares, pace: Pace): Record<Kind, Profile> {
  const months = effects(tally, shares, tally.month, MONTHS, MONTH_PRIOR);
  const weathers = effects(tally, shares, tally.weather, WEATHERS.length, WEATHER_PRIOR);
  const watched = new Set(tally.weather);
  return byKind((kind) => {
    const rates = shares.kinds[kind].map((share, period) => share * pace.periods[period]);
    const mean = dot(rates, PERIOD_SHARES);
    const byWeather = weathers[kind].map((effect, weather) => effect * pace.weathers[weather]);
    const isKnown = (weather: number): boolean => weather !== UNKNOWN_WEATHER && watched.has(weather);
    const knownShares = pace.weatherShares.map((share, weather) => (isKnown(weather) ? share : 0));
    const average = dot(byWeather, knownShares) / sum(knownShares) || 1;
    return {
      periods: rates.map((rate) => rate / mean),
      months: months[kind],
      weathers: byWeather.map((effect, weather) => (isKnown(weather) ? effect / average : 1)),
    };
  });
}
