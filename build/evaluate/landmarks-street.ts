import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { LonLat } from "../../tiles/geo.ts";
import { rowOf } from "../landmarks/measures.ts";
import type { Familiarity, LandmarkModel } from "../landmarks/model.ts";
import { lengthOf } from "../landmarks/plane.ts";
import { scoreRow, type Tree } from "../landmarks/ranker/forest.ts";
import type { Group } from "../landmarks/ranker/lambdas.ts";
import { hitRate, type RankerSettings, trainRanker } from "../landmarks/ranker/train.ts";
import { readRoles } from "../landmarks/roles.ts";
import { measureMap } from "../landmarks/training.ts";

/** The places along one written instruction, labelled 1 if it names them. */
export interface StreetGroup extends Group {
  map: number;
  /** For each place, the two terms of `standingScore` before their weights. */
  standing: number[][];
}

interface Instruction {
  map: number;
  path: LonLat[];
  candidates: { osm: string; metres: number; chosen: number }[];
}

/** Small, slow and monotone, because the labels are weak and three maps hold only some 600 places. */
const STREET_SETTINGS: Omit<RankerSettings, "seed"> = {
  trees: 100,
  leaves: 4,
  depth: 2,
  rate: 0.05,
  minLeafRows: 50,
  minLeafHessian: 0.001,
  ridge: 1,
  monotone: true,
  loss: "grades",
  groupShare: 0.7,
  featureShare: 0.5,
};

/** Steps of gradient ascent, after which the weights are steady to two decimals. */
const LOGIT_ROUNDS = 60;

/** The RUN corpus's groups, measured on their own maps as a build would. What a build would not offer is left out. */
export async function readStreetGroups(dir: string): Promise<StreetGroup[]> {
  const lines = readFileSync(join(dir, "run_groups.jsonl"), "utf8").trim().split("\n");
  const instructions = lines.map((line): Instruction => JSON.parse(line));
  const groups: StreetGroup[] = [];
  for (const map of new Set(instructions.map((instruction) => instruction.map))) {
    const { plane, find } = await measureMap(join(dir, `manhattan_${map}.osm.pbf`), readRoles(undefined));
    for (const { path, candidates } of instructions.filter((instruction) => instruction.map === map)) {
      const [lon, lat] = path[path.length - 1];
      const group: StreetGroup = { map, rows: [], labels: [], standing: [] };
      for (const { osm, metres, chosen } of candidates) {
        const found = find(osm);
        if (!found) continue;
        const { spots } = found.candidate;
        let toEndM = Infinity;
        for (let i = 0; i < spots.length; i += 2) {
          toEndM = Math.min(toEndM, lengthOf(spots[i] - lon * plane.eastScale, spots[i + 1] - lat * plane.northScale));
        }
        group.rows.push(rowOf(found.byRole[0]));
        group.labels.push(chosen);
        group.standing.push([-Math.log(1 + toEndM / 10), -metres / 10]);
      }
      groups.push(group);
    }
  }
  return groups;
}

/** The weights of the two terms of `standing`, and what a street adds to the paper's models. */
export interface StreetFit extends Pick<LandmarkModel, "street" | "outdoorWeight"> {
  standingWeights: number[];
}

/** First three weights by conditional logit, then trees on what is left. The writers' familiarity is unknown, so both models count half. */
export function trainStreet(all: StreetGroup[], paper: Record<Familiarity, Tree[]>, seed: number): StreetFit {
  const groups = all.filter(namesOne);
  const terms = groups.map(({ rows, standing }) =>
    rows.map((row, i) => [...standing[i], (scoreRow(paper.familiar, row) + scoreRow(paper.unfamiliar, row)) / 2]),
  );
  const weights = [0, 0, 0];
  for (let round = 0; round < LOGIT_ROUNDS; round++) {
    const slopes = [0, 0, 0];
    for (const [group, { labels }] of groups.entries()) {
      const odds = terms[group].map((own) => Math.exp(dot(weights, own)));
      for (const [i, own] of terms[group].entries()) {
        const surprise = labels[i] / sum(labels) - odds[i] / sum(odds);
        for (const term of own.keys()) slopes[term] += surprise * own[term];
      }
    }
    for (const term of weights.keys()) weights[term] += slopes[term] / groups.length;
  }
  const started = groups.map((group, i) => ({ ...group, offsets: terms[i].map((own) => dot(weights, own)) }));
  const street = trainRanker(started, { ...STREET_SETTINGS, seed });
  return { street, outdoorWeight: weights[2], standingWeights: weights.slice(0, 2) };
}

/** The share of the groups in which the best-scored place is one that the writer named. */
export function streetHitRate(groups: StreetGroup[], fit: StreetFit, paper: Tree[]): number {
  const answerable = groups.filter(namesOne).map((group) => ({
    ...group,
    offsets: group.rows.map(
      (row, i) => dot(fit.standingWeights, group.standing[i]) + fit.outdoorWeight * scoreRow(paper, row),
    ),
  }));
  return (hitRate(fit.street, answerable) * answerable.length) / groups.length;
}

function namesOne(group: Group): boolean {
  return group.labels.includes(1);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function dot(weights: number[], terms: number[]): number {
  return sum(weights.map((weight, i) => weight * terms[i]));
}
