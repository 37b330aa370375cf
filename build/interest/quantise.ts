import { FACTOR_STEPS, type InterestModel, LOG_STEPS, PERIODS } from "../../tiles/interest.ts";
import { seededRandom } from "../../tiles/random.ts";
import { dot, sum } from "../math/statistics.ts";
import type { Draw } from "./draws.ts";
import type { Profile } from "./profile.ts";

/** On held-out contexts of the New York check-ins, this many keep the gain within a point of the exact model's. */
const COMPONENTS = 12;
/** A unit vector's entries then fit a byte, and a venue's factors mostly fit a one-byte varint. */
const BASIS_STEPS = 127;
const POWER_ITERATIONS = 60;
/** The exponential of this is exactly 0. */
const LOG_OF_ZERO = -800;

/** `| 0` keeps -0 out of the traits. */
export function toSteps(value: number, steps: number): number {
  return Math.round(Math.max(LOG_OF_ZERO, Math.log(value)) * steps) | 0;
}

/** A venue's logarithmic departure from its profile, split into a constant and a shape that sums to 0. */
function departure(ownPeriods: number[]): { mean: number; shape: number[] } {
  const logs = ownPeriods.map(Math.log);
  const mean = sum(logs) / PERIODS;
  return { mean, shape: logs.map((log) => log - mean) };
}

function addMultiple(total: Float64Array, values: number[], factor: number): void {
  for (let i = 0; i < total.length; i++) total[i] += factor * values[i];
}

/** The principal components of the venues' shapes, with busy venues counting for more, by power iteration. */
function principalShapes(draws: Draw[]): number[][] {
  const covariance = Array.from({ length: PERIODS }, () => new Float64Array(PERIODS));
  let count = 0;
  for (const { visits, ownPeriods } of draws) {
    if (!ownPeriods) continue;
    count++;
    const { shape } = departure(ownPeriods);
    for (let row = 0; row < PERIODS; row++) addMultiple(covariance[row], shape, visits * shape[row]);
  }
  const random = seededRandom(1);
  const components: number[][] = [];
  while (components.length < Math.min(COMPONENTS, count)) {
    let vector = covariance.map(() => random() - 0.5);
    for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
      let next = covariance.map((line) => dot(line, vector));
      for (const component of components) {
        const overlap = dot(component, next);
        next = next.map((value, period) => value - overlap * component[period]);
      }
      const length = Math.sqrt(dot(next, next)) || 1;
      vector = next.map((value) => value / length);
    }
    components.push(vector);
  }
  return components;
}

function profileRow({ periods, months, weathers }: Profile, weatherShares: number[]): number[] {
  const factors = [...periods, ...months, ...weathers, dot(weathers, weatherShares)];
  return factors.map((factor) => Math.max(-127, Math.min(127, toSteps(factor, LOG_STEPS))));
}

/** The model, and each draw's traits. */
export function quantise(draws: Draw[], weatherShares: number[]): { model: InterestModel; traits: number[][] } {
  const profiles = [...new Set(draws.map(({ profile }) => profile))];
  const components = principalShapes(draws);
  const traits = draws.map(({ visits, profile, ownPeriods }) => {
    if (!ownPeriods) return [profiles.indexOf(profile), toSteps(visits, LOG_STEPS), 0];
    const { mean, shape } = departure(ownPeriods);
    const factors = components.map((component) => Math.round((dot(component, shape) * FACTOR_STEPS) / BASIS_STEPS) | 0);
    return [profiles.indexOf(profile), toSteps(visits * Math.exp(mean), LOG_STEPS), factors.length, ...factors];
  });
  const basis = Array.from({ length: PERIODS }, (_, period) =>
    components.map((component) => Math.round(component[period] * BASIS_STEPS)),
  );
  const model = {
    profiles: Int8Array.from(profiles.flatMap((profile) => profileRow(profile, weatherShares))),
    basis: Int8Array.from(basis.flat()),
    weatherShares,
  };
  return { model, traits };
}
