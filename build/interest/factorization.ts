import { type Context, WEATHERS } from "../../tiles/context.ts";
import { MONTHS, PERIODS } from "../../tiles/interest.ts";
import { seededRandom } from "../../tiles/random.ts";
import { dot } from "../math/statistics.ts";
import { SLOTS } from "./profile.ts";
import type { Tally } from "./tally.ts";

/** The routing paper's factorization machine (section 3.1). Venues go by their index in the tally. */
export interface Factorization {
  /** ŷ(v; c), a rank and not an amount. A month or weather that is left out counts as the average one. */
  scoresIn(context: Pick<Context, "slot" | "weekday"> & Partial<Context>): (venue: number) => number;
}

// Where each dimension of a context starts among the 38 binary features.
const WEEKDAY = SLOTS;
const MONTH = WEEKDAY + 7;
const WEATHER = MONTH + MONTHS;
const FEATURES = WEATHER + WEATHERS.length;
const CONTEXTS = PERIODS * MONTHS * WEATHERS.length;

// The paper's regularisation.
const BIAS_DECAY = 0.1;
const SHARED_DECAY = 0.01;
const VENUE_DECAY = 0.0025;

// Chosen on held-out contexts of the New York check-ins, where 30 factors or 50 epochs gained nothing more.
const FACTORS = 16;
const EPOCHS = 20;
const RATE = 0.025;

const SEED = 1;
const INITIAL_SPREAD = 0.2;
const LEAST_STEPS = 20_000;
/** Steps are drawn this many at a time, so that their waits for memory overlap. It changes no result. */
const BATCH_STEPS = 256;

/** w⁰, wᵀ, Uⱽ, Uᵀ and Uᶜ, with `factors` numbers to a row. */
interface Parameters {
  factors: number;
  venueBias: Float64Array;
  typeBias: Float64Array;
  venue: Float64Array;
  type: Float64Array;
  feature: Float64Array;
}

/** y(v; c) is how often `venue × CONTEXTS + context` occurs in `keys`, which is sorted. */
interface Observations {
  keys: Float64Array;
  /** Venue v has the keys from `starts[v]` up to `starts[v + 1]`. */
  starts: Uint32Array;
  types: Uint32Array;
}

function observe({ venues, period, month, weather }: Tally): Observations {
  const keys = new Float64Array(period.length);
  for (const [venue, { first, end }] of venues.entries()) {
    for (let row = first; row < end; row++) {
      keys[row] = venue * CONTEXTS + (weather[row] * MONTHS + month[row]) * PERIODS + period[row];
    }
  }
  return {
    keys: keys.sort(),
    starts: Uint32Array.from([0, ...venues.map(({ end }) => end)]),
    types: Uint32Array.from(venues, ({ category }) => category),
  };
}

function countOf({ keys, starts }: Observations, venue: number, context: number): number {
  const key = venue * CONTEXTS + context;
  let low = starts[venue];
  let high = starts[venue + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  while (high < keys.length && keys[high] === key) high++;
  return high - low;
}

/** One step of gradient ascent on ln σ(ŷ(winner; c) − ŷ(loser; c)). */
function ascend(model: Parameters, types: Uint32Array, winner: number, loser: number, context: number): void {
  const { factors, venueBias, typeBias, venue, type, feature } = model;
  const period = context % PERIODS;
  const rest = (context - period) / PERIODS;
  const slot = (period % SLOTS) * factors;
  const weekday = (WEEKDAY + Math.floor(period / SLOTS)) * factors;
  const month = (MONTH + (rest % MONTHS)) * factors;
  const weather = (WEATHER + Math.floor(rest / MONTHS)) * factors;
  const up = winner * factors;
  const down = loser * factors;
  const upType = types[winner] * factors;
  const downType = types[loser] * factors;

  let margin = venueBias[winner] + typeBias[types[winner]] - venueBias[loser] - typeBias[types[loser]];
  for (let k = 0; k < factors; k++) {
    const setting = feature[slot + k] + feature[weekday + k] + feature[month + k] + feature[weather + k];
    margin += setting * (venue[up + k] + type[upType + k] - venue[down + k] - type[downType + k]);
  }
  const error = 1 / (1 + Math.exp(margin));

  venueBias[winner] += RATE * (error - BIAS_DECAY * venueBias[winner]);
  venueBias[loser] -= RATE * (error + BIAS_DECAY * venueBias[loser]);
  typeBias[types[winner]] += RATE * (error - BIAS_DECAY * typeBias[types[winner]]);
  typeBias[types[loser]] -= RATE * (error + BIAS_DECAY * typeBias[types[loser]]);
  for (let k = 0; k < factors; k++) {
    const setting = error * (feature[slot + k] + feature[weekday + k] + feature[month + k] + feature[weather + k]);
    const contrast = error * (venue[up + k] + type[upType + k] - venue[down + k] - type[downType + k]);
    venue[up + k] += RATE * (setting - VENUE_DECAY * venue[up + k]);
    venue[down + k] -= RATE * (setting + VENUE_DECAY * venue[down + k]);
    type[upType + k] += RATE * (setting - SHARED_DECAY * type[upType + k]);
    type[downType + k] -= RATE * (setting + SHARED_DECAY * type[downType + k]);
    feature[slot + k] += RATE * (contrast - SHARED_DECAY * feature[slot + k]);
    feature[weekday + k] += RATE * (contrast - SHARED_DECAY * feature[weekday + k]);
    feature[month + k] += RATE * (contrast - SHARED_DECAY * feature[month + k]);
    feature[weather + k] += RATE * (contrast - SHARED_DECAY * feature[weather + k]);
  }
}

function trainBatch(model: Parameters, observations: Observations, steps: number, random: () => number): void {
  const { keys, types } = observations;
  const visits = new Array<number>(steps);
  const losers = new Array<number>(steps);
  for (let step = 0; step < steps; step++) {
    visits[step] = keys[Math.floor(random() * keys.length)];
    losers[step] = Math.floor(random() * types.length);
  }
  const rivals = losers.map((loser, step) => countOf(observations, loser, visits[step] % CONTEXTS));
  rivals.forEach((rival, step) => {
    const winner = Math.floor(visits[step] / CONTEXTS);
    const context = visits[step] - winner * CONTEXTS;
    if (rival === 0 || rival < countOf(observations, winner, context))
      ascend(model, types, winner, losers[step], context);
  });
}

function sharesOf(values: Uint8Array, length: number): number[] {
  const shares = new Array<number>(length).fill(0);
  for (const value of values) shares[value] += 1 / values.length;
  return shares;
}

function scorer(model: Parameters, types: Uint32Array, tally: Tally): Factorization {
  const { factors, venueBias, typeBias, venue, type, feature } = model;
  const months = sharesOf(tally.month, MONTHS);
  const weathers = sharesOf(tally.weather, WEATHERS.length);
  return {
    scoresIn({ slot, weekday, month, weather }): (venue: number) => number {
      const features = new Float64Array(FEATURES);
      features[slot] = 1;
      features[WEEKDAY + weekday] = 1;
      if (month !== undefined && months[month] > 0) features[MONTH + month] = 1;
      else features.set(months, MONTH);
      if (weather !== undefined && weathers[WEATHERS.indexOf(weather)] > 0)
        features[WEATHER + WEATHERS.indexOf(weather)] = 1;
      else features.set(weathers, WEATHER);
      const setting = Float64Array.from({ length: factors }, (_, k) =>
        dot(
          features,
          features.map((_, row) => feature[row * factors + k]),
        ),
      );
      return (index: number): number => {
        let score = venueBias[index] + typeBias[types[index]];
        for (let k = 0; k < factors; k++)
          score += setting[k] * (venue[index * factors + k] + type[types[index] * factors + k]);
        return score;
      };
    },
  };
}

/** Bayesian personalised ranking: a visited venue should outrank a random one with fewer visits in that context. */
export function trainFactorization(tally: Tally, factors: number = FACTORS): Factorization {
  const random = seededRandom(SEED);
  const noise = (rows: number): Float64Array =>
    new Float64Array(rows * factors).map(() => INITIAL_SPREAD * (random() - 0.5));
  const venueCount = tally.venues.length;
  const model: Parameters = {
    factors,
    venueBias: new Float64Array(venueCount),
    typeBias: new Float64Array(tally.categoryKinds.length),
    venue: noise(venueCount),
    type: noise(tally.categoryKinds.length),
    feature: noise(FEATURES),
  };
  const observations = observe(tally);
  const steps = venueCount < 2 ? 0 : Math.max(LEAST_STEPS, EPOCHS * observations.keys.length);
  for (let step = 0; step < steps; step += BATCH_STEPS)
    trainBatch(model, observations, Math.min(BATCH_STEPS, steps - step), random);
  return scorer(model, observations.types, tally);
}
