import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { LonLat } from "../../tiles/geo.ts";
import { rowOf } from "../landmarks/measures.ts";
import type { Familiarity, StreetModel } from "../landmarks/model.ts";
import { lengthOf } from "../landmarks/plane.ts";
import { scoreRow, type Tree } from "../landmarks/ranker/forest.ts";
import type { Group } from "../landmarks/ranker/lambdas.ts";
import { hitRate, type RankerSettings, trainRanker } from "../landmarks/ranker/train.ts";
import { readRoles } from "../landmarks/roles.ts";
import { measureMap } from "../landmarks/training.ts";
import { dot, sum } from "../math/statistics.ts";

/** The places along one written instruction, labelled 1 if it names them. */
export interface StreetGroup extends Group {
  map: number;
  /** For each place, the two terms of `standingScore` before their weights. */
  standing: number[][];
  categories: string[];
}

interface Instruction {
  map: number;
  path: LonLat[];
  candidates: { osm: string; metres: number; chosen: number }[];
}

/** A few monotone stumps: three maps hold only some 600 places, and larger trees learnt those by heart. */
const STREET_SETTINGS: Omit<RankerSettings, "seed"> = {
  trees: 30,
  leaves: 2,
  depth: 1,
  rate: 0.05,
  minLeafRows: 300,
  minLeafHessian: 0.001,
  ridge: 1,
  monotone: true,
  loss: "grades",
  groupShare: 0.7,
  featureShare: 0.5,
};

/** Steps of gradient ascent, after which the weights are steady to two decimals. */
const LOGIT_ROUNDS = 80;
/** The pull of a category's score towards 0, so that a category needs many mentions to move. */
const CATEGORY_RIDGE = 20;
/** A category appears in only some groups, so its score takes longer steps. */
const CATEGORY_STEP = 3;

/** The RUN corpus's groups, measured on their own maps as a build would. What a build would not offer is left out. */
export async function readStreetGroups(dir: string): Promise<StreetGroup[]> {
  const lines = readFileSync(join(dir, "run_groups.jsonl"), "utf8").trim().split("\n");
  const instructions = lines.map((line): Instruction => JSON.parse(line));
  const groups: StreetGroup[] = [];
  for (const map of new Set(instructions.map((instruction) => instruction.map))) {
    const { plane, find } = await measureMap(join(dir, `manhattan_${map}.osm.pbf`), readRoles(undefined));
    for (const { path, candidates } of instructions.filter((instruction) => instruction.map === map)) {
      const [lon, lat] = path[path.length - 1];
      const group: StreetGroup = { map, rows: [], labels: [], standing: [], categories: [] };
      for (const { osm, metres, chosen } of candidates) {
        const found = find(osm);
        if (!found) continue;
        const { spots } = found.candidate;
        let toEndM = Infinity;
        for (let i = 0; i < spots.length; i += 2) {
          toEndM = Math.min(toEndM, lengthOf(spots[i] - lon * plane.eastScale, spots[i + 1] - lat * plane.northScale));
        }
        group.rows.push(rowOf(found.byRole[0]));
        group.categories.push(found.candidate.category);
        group.labels.push(chosen);
        group.standing.push([-Math.log(1 + toEndM / 10), -metres / 10]);
      }
      groups.push(group);
    }
  }
  return groups;
}

export interface StreetFit {
  street: StreetModel;
  /** For the two terms of `standing`. */
  standingWeights: number[];
}

/** First a conditional logit, then trees on what it leaves. The writers' familiarity is unknown: both models count half. */
export function trainStreet(all: StreetGroup[], paper: Record<Familiarity, Tree[]>, seed: number): StreetFit {
  const groups = all.filter(namesOne);
  const terms = groups.map(({ rows, standing }) =>
    rows.map((row, i) => [...standing[i], (scoreRow(paper.familiar, row) + scoreRow(paper.unfamiliar, row)) / 2]),
  );
  const weights = [0, 0, 0];
  const categories: StreetModel["categories"] = {};
  const scoresOf = (group: number): number[] =>
    terms[group].map((own, i) => dot(weights, own) + (categories[groups[group].categories[i]] ?? 0));

  for (let round = 0; round < LOGIT_ROUNDS; round++) {
    const slopes = [0, 0, 0];
    const categorySlopes = new Map<string, number>();
    for (const [group, { labels, categories: kinds }] of groups.entries()) {
      // The likelihood is that of drawing any one of the named places, which is what a hit rate counts.
      const odds = scoresOf(group).map(Math.exp);
      const [namedOdds, allOdds] = [dot(labels, odds), sum(odds)];
      for (const [i, own] of terms[group].entries()) {
        const surprise = (labels[i] * odds[i]) / namedOdds - odds[i] / allOdds;
        for (const term of own.keys()) slopes[term] += surprise * own[term];
        categorySlopes.set(kinds[i], (categorySlopes.get(kinds[i]) ?? 0) + surprise);
      }
    }
    for (const term of weights.keys()) weights[term] += slopes[term] / groups.length;
    for (const [category, slope] of categorySlopes) {
      const score = categories[category] ?? 0;
      categories[category] = score + (CATEGORY_STEP * (slope - CATEGORY_RIDGE * score)) / groups.length;
    }
  }
  const started = groups.map((group, i) => ({ ...group, offsets: scoresOf(i) }));
  const trees = trainRanker(started, { ...STREET_SETTINGS, seed });
  return { street: { weight: weights[2], trees, categories }, standingWeights: weights.slice(0, 2) };
}

/** The share of the groups in which the best-scored place is one that the writer named. */
export function streetHitRate(groups: StreetGroup[], { street, standingWeights }: StreetFit, paper: Tree[]): number {
  const answerable = groups.filter(namesOne).map((group) => ({
    ...group,
    offsets: group.rows.map(
      (row, i) =>
        dot(standingWeights, group.standing[i]) +
        street.weight * scoreRow(paper, row) +
        (street.categories[group.categories[i]] ?? 0),
    ),
  }));
  return (hitRate(street.trees, answerable) * answerable.length) / groups.length;
}

function namesOne(group: Group): boolean {
  return group.labels.includes(1);
}
