import { seededRandom } from "../../../tiles/random.ts";
import { binColumns } from "./bins.ts";
import { scoreRow, scoreTree, type Tree } from "./forest.ts";
import { growTree, type TreeSettings } from "./grow.ts";
import { addLambdas, type Group, type Loss } from "./lambdas.ts";

export interface RankerSettings extends TreeSettings {
  trees: number;
  loss: Loss;
  /** The share of the groups, and of the features, that each tree is drawn to see. */
  groupShare: number;
  featureShare: number;
  seed: number;
}

/** LambdaMART (Burges, 2010): each tree takes a Newton step along the lambda gradients of the trees before it. */
export function trainRanker(groups: readonly Group[], settings: RankerSettings): Tree[] {
  const rows = groups.flatMap((group) => group.rows);
  const columns = binColumns(rows);
  const scores = Float64Array.from(groups.flatMap((group) => group.offsets ?? group.rows.map(() => 0)));
  const gradients = { lambdas: new Float64Array(rows.length), hessians: new Float64Array(rows.length) };
  const random = seededRandom(settings.seed);
  const trees: Tree[] = [];
  for (let round = 0; round < settings.trees; round++) {
    gradients.lambdas.fill(0);
    gradients.hessians.fill(0);
    const drawnRows: number[] = [];
    let start = 0;
    for (const { labels } of groups) {
      if (random() < settings.groupShare) {
        addLambdas(labels, start, scores, settings.loss, gradients);
        for (let i = 0; i < labels.length; i++) drawnRows.push(start + i);
      }
      start += labels.length;
    }
    const features = [...columns.keys()].filter(() => random() < settings.featureShare);
    const tree = growTree(columns, gradients, { rows: drawnRows, features }, settings);
    for (let row = 0; row < rows.length; row++) scores[row] += scoreTree(tree, rows[row]);
    trees.push(tree);
  }
  return trees;
}

/** The share of groups whose top-scored candidate has their best label. A tie at the top earns what a draw would. */
export function hitRate(trees: readonly Tree[], groups: readonly Group[]): number {
  let hits = 0;
  for (const { rows, labels, offsets } of groups) {
    const scores = rows.map((row, i) => scoreRow(trees, row) + (offsets?.[i] ?? 0));
    const topScore = Math.max(...scores);
    const bestLabel = Math.max(...labels);
    const topLabels = labels.filter((_, i) => scores[i] === topScore);
    hits += topLabels.filter((label) => label === bestLabel).length / topLabels.length;
  }
  return hits / groups.length;
}
