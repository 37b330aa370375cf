import { SALIENCE_STEPS } from "../../tiles/landmarks.ts";
import type { Candidate } from "./candidates.ts";
import { type Measured, measuresFor } from "./measured.ts";
import { MEASURES, type Measures, rankAmong, rowOf } from "./measures.ts";
import type { LandmarkModel } from "./model.ts";
import { proxiesOf } from "./proxies.ts";
import { scoreRow } from "./ranker/forest.ts";
import { type RoleTable, relevanceOf } from "./roles.ts";
import type { Scene } from "./scene.ts";
import { structureOf } from "./structure.ts";

/** Functional uniqueness counts the places of one purpose within about a block. */
const NEIGHBOURHOOD_M = 100;
/**
 * The street model's data has only named places, so it has no opinion on post boxes and bus stops. This is set by
 * judgement, to what it gives its least-named category, plain buildings.
 */
const FURNITURE_HANDICAP = 1;
/** Colour, intensity and relevance already run from 0 to 1, and too few places have a colour to rank it. */
const RANKED = MEASURES.filter((measure) => measure !== "vis_col" && measure !== "vis_its" && measure !== "sem_rel");

/** For each candidate, the twelve measures from 0 to 1: first for a walker without a role, then for each role. */
export function measureCandidates(
  scene: Scene,
  roles: RoleTable,
  measured?: Measured,
): (candidate: number) => Measures[] {
  const { candidates } = scene;
  const proxies = proxiesOf(scene.map, candidates);
  const structure = structureOf(scene);
  const fromMap = candidates.map((candidate, i): Measures => {
    const alike = scene.neighboursOf(candidate, NEIGHBOURHOOD_M).filter((other) => other.purpose === candidate.purpose);
    return Object.assign(proxies[i], structure[i], { sem_fun: 1 / alike.length, sem_rel: Number.NaN });
  });
  for (const indoors of [false, true]) {
    rankAmong(
      fromMap.filter((_, i) => candidates[i].indoors === indoors),
      RANKED,
    );
  }
  const roleNames = ["", ...roles.keys()];
  return (index) => {
    const { category, ids } = candidates[index];
    const own = ids.map((id) => measured?.get(id)).find((byRole) => byRole);
    return relevanceOf(roles, category).map((relevance, role) => {
      const measures = { ...fromMap[index], sem_rel: relevance };
      const given = measuresFor(own, roleNames[role]);
      if (given) for (const measure of MEASURES) if (!Number.isNaN(given[measure])) measures[measure] = given[measure];
      return measures;
    });
  };
}

/** A candidate's stored bytes, in the order of `walkerIndex`. */
export function scoreCandidate(
  model: LandmarkModel,
  { indoors, category, name }: Candidate,
  byRole: Measures[],
): Uint8ClampedArray {
  const rows = byRole.map(rowOf);
  const street = indoors ? undefined : model.street;
  const base = street ? scoreRow(street.trees, rows[0]) + (street.categories[category] ?? 0) : 0;
  const handicap = street && (name === undefined || category.endsWith("_stop")) ? FURNITURE_HANDICAP : 0;
  const weight = street?.weight ?? 1;
  const salience = new Uint8ClampedArray(2 * rows.length);
  for (const [role, row] of rows.entries()) {
    // Most roles rate a category alike, and scoring is a large part of the build.
    const twin = rows.findIndex((other) => other.every((value, i) => Object.is(value, row[i])));
    for (const [familiar, trees] of [model.unfamiliar, model.familiar].entries()) {
      salience[2 * role + familiar] =
        twin < role
          ? salience[2 * twin + familiar]
          : 128 + SALIENCE_STEPS * (base - handicap + weight * scoreRow(trees, row));
    }
  }
  return salience;
}
