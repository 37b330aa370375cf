import { distanceM, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { indexBoxes } from "../math/nearby.ts";
import { type Area, areaContains } from "../osm/areas.ts";
import { MISSING_NODE, type OsmMap } from "../osm/map.ts";

/** Under twice the distance at which a walk passes a venue, so no stretch of rim or path is left without one. */
export const SPACING_M = 50;

const PATHS = /^(footway|path|pedestrian|steps|track)$/;

/** Calls `visit` at even steps along a line, each at most SPACING_M long. Returns the line's length. */
export function stepAlong({ lon, lat }: OsmMap, nodes: number[], visit: (point: LonLat) => void): number {
  const lengthOf = (a: number, b: number): number =>
    a === MISSING_NODE || b === MISSING_NODE ? 0 : distanceM(lon[a], lat[a], lon[b], lat[b]);
  let totalM = 0;
  for (let i = 1; i < nodes.length; i++) totalM += lengthOf(nodes[i - 1], nodes[i]);
  const stepM = totalM / Math.ceil(totalM / SPACING_M);
  let aheadM = stepM / 2;
  for (let i = 1; i < nodes.length; i++) {
    const a = nodes[i - 1];
    const b = nodes[i];
    const lengthM = lengthOf(a, b);
    for (; aheadM < lengthM; aheadM += stepM) {
      const share = aheadM / lengthM;
      visit([lon[a] + share * (lon[b] - lon[a]), lat[a] + share * (lat[b] - lat[a])]);
    }
    aheadM -= lengthM;
  }
  return totalM;
}

/** Points along the paths inside each area, at most one to a square of SPACING_M. */
export function pathPoints(map: OsmMap, areas: Area[]): Map<Area, LonLat[]> {
  const points = new Map<Area, LonLat[]>(areas.map((area) => [area, []]));
  if (areas.length === 0) return points;
  const findAreasAt = indexBoxes(areas.length, (index) => areas[index].bounds);

  const taken = new Set<string>();
  const visit = ([lon, lat]: LonLat): void => {
    for (const found of findAreasAt(lon, lat, 0)) {
      const area = areas[found];
      const [west, south] = area.bounds;
      const column = Math.floor(((lon - west) * metresPerDegreeLon(south)) / SPACING_M);
      const row = Math.floor(((lat - south) * METRES_PER_DEGREE) / SPACING_M);
      const square = `${found} ${column} ${row}`;
      if (taken.has(square) || !areaContains(map, area, lon, lat)) continue;
      taken.add(square);
      points.get(area)?.push([lon, lat]);
    }
  };
  for (const { nodes, tags } of map.ways) {
    if (PATHS.test(tags.highway ?? "") && tags.footway !== "crossing") stepAlong(map, nodes, visit);
  }
  return points;
}
