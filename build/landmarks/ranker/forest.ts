import { sum } from "../../math/statistics.ts";

/** A leaf's value, or a split. */
export type Tree = number | Split;

export interface Split {
  feature: number;
  /** Values up to this go low. */
  threshold: number;
  /**
   * The share of a missing value that goes low: 0 or 1 where training saw missing values, otherwise the share of
   * training rows that went low, so that the score is averaged over what the value might be.
   */
  missingLow: number;
  gain: number;
  low: Tree;
  high: Tree;
}

/** Equation 1 of the landmark paper: the sum of the trees. NaN in `row` is a missing value. */
export function scoreRow(trees: readonly Tree[], row: ArrayLike<number>): number {
  let score = 0;
  for (const tree of trees) score += scoreTree(tree, row);
  return score;
}

export function scoreTree(root: Tree, row: ArrayLike<number>): number {
  let tree = root;
  while (typeof tree !== "number") {
    const value = row[tree.feature];
    if (value <= tree.threshold) tree = tree.low;
    else if (value > tree.threshold || tree.missingLow === 0) tree = tree.high;
    else if (tree.missingLow === 1) tree = tree.low;
    else return tree.missingLow * scoreTree(tree.low, row) + (1 - tree.missingLow) * scoreTree(tree.high, row);
  }
  return tree;
}

/** Each feature's share of the gain of all splits. */
export function gainImportance(trees: readonly Tree[], featureCount: number): number[] {
  const gains = new Array<number>(featureCount).fill(0);
  const visit = (tree: Tree): void => {
    if (typeof tree === "number") return;
    gains[tree.feature] += tree.gain;
    visit(tree.low);
    visit(tree.high);
  };
  trees.forEach(visit);
  const total = sum(gains);
  return gains.map((gain) => (total > 0 ? gain / total : 0));
}
