import Flatbush from "flatbush";
import { type Bounds, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import type { OsmMap } from "../osm/map.ts";

/** Metres east and north. One scale serves a whole region: 50 km from its middle that is wrong by about 1%. */
export interface Plane {
  eastScale: number;
  northScale: number;
}

export function planeOf({ lat }: OsmMap): Plane {
  const meanLat = lat.reduce((sum, value) => sum + value, 0) / lat.length;
  return { eastScale: metresPerDegreeLon(meanLat), northScale: METRES_PER_DEGREE };
}

/** The numbers of the boxes within `reach` of a point along both axes. */
export type BoxFinder = (x: number, y: number, reach: number) => number[];

export function indexBoxes(count: number, boxOf: (index: number) => Bounds): BoxFinder {
  if (count === 0) return () => [];
  const index = new Flatbush(count);
  for (let i = 0; i < count; i++) {
    const box = boxOf(i);
    index.add(box[0], box[1], box[2], box[3]);
  }
  index.finish();
  return (x, y, reach) => index.search(x - reach, y - reach, x + reach, y + reach);
}

export function segmentBox(ax: number, ay: number, bx: number, by: number): Bounds {
  return [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
}

export function lengthOf(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy);
}
