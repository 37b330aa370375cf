import type { Outing } from "./outing.ts";
import { CM_PER_UNIT_LAT, cmPerUnitLon } from "./plane.ts";
import type { Score } from "./score.ts";

/** A good loop is this near the asked length, and walks at most this share twice. */
export const TOLERANCE = 0.095;
/** Ground counts as covered once the walker is this far past it. */
const BEHIND_CM = 12_000;

export interface Loop {
  arcs: number[];
  rating: number;
  isGood: boolean;
}

export function isBetter(loop: Loop, than: Loop | undefined): boolean {
  return than === undefined || (loop.isGood === than.isGood ? loop.rating > than.rating : loop.isGood);
}

/** The length that is walked again on the same edges, and the length that comes back beside covered ground. */
function repeatsOf({ graph, taken, trail }: Outing, arcs: number[]): { againCm: number; besideCm: number } {
  const { head } = graph.arcs;
  const { lengthCm } = graph.edges;
  const repeats = { againCm: 0, besideCm: 0 };
  let behind = 0;
  let gapCm = 0;
  taken.renew(graph.edgeRows);
  trail.renew(graph, head[arcs[0]]);
  for (const arc of arcs) {
    for (gapCm += lengthCm[arc >> 1]; gapCm > BEHIND_CM; gapCm -= lengthCm[arcs[behind++] >> 1]) {
      trail.add(head[arcs[behind] ^ 1]);
    }
    if (!taken.add(arc >> 1)) repeats.againCm += lengthCm[arc >> 1];
    else if (trail.isNear(head[arc]) && trail.isNear(head[arc ^ 1])) repeats.besideCm += lengthCm[arc >> 1];
  }
  return repeats;
}

function enclosedCm2({ graph }: Outing, arcs: number[]): number {
  const { lon, lat } = graph.junctions;
  const { head } = graph.arcs;
  const baseLat = lat[head[arcs[0]]];
  let doubled = 0;
  for (const arc of arcs) {
    doubled += (lon[head[arc]] - lon[head[arc ^ 1]]) * (lat[head[arc]] + lat[head[arc ^ 1]] - 2 * baseLat);
  }
  return (Math.abs(doubled) / 2) * cmPerUnitLon(baseLat) * CM_PER_UNIT_LAT;
}

/** The usual score, marked down for a wrong length, for ground covered twice, and for a thin shape. */
export function rateLoop(outing: Outing, score: Score, arcs: number[], askedCm: number): Loop {
  const { lengthCm, effortCm, hassleCm, visits } = score.tally(arcs);
  const { againCm, besideCm } = repeatsOf(outing, arcs);
  const error = Math.abs(lengthCm / askedCm - 1);
  const roundness = (4 * Math.PI * enclosedCm2(outing, arcs)) / lengthCm ** 2;
  const faults = error + (2 * (againCm + besideCm)) / lengthCm;
  const rating =
    ((visits + score.baseVisits) / (effortCm + hassleCm)) * Math.sqrt(0.05 + roundness) * Math.exp(-4 * faults);
  return { arcs, rating, isGood: error <= TOLERANCE && 2 * againCm <= TOLERANCE * lengthCm };
}
