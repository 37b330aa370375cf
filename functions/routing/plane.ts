import { METRES_PER_DEGREE, metresPerDegreeLon, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { Graph } from "./graph.ts";

export const CM_PER_UNIT_LAT = (100 * METRES_PER_DEGREE) / UNITS_PER_DEGREE;

export function cmPerUnitLon(latUnits: number): number {
  return (100 * metresPerDegreeLon(latUnits / UNITS_PER_DEGREE)) / UNITS_PER_DEGREE;
}

/** No allowed walk strays further towards the pole than this from either of its ends. */
const POLEWARD_UNITS = 0.25 * UNITS_PER_DEGREE;

/** Lengths are rounded to centimetres, so a bound may overshoot a little. A search goes this much further. */
export const ROUNDING_CM = 20;

/** Straight distances to one junction, scaled so as never to exceed the length of a walk: the A* bound. */
export class Beeline {
  private readonly lons: Int32Array;
  private readonly lats: Int32Array;
  private readonly lon: number;
  private readonly lat: number;
  private readonly lonScale: number;

  constructor(graph: Graph, junction: number) {
    this.lons = graph.junctions.lon;
    this.lats = graph.junctions.lat;
    this.lon = this.lons[junction];
    this.lat = this.lats[junction];
    this.lonScale = cmPerUnitLon(Math.min(90 * UNITS_PER_DEGREE, Math.abs(this.lat) + POLEWARD_UNITS));
  }

  cmFrom(junction: number): number {
    const east = (this.lons[junction] - this.lon) * this.lonScale;
    const north = (this.lats[junction] - this.lat) * CM_PER_UNIT_LAT;
    return 0.999 * Math.sqrt(east * east + north * north);
  }
}
