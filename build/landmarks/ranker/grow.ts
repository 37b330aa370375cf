import { type Column, MISSING_BIN } from "./bins.ts";
import type { Tree } from "./forest.ts";

export interface TreeSettings {
  leaves: number;
  depth: number;
  /** The share of its Newton step that a leaf takes. */
  rate: number;
  minLeafRows: number;
  minLeafHessian: number;
  /** Added to every leaf's hessian, which shrinks leaves of few rows. */
  ridge: number;
  /** More of a feature never lowers the score. */
  monotone: boolean;
}

/** For each row, the way its score should move and the loss's curvature there. */
export interface Gradients {
  lambdas: Float64Array;
  hessians: Float64Array;
}

interface Cut {
  feature: number;
  bin: number;
  missingLow: number;
  gain: number;
  lowValue: number;
  highValue: number;
}

interface Node {
  rows: number[];
  depth: number;
  value: number;
  /** The bounds that monotone cuts above have put on its leaves. */
  least: number;
  most: number;
  cut?: Cut;
  children?: [low: Node, high: Node];
}

const MIN_GAIN = 1e-12;

/** A regression tree on `rows` and `features`, always splitting the leaf that gains most. */
export function growTree(
  columns: readonly Column[],
  gradients: Gradients,
  sample: { rows: number[]; features: number[] },
  settings: TreeSettings,
): Tree {
  const findCut = cutFinder(columns, gradients, settings);
  const withCut = (node: Node): Node => {
    if (node.depth >= settings.depth || node.rows.length < 2 * settings.minLeafRows) return node;
    for (const feature of sample.features) findCut(node, feature);
    return node;
  };
  // Lambdas sum to 0 in every group, so the root's own step is 0.
  const root = withCut({ rows: sample.rows, depth: 0, value: 0, least: -Infinity, most: Infinity });
  const leaves = [root];
  while (leaves.length < settings.leaves) {
    const node = leaves.reduce((best, leaf) => ((leaf.cut?.gain ?? 0) > (best.cut?.gain ?? 0) ? leaf : best));
    if (!node.cut) break;
    node.children = divide(node, node.cut, columns[node.cut.feature], settings.monotone);
    leaves.splice(leaves.indexOf(node), 1, ...node.children.map(withCut));
  }
  return treeOf(root, columns, settings.rate);
}

function divide(node: Node, cut: Cut, { bins }: Column, monotone: boolean): [Node, Node] {
  const goesLow = (row: number): boolean => (bins[row] === MISSING_BIN ? cut.missingLow === 1 : bins[row] <= cut.bin);
  const { least, most } = node;
  const depth = node.depth + 1;
  const middle = (cut.lowValue + cut.highValue) / 2;
  return [
    { rows: node.rows.filter(goesLow), depth, value: cut.lowValue, least, most: monotone ? middle : most },
    {
      rows: node.rows.filter((row) => !goesLow(row)),
      depth,
      value: cut.highValue,
      least: monotone ? middle : least,
      most,
    },
  ];
}

function treeOf({ cut, children, value }: Node, columns: readonly Column[], rate: number): Tree {
  if (!cut || !children) return value * rate;
  return {
    feature: cut.feature,
    // A cut after the last bin parts the known values from the missing.
    threshold: columns[cut.feature].thresholds[cut.bin] ?? Number.MAX_VALUE,
    missingLow: cut.missingLow,
    gain: cut.gain,
    low: treeOf(children[0], columns, rate),
    high: treeOf(children[1], columns, rate),
  };
}

/** The returned function replaces a node's cut if one on `feature` gains more. */
function cutFinder(
  columns: readonly Column[],
  { lambdas, hessians }: Gradients,
  { minLeafRows, minLeafHessian, ridge, monotone }: TreeSettings,
): (node: Node, feature: number) => void {
  const binLambda = new Float64Array(MISSING_BIN + 1);
  const binHessian = new Float64Array(MISSING_BIN + 1);
  const binRows = new Uint32Array(MISSING_BIN + 1);
  // Twice the fall in the loss's second-order expansion when a leaf takes this value.
  const fall = (value: number, lambda: number, hessian: number): number =>
    value * (2 * lambda - (hessian + ridge) * value);

  return (node, feature) => {
    const { bins, thresholds } = columns[feature];
    const step = (lambda: number, hessian: number): number =>
      Math.min(node.most, Math.max(node.least, lambda / (hessian + ridge)));
    binLambda.fill(0);
    binHessian.fill(0);
    binRows.fill(0);
    let lambda = 0;
    let hessian = 0;
    for (const row of node.rows) {
      binLambda[bins[row]] += lambdas[row];
      binHessian[bins[row]] += hessians[row];
      binRows[bins[row]]++;
      lambda += lambdas[row];
      hessian += hessians[row];
    }
    const uncutFall = fall(step(lambda, hessian), lambda, hessian);
    const hasMissing = binRows[MISSING_BIN] > 0;

    for (let missingLow = 0; missingLow <= (hasMissing ? 1 : 0); missingLow++) {
      let lowLambda = missingLow * binLambda[MISSING_BIN];
      let lowHessian = missingLow * binHessian[MISSING_BIN];
      let lowRows = missingLow * binRows[MISSING_BIN];
      for (let bin = 0; bin <= thresholds.length; bin++) {
        if (binRows[bin] === 0) continue;
        lowLambda += binLambda[bin];
        lowHessian += binHessian[bin];
        lowRows += binRows[bin];
        if (Math.min(lowRows, node.rows.length - lowRows) < minLeafRows) continue;
        if (Math.min(lowHessian, hessian - lowHessian) < minLeafHessian) continue;
        const lowValue = step(lowLambda, lowHessian);
        const highValue = step(lambda - lowLambda, hessian - lowHessian);
        if (monotone && lowValue > highValue) continue;
        const gain =
          fall(lowValue, lowLambda, lowHessian) + fall(highValue, lambda - lowLambda, hessian - lowHessian) - uncutFall;
        if (gain <= (node.cut?.gain ?? 0) + MIN_GAIN) continue;
        const share = hasMissing ? missingLow : lowRows / node.rows.length;
        node.cut = { feature, bin, missingLow: share, gain, lowValue, highValue };
      }
    }
  };
}
