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
const ZERO_SCORE_BYTE = 128;
/** Colour, intensity and relevance already run from 0 to 1, and too few places have a colour to rank it. */
const RANKED = MEASURES.filter((measure) => measure !== "vis_col" && measure !== "vis_its" && measure !== "sem_rel");

/**
 * For each candidate, the twelve measures from 0 to 1: first for a walker without a role, then for each role. Roles
 * that rate it alike, as most do, share one object, which is then scored once.
 */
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
    const byRelevance = new Map<number, Measures>();
    return relevanceOf(roles, category).map((relevance, role) => {
      const measures = byRelevance.get(relevance) ?? { ...fromMap[index], sem_rel: relevance };
      byRelevance.set(relevance, measures);
      const given = measuresFor(own, roleNames[role]);
      return given ? overridden(measures, given) : measures;
    });
  };
}

function overridden(measures: Measures, given: Measures): Measures {
  const merged = { ...measures };
  for (const measure of MEASURES) if (!Number.isNaN(given[measure])) merged[measure] = given[measure];
  return merged;
}

/** A candidate's stored bytes, in the order of `walkerIndex`. */
export function scoreCandidate(
  model: LandmarkModel,
  { indoors, category, name }: Candidate,
  byRole: Measures[],
): Uint8ClampedArray {
  const street = indoors ? undefined : model.street;
  const base = street ? scoreRow(street.trees, rowOf(byRole[0])) + (street.categories[category] ?? 0) : 0;
  const handicap = street && (name === undefined || category.endsWith("_stop")) ? FURNITURE_HANDICAP : 0;
  const weight = street?.weight ?? 1;
  const salience = new Uint8ClampedArray(2 * byRole.length);
  for (let role = 0; role < byRole.length; role++) {
    const twin = byRole.indexOf(byRole[role]);
    if (twin < role) {
      salience.copyWithin(2 * role, 2 * twin, 2 * twin + 2);
      continue;
    }
    const row = rowOf(byRole[role]);
    salience[2 * role] =
      ZERO_SCORE_BYTE + SALIENCE_STEPS * (base - handicap + weight * scoreRow(model.unfamiliar, row));
    salience[2 * role + 1] =
      ZERO_SCORE_BYTE + SALIENCE_STEPS * (base - handicap + weight * scoreRow(model.familiar, row));
  }
  return salience;
}
