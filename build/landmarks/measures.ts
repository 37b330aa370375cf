import type { Tree } from "./ranker/forest.ts";

/** Table 1 of the landmark paper, by its symbols. A row of features has them in this order. */
// biome-ignore format: one line a dimension
export const MEASURES = [
  "vis_col", "vis_its", "vis_siz",
  "str_cho", "str_itg", "str_vbl", "str_ci", "str_fe", "str_be",
  "sem_fun", "sem_nam", "sem_rel",
] as const;
export type Measure = (typeof MEASURES)[number];

/** NaN is a missing value. */
export type Measures = Record<Measure, number>;

export function rowOf(measures: Measures): number[] {
  return MEASURES.map((measure) => measures[measure]);
}

/**
 * Replaces each value by the share of its peers that it exceeds, a tie counting half. Models see only these ranks, so
 * one trained on hits in a search engine also serves a map that only has links to Wikidata.
 */
export function rankAmong(peers: readonly Measures[], measures: readonly Measure[] = MEASURES): void {
  for (const measure of measures) {
    const values = new Float64Array(peers.map((peer) => peer[measure]));
    const sorted = values.filter((value) => !Number.isNaN(value)).sort();
    const ranks = new Map<number, number>();
    for (let start = 0, end = 0; start < sorted.length; start = end) {
      while (sorted[end] === sorted[start]) end++;
      ranks.set(sorted[start], (start + end) / 2 / sorted.length);
    }
    for (const [i, peer] of peers.entries()) peer[measure] = ranks.get(values[i]) ?? Number.NaN;
  }
}

/** The paper's min-max scaling. A measure that is the same for all becomes missing. */
export function stretchAmong(peers: readonly Measures[]): void {
  for (const measure of MEASURES) {
    const scaled = minMaxScaled(peers.map((peer) => peer[measure]));
    for (const [i, peer] of peers.entries()) peer[measure] = scaled[i];
  }
}

export function minMaxScaled(values: number[]): number[] {
  const sorted = Float64Array.from(values.filter((value) => !Number.isNaN(value))).sort();
  return values.map((value) => (value - sorted[0]) / (sorted[sorted.length - 1] - sorted[0]));
}

/** The tree that parts the ranks of `peers` as this one parts their values. */
export function inRanks(tree: Tree, peers: readonly Measures[]): Tree {
  if (typeof tree === "number") return tree;
  const values = peers.map((peer) => peer[MEASURES[tree.feature]]).filter((value) => !Number.isNaN(value));
  const threshold = values.filter((value) => value <= tree.threshold).length / values.length;
  return { ...tree, threshold, low: inRanks(tree.low, peers), high: inRanks(tree.high, peers) };
}
