import { RamblaError } from "../../tiles/errors.ts";
import { distanceM, type LonLat } from "../../tiles/geo.ts";
import { SCRAP } from "../../tiles/way.ts";
import type { Network } from "../streets/network.ts";
import type { Judge } from "./desirability.ts";

export interface Pair {
  from: LonLat;
  to: LonLat;
  /** Judged venues a square kilometre, around the middle of the two. */
  density: number;
}

/** In a straight line. The paper's limit is 1,500 m; below 300 m there is hardly a choice. */
const MIN_APART_M = 300;
const MAX_APART_M = 1500;
const DENSITY_RADIUS_M = 1000;
/** On a map 100 km wide, about one draw in 1,500 is near enough. */
const MOST_DRAWS_A_PAIR = 20_000;

/** Draws pairs of public, ground-level junctions that are joined on foot, in areas that the check-ins cover. */
export function drawPairs({ edges }: Network, judge: Judge, count: number, random: () => number): Pair[] {
  const corners = new Map<number, { point: LonLat; island: number }>();
  for (const { from, shape, way } of edges) {
    const isOrdinary = way.zone === 0 && way.startLevel === 0 && way.kind !== "ferry" && !(way.flags & SCRAP);
    if (isOrdinary) corners.set(from, { point: [shape[0], shape[1]], island: way.island });
  }
  const all = [...corners.values()];
  const pairs: Pair[] = [];
  for (let draw = 0; pairs.length < count; draw++) {
    if (all.length === 0 || draw > MOST_DRAWS_A_PAIR * (pairs.length + 10)) {
      throw new RamblaError(
        "BadInput",
        `The map has too few junctions ${MIN_APART_M} to ${MAX_APART_M} m apart near the check-ins to evaluate on.`,
      );
    }
    const start = all[Math.floor(random() * all.length)];
    const end = all[Math.floor(random() * all.length)];
    const apartM = distanceM(start.point[0], start.point[1], end.point[0], end.point[1]);
    if (start.island !== end.island || apartM < MIN_APART_M || apartM > MAX_APART_M) continue;
    const middle: LonLat = [(start.point[0] + end.point[0]) / 2, (start.point[1] + end.point[1]) / 2];
    const density = judge.near(middle, middle, DENSITY_RADIUS_M).length / (Math.PI * (DENSITY_RADIUS_M / 1000) ** 2);
    if (density > 0) pairs.push({ from: start.point, to: end.point, density });
  }
  return pairs;
}
