import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { LonLat } from "../../tiles/geo.ts";
import { standingScore } from "../../tiles/landmarks.ts";
import { rowOf } from "../landmarks/measures.ts";
import type { Familiarity } from "../landmarks/model.ts";
import { lengthOf } from "../landmarks/plane.ts";
import { scoreRow, type Tree } from "../landmarks/ranker/forest.ts";
import type { Group } from "../landmarks/ranker/lambdas.ts";
import { type RankerSettings, trainRanker } from "../landmarks/ranker/train.ts";
import { readRoles } from "../landmarks/roles.ts";
import { measureMap } from "../landmarks/training.ts";

/** The places along one written instruction, labelled 1 if it names them. Its offsets say where they stand. */
export interface StreetGroup extends Group {
  map: number;
  offsets: number[];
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

/** The RUN corpus's groups, measured on their own maps as a build would. What a build would not offer is left out. */
export async function readStreetGroups(dir: string): Promise<StreetGroup[]> {
  const lines = readFileSync(join(dir, "run_groups.jsonl"), "utf8").trim().split("\n");
  const instructions = lines.map((line): Instruction => JSON.parse(line));
  const groups: StreetGroup[] = [];
  for (const map of new Set(instructions.map((instruction) => instruction.map))) {
    const { plane, find } = await measureMap(join(dir, `manhattan_${map}.osm.pbf`), readRoles(undefined));
    for (const { path, candidates } of instructions.filter((instruction) => instruction.map === map)) {
      const [lon, lat] = path[path.length - 1];
      const group: StreetGroup = { map, rows: [], labels: [], offsets: [] };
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
        group.offsets.push(standingScore(toEndM, metres));
      }
      groups.push(group);
    }
  }
  return groups;
}

/** The trees that a street adds to the paper's two. Nobody knows how familiar the writers were, so both count half. */
export function trainStreet(groups: StreetGroup[], paper: Record<Familiarity, Tree[]>, seed: number): Tree[] {
  const started = groups.map((group) => ({
    ...group,
    offsets: group.rows.map(
      (row, i) => group.offsets[i] + (scoreRow(paper.familiar, row) + scoreRow(paper.unfamiliar, row)) / 2,
    ),
  }));
  return trainRanker(started.filter(namesOne), { ...STREET_SETTINGS, seed });
}

export function namesOne(group: Group): boolean {
  return group.labels.includes(1);
}
