import type { Sighting } from "../../tiles/landmarks.ts";
import type { OsmMap } from "../osm/map.ts";
import type { Network } from "../streets/network.ts";

export interface LandmarkOptions {
  /** A file from `rambla train-landmarks`, in place of the shipped familiar and unfamiliar models. */
  landmarkModel?: string;
  /** A CSV file of measured salience values by OSM object, which replace the map's proxies. */
  landmarkMeasures?: string;
  /** A CSV file of each category's relevance to each role, in place of the shipped table. */
  landmarkRoles?: string;
}

export interface Sightings {
  /** By index in the network's edges. */
  byEdge: (readonly Sighting[])[];
  roles: string[];
  counts: Record<string, number>;
}

export async function findSightings(_map: OsmMap, network: Network, _options: LandmarkOptions): Promise<Sightings> {
  return { byEdge: network.edges.map(() => []), roles: ["shopper", "staff", "student", "tourist"], counts: {} };
}
