import { ENCLOSED } from "../../tiles/way.ts";
import { beginLeg, type ShortestLeg } from "./leg.ts";
import type { Outing } from "./outing.ts";
import { Score, type Tally } from "./score.ts";
import { type Stroll, searchStrolls } from "./stroll.ts";

export interface Allowance {
  /** The leg begins this long after the departure. */
  startS: number;
  /** It may take this much longer than its shortest walk, before a way on a later leg closes. */
  spareS: number;
  budgetCm: number;
  /** The arcs of the legs before, whose venues have been counted. */
  seen: number[];
  /** For an alternative: the walk must differ from the edges in `outing.taken`. */
  mustDiffer: boolean;
}

/** An alternative shares at most this much of its length with the walks before it. */
export const MAX_SHARED = 0.6;

/** The search prices effort below the shortest walk's rate, which keeps more candidates; 0.7 did better than 1 or 1.4. */
const PRICE_SHARE = 0.7;

export function takenShare({ graph, taken }: Outing, arcs: number[]): number {
  return graph.lengthCmOf(arcs.filter((arc) => taken.has(arc >> 1))) / graph.lengthCmOf(arcs);
}

/** The best-scoring walk for one leg within its allowance. The shortest is a candidate, and wins ties. */
export function chooseWalk(outing: Outing, leg: ShortestLeg, allowance: Allowance): number[] {
  const { graph, passage, homeward } = outing;
  const { start, end } = leg;
  const { startS, spareS, budgetCm, seen, mustDiffer } = allowance;
  const score = new Score(outing);
  const shortest = score.tally(leg.arcs, seen);
  if (budgetCm < 1 || shortest.lengthCm === 0) return leg.arcs;
  const maxLengthCm = shortest.lengthCm + budgetCm;
  const maxDurationS = graph.durationSOf(leg.arcs) + spareS;
  beginLeg(outing, leg, leg.byFerry);
  // Only rain is a reason for a detour into a building that the shortest walk stays out of.
  if (!score.isWet && !leg.arcs.some((arc) => graph.arcs.flags[arc] & ENCLOSED)) passage.mask |= ENCLOSED;
  homeward.grow(outing, { root: end, isBackward: true, startS: 0, limitCm: maxLengthCm, goal: start });

  let best = leg.arcs;
  let bestTally = shortest;
  let bestScore = mustDiffer ? 0 : score.of(shortest, shortest);
  const consider = (stroll: Stroll, rate: (tally: Tally) => number): void => {
    for (const arcs of searchStrolls(outing, score, stroll)) {
      const tally = score.tally(arcs, seen);
      const rating = rate(tally);
      // Sums in another order differ in their last digits, and that is no reason for another walk.
      if (rating <= bestScore * (1 + 1e-9) || (mustDiffer && takenShare(outing, arcs) > MAX_SHARED)) continue;
      if (passage.spareS(arcs, startS) < 0 || graph.durationSOf(arcs) > maxDurationS) continue;
      best = arcs;
      bestTally = tally;
      bestScore = rating;
    }
  };
  const stroll = { start, end, startS, maxLengthCm, maxUnlitCm: shortest.unlitCm, shunsTaken: mustDiffer };

  // Light comes first: the walk that effort alone would choose sets how much darkness interest may use.
  if (shortest.unlitCm > 0 && !mustDiffer) {
    consider(stroll, (tally) => score.of({ ...tally, visits: shortest.visits }, shortest));
    bestScore = score.of(bestTally, shortest);
    stroll.maxUnlitCm = bestTally.unlitCm;
  }
  const visitsPerCm = (PRICE_SHARE * (bestTally.visits + score.baseVisits)) / bestTally.effortCm;
  consider({ ...stroll, visitsPerCm }, (tally) => score.of(tally, shortest));
  return best;
}
