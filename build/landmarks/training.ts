import { RamblaError } from "../../tiles/errors.ts";
import { readMap } from "../osm/read.ts";
import { buildNetwork } from "../streets/build.ts";
import { type Candidate, findPlaces } from "./candidates.ts";
import { type Measured, measuresFor, readMeasured } from "./measured.ts";
import { inRanks, type Measures, rankAmong, stretchAmong } from "./measures.ts";
import type { Familiarity, LandmarkModel } from "./model.ts";
import type { Plane } from "./plane.ts";
import type { Tree } from "./ranker/forest.ts";
import { reportOf } from "./report.ts";
import { type RoleTable, readRoles } from "./roles.ts";
import { measureCandidates } from "./salience.ts";
import { Scene } from "./scene.ts";
import { crossValidate, trainOnPairs } from "./study.ts";
import { readSurvey } from "./survey.ts";
import { readPairs } from "./votes.ts";

/** Paths of files. The landmarks' measures come from `map`, from `measures`, or from both as in a build. */
export interface TrainingOptions {
  map?: string;
  measures?: string;
  roles?: string;
  survey?: string;
  progress?: (message: string) => void;
}

export interface Training {
  model: LandmarkModel;
  report: string;
}

interface MeasureSource {
  find(landmark: string, role: string): Measures | undefined;
  /** Rewrites a tree that was trained on these measures to take ranks. */
  forRanks(tree: Tree): Tree;
}

export interface MeasuredMap {
  plane: Plane;
  /** By OSM object, with its measures as `measureCandidates` orders them. */
  find(id: string): { candidate: Candidate; byRole: Measures[] } | undefined;
}

/** Trains both models on all the votes, and validates the same training on folds of them. */
export async function trainOnVotes(votes: string, options: TrainingOptions): Promise<Training> {
  const { map, progress } = options;
  const survey = options.survey === undefined ? undefined : readSurvey(options.survey, progress);
  const source = map === undefined ? fromFile(options) : await fromMap(map, options);
  const pairs = readPairs(votes, source.find, progress);
  const train = (group: Familiarity): Tree[] => trainOnPairs(group, pairs[group]).map(source.forRanks);
  const model = {
    familiar: train("familiar"),
    unfamiliar: train("unfamiliar"),
    credit: "",
  };
  return { model, report: reportOf(model, pairs, crossValidate(pairs), survey) };
}

/** Trees split on the values themselves. Among a few ranks, a left-out landmark would lie right on a threshold. */
function fromFile({ measures, progress }: TrainingOptions): MeasureSource {
  if (measures === undefined) {
    throw new RamblaError(
      "BadInput",
      "Give the landmarks' measures with --measures, or a map to take them from with --map.",
    );
  }
  const measured = readMeasured(measures, stretchAmong, progress);
  const peers = [...measured.values()].flatMap((byRole) => [...byRole.values()]);
  return {
    find: (landmark, role) => measuresFor(measured.get(landmark), role),
    forRanks: (tree) => inRanks(tree, peers),
  };
}

async function fromMap(path: string, options: TrainingOptions): Promise<MeasureSource> {
  const { measures, progress } = options;
  const roles = readRoles(options.roles, progress);
  const roleNames = ["", ...roles.keys()];
  const { find } = await measureMap(
    path,
    roles,
    measures === undefined ? undefined : readMeasured(measures, rankAmong, progress),
  );
  return { find: (landmark, role) => find(landmark)?.byRole[roleNames.indexOf(role)], forRanks: (tree) => tree };
}

/** The measures that a build of this map would give. */
export async function measureMap(path: string, roles: RoleTable, measured?: Measured): Promise<MeasuredMap> {
  const map = await readMap(path);
  const scene = new Scene(map, buildNetwork(map), findPlaces(map));
  const measuresOf = measureCandidates(scene, roles, measured);
  const indexById = new Map(scene.candidates.flatMap(({ ids }, index) => ids.map((id) => [id, index] as const)));
  return {
    plane: scene.plane,
    find: (id: string): ReturnType<MeasuredMap["find"]> => {
      const index = indexById.get(id);
      return index === undefined ? undefined : { candidate: scene.candidates[index], byRole: measuresOf(index) };
    },
  };
}
