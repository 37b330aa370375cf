import { type Landmark, SIGHTING_UNITS_PER_DEGREE, type Sighting } from "../../tiles/landmarks.ts";
import { inputError } from "../interest/inputs/text.ts";
import type { OsmMap } from "../osm/map.ts";
import type { Network } from "../streets/network.ts";
import { findPlaces } from "./candidates.ts";
import { type Measured, readMeasured } from "./measured.ts";
import { rankAmong } from "./measures.ts";
import { loadModel } from "./model.ts";
import { readRoles } from "./roles.ts";
import { measureCandidates, scoreCandidate } from "./salience.ts";
import { Scene } from "./scene.ts";
import { type Keep, Shortlist } from "./shortlist.ts";

export interface LandmarkOptions {
  /** A file from `rambla train-landmarks`, in place of the shipped familiar and unfamiliar models. */
  landmarkModel?: string;
  /** A CSV file of measured salience values by OSM object, which replace the map's proxies. */
  landmarkMeasures?: string;
  /** A CSV file of each category's relevance to each role, in place of the shipped table. */
  landmarkRoles?: string;
  /** Hears any warning. */
  progress?: (message: string) => void;
}

export interface Sightings {
  /** By index in the network's edges. */
  byEdge: (readonly Sighting[])[];
  roles: string[];
  counts: Record<string, number>;
}

const NONE: readonly Sighting[] = [];

/** Finds the map's candidates, scores them for every walker, and notes on each edge those that could be picked there. */
export async function findSightings(map: OsmMap, network: Network, options: LandmarkOptions): Promise<Sightings> {
  const { landmarkMeasures, progress } = options;
  const roleTable = readRoles(options.landmarkRoles, progress);
  const measured = landmarkMeasures === undefined ? undefined : readMeasured(landmarkMeasures, rankAmong, progress);
  const model = await loadModel(options.landmarkModel);
  const places = findPlaces(map);
  if (measured) checkMatches(measured, new Set(places.flatMap((place) => place.ids)), options);

  const roles = [...roleTable.keys()];
  const byEdge = network.edges.map(() => NONE);
  const scene = places.length > 0 ? new Scene(map, network, places) : undefined;
  if (!scene?.candidates.length) return { byEdge, roles, counts: { landmarks: 0 } };

  const measuresOf = measureCandidates(scene, roleTable, measured);
  const landmarks = scene.candidates.map((candidate, index): Landmark => {
    const { name, names, category } = candidate;
    return { name, names, category, salience: scoreCandidate(model, candidate, measuresOf(index)) };
  });
  const used = new Set<Landmark>();
  const keep: Keep = (sceneEdge, spot, mark) => {
    const edge = scene.edgeIds[sceneEdge];
    const landmark = landmarks[scene.spots.owners[spot]];
    const lon = onGrid(scene.spots.x[spot] / scene.plane.eastScale);
    const lat = onGrid(scene.spots.y[spot] / scene.plane.northScale);
    const known = byEdge[edge].find(
      (it) => it.landmark === landmark && it.location[0] === lon && it.location[1] === lat,
    );
    if (known) known.marks |= mark;
    else byEdge[edge] = [...byEdge[edge], { landmark, location: [lon, lat], marks: mark }];
    used.add(landmark);
  };
  const salience = landmarks.map((landmark) => landmark.salience);
  new Shortlist(scene, salience, keep).markAll();
  return { byEdge, roles, counts: { landmarks: used.size } };
}

function onGrid(degrees: number): number {
  return Math.round(degrees * SIGHTING_UNITS_PER_DEGREE) / SIGHTING_UNITS_PER_DEGREE;
}

function checkMatches(
  measured: Measured,
  ids: Set<string>,
  { landmarkMeasures = "", progress }: LandmarkOptions,
): void {
  const strays = [...measured.keys()].filter((key) => !ids.has(key));
  if (strays.length === measured.size) {
    throw inputError(
      landmarkMeasures,
      "no row names a landmark of this map. Name each by its OSM object, such as node/123",
    );
  }
  if (strays.length > 0)
    progress?.(`${landmarkMeasures}: ${strays.length} of ${measured.size} are not landmarks of this map`);
}
