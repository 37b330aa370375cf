import { METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import type { OsmMap } from "../osm/map.ts";

/** Metres east and north. One scale serves a whole region: 50 km from its middle that is wrong by about 1%. */
export interface Plane {
  eastScale: number;
  northScale: number;
}

export function planeOf({ lat }: OsmMap): Plane {
  let totalLat = 0;
  for (let node = 0; node < lat.length; node++) totalLat += lat[node];
  return { eastScale: metresPerDegreeLon(totalLat / lat.length), northScale: METRES_PER_DEGREE };
}

export function lengthOf(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}
