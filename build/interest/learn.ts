import { PERIODS } from "../../tiles/interest.ts";
import { dot, sum } from "../math/statistics.ts";
import { categoryShares, countPeriods, kindProfiles, kindShares, refineShares, showsRhythm } from "./categories.ts";
import type { Pace } from "./exposure.ts";
import type { Factorization } from "./factorization.ts";
import { KINDS, type Kind } from "./kinds.ts";
import { PERIOD_SHARES, type Profile, SLOTS } from "./profile.ts";
import type { TalliedVenue, Tally } from "./tally.ts";

/** A venue that may be published. Its visits an hour are `visits` × its kind's profile × `ownPeriods`. */
export interface LearnedVenue {
  venue: TalliedVenue;
  visits: number;
  ownPeriods: number[];
}

export interface Learned {
  /** For the kinds with enough check-ins. */
  profiles: Map<Kind, Profile>;
  venues: LearnedVenue[];
}

// Chosen on held-out contexts of the New York check-ins.
const MACHINE_SHARE = 0.4;
const VENUE_PRIOR = 1;
const EXTRA_CHECKINS = 1;

const SCALING_ROUNDS = 4;

/**
 * Turns the machine's ranks into each venue's relative share by period. Under a softmax the venues' shares of a
 * context are proportional to exp(score); scaling rows and columns in turn then makes the table agree with every
 * venue's and every period's check-ins.
 */
function calibrate(machine: Factorization, indices: number[], totals: number[], city: Float64Array): Float32Array {
  const table = new Float32Array(indices.length * PERIODS);
  for (let period = 0; period < PERIODS; period++) {
    const scoreOf = machine.scoresIn({ slot: period % SLOTS, weekday: Math.floor(period / SLOTS) });
    for (let row = 0; row < indices.length; row++) table[row * PERIODS + period] = Math.exp(scoreOf(indices[row]));
  }
  const cityTotal = sum(city);
  const total = sum(totals);
  let columns = new Float64Array(PERIODS).fill(1);
  for (let round = 0; round < SCALING_ROUNDS; round++) {
    const next = new Float64Array(PERIODS);
    for (let row = 0; row < indices.length; row++) {
      const shares = table.subarray(row * PERIODS, (row + 1) * PERIODS);
      for (let period = 0; period < PERIODS; period++) shares[period] /= columns[period];
      const mean = dot(shares, city) / cityTotal;
      for (let period = 0; period < PERIODS; period++) {
        shares[period] /= mean;
        next[period] += (shares[period] * totals[row]) / total;
      }
    }
    columns = next;
  }
  return table;
}

/** Blends the factorization machine with counts that are shrunk from venue to category to kind. */
export function learnVenues(tally: Tally, pace: Pace, machine: Factorization): Learned {
  const shares = kindShares(tally);
  const { city } = shares;
  const categories = categoryShares(tally, shares);
  const indices = tally.venues.flatMap(({ isPublic }, index) => (isPublic ? [index] : []));
  const totals = indices.map((index) => sum(tally.weight.subarray(tally.venues[index].first, tally.venues[index].end)));
  const ranked = calibrate(machine, indices, totals, city);
  const weeklyPace = pace.periods.map((rate, period) => rate * PERIOD_SHARES[period]);
  const cityTotal = sum(city);

  const venues = indices.map((index, row): LearnedVenue => {
    const venue = tally.venues[index];
    const ofKind = shares.kinds[venue.kind];
    const ofCategory = categories.get(venue.category) ?? ofKind;
    const blend = (counted: number, period: number): number =>
      (1 - MACHINE_SHARE) * counted + MACHINE_SHARE * ranked[row * PERIODS + period];
    const own = showsRhythm([venue])
      ? refineShares(countPeriods(tally, [venue]), ofCategory, city, VENUE_PRIOR).map(blend)
      : ofCategory;
    return {
      venue,
      visits: ((totals[row] + EXTRA_CHECKINS) / cityTotal) * dot(ofKind, weeklyPace),
      ownPeriods: own.map((share, period) => share / ofKind[period]),
    };
  });
  const profiles = kindProfiles(tally, shares, pace);
  const known = KINDS.filter((kind) => showsRhythm(tally.venues.filter((venue) => venue.kind === kind)));
  return { profiles: new Map(known.map((kind) => [kind, profiles[kind]])), venues };
}
