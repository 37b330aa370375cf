import type { Gradients } from "./grow.ts";

/** Candidates that were compared with one another. */
export interface Group {
  /** A row of features for each candidate; NaN is a missing value. */
  rows: ArrayLike<number>[];
  /** Higher is better: grades from 0, or vote counts, as the loss says. */
  labels: number[];
  /** A known part of each score, which the trees add to. */
  offsets?: number[];
}

/**
 * - `grades`: equation 2 of the landmark paper, each pair weighted by the change in NDCG if it swapped.
 * - `damped-grades`: the same with LightGBM's default damping of well-parted pairs and of large groups.
 * - `votes`: each pair is pulled towards the share of votes that it got, as hard as it has votes.
 */
export type Loss = "grades" | "damped-grades" | "votes";

/** Adds one group's lambda gradients. Its rows start at `start` in `scores` and in `gradients`. */
export function addLambdas(labels: number[], start: number, scores: Float64Array, loss: Loss, into: Gradients): void {
  if (loss === "votes") addVoteLambdas(labels, start, scores, into);
  else addGradeLambdas(labels, start, scores, loss === "damped-grades", into);
}

function addGradeLambdas(
  grades: number[],
  start: number,
  scores: Float64Array,
  damped: boolean,
  into: Gradients,
): void {
  const order = rankOrder(scores.subarray(start, start + grades.length));
  const ideal = discountedGain(grades.toSorted((a, b) => b - a));
  const parted = scores[start + order[0]] !== scores[start + order[order.length - 1]];
  let total = 0;
  for (let highRank = 0; highRank < order.length; highRank++) {
    for (let lowRank = 0; lowRank < order.length; lowRank++) {
      const high = order[highRank];
      const low = order[lowRank];
      if (grades[high] <= grades[low]) continue;
      const lead = scores[start + high] - scores[start + low];
      let swap = ((2 ** grades[high] - 2 ** grades[low]) * Math.abs(discount(highRank) - discount(lowRank))) / ideal;
      if (damped && parted) swap /= 0.01 + Math.abs(lead);
      total += 2 * pull(start + high, start + low, lead, 1, swap, into);
    }
  }
  if (!damped || total === 0) return;
  const damping = Math.log2(1 + total) / total;
  for (let row = start; row < start + grades.length; row++) {
    into.lambdas[row] *= damping;
    into.hessians[row] *= damping;
  }
}

function addVoteLambdas(votes: number[], start: number, scores: Float64Array, into: Gradients): void {
  for (let a = 0; a < votes.length; a++) {
    for (let b = 0; b < a; b++) {
      const cast = votes[a] + votes[b];
      const lead = scores[start + a] - scores[start + b];
      if (cast > 0) pull(start + a, start + b, lead, votes[a] / cast, cast / (votes.length - 1), into);
    }
  }
}

/** RankNet's cross-entropy between the chance that row a wins, given its lead, and `target`. Returns the lambda. */
function pull(a: number, b: number, lead: number, target: number, weight: number, into: Gradients): number {
  const chance = 1 / (1 + Math.exp(-lead));
  const lambda = weight * (target - chance);
  const hessian = weight * chance * (1 - chance);
  into.lambdas[a] += lambda;
  into.lambdas[b] -= lambda;
  into.hessians[a] += hessian;
  into.hessians[b] += hessian;
  return lambda;
}

/** Indices from the highest score down; ties keep their order. */
export function rankOrder(scores: ArrayLike<number>): number[] {
  return Array.from(scores, (_, index) => index).sort((a, b) => scores[b] - scores[a]);
}

/** The DCG of grades in the order given. */
export function discountedGain(grades: number[]): number {
  return grades.reduce((sum, grade, rank) => sum + (2 ** grade - 1) * discount(rank), 0);
}

function discount(rank: number): number {
  return 1 / Math.log2(rank + 2);
}
