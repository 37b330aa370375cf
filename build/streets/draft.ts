import { distanceM, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { Way } from "../../tiles/way.ts";
import type { OsmMap, Tags } from "../osm/map.ts";

/** As a draft's `Way.zone`: private ground. Each connected estate gets its own number later. */
export const ESTATE = -1;

/**
 * A walkable run of points, not yet cut at junctions. Lines meet wherever they share a point, but an INDOOR line
 * meets others only on its own floor. The first point is on `way.startLevel` and the last on `way.endLevel`.
 */
export interface Line {
  /** A lift has the same point twice. */
  points: number[];
  /** `extraS` is for the whole line. Islands, components, scraps and door flags are filled in later. */
  way: Way;
  /** Its floors are a guess, so it joins the nearest floor of whatever it meets. */
  floorless?: boolean;
  /** Those of the mapped way that it follows, if any. */
  tags?: Tags;
}

/** Along a line that climbs, the first half counts as on the floor that it leaves. */
export function levelAt({ points, way }: Line, i: number): number {
  return 2 * i < points.length - 1 ? way.startLevel : way.endLevel;
}

/** The network while ways, squares and buildings are added to it. */
export class Draft {
  readonly map: OsmMap;
  /** By point. The map's nodes come first, under their own indices. */
  readonly lon: number[];
  readonly lat: number[];
  readonly lines: Line[] = [];
  /** Figures for the build's summary, by label. */
  readonly counts: Record<string, number> = {};
  private readonly sharedPoints = new Map<string, number>();
  private zoneCount = 0;

  constructor(map: OsmMap) {
    this.map = map;
    this.lon = toList(map.lon);
    this.lat = toList(map.lat);
  }

  addPoint(lon: number, lat: number): number {
    this.lon.push(Math.round(lon * UNITS_PER_DEGREE) / UNITS_PER_DEGREE);
    return this.lat.push(Math.round(lat * UNITS_PER_DEGREE) / UNITS_PER_DEGREE) - 1;
  }

  /** The same point for whoever asks at this place and height, so that the lines of overlapping areas meet there. */
  sharedPoint(lon: number, lat: number, height: string): number {
    const key = `${Math.round(lon * UNITS_PER_DEGREE)} ${Math.round(lat * UNITS_PER_DEGREE)} ${height}`;
    const point = this.sharedPoints.get(key) ?? this.addPoint(lon, lat);
    this.sharedPoints.set(key, point);
    return point;
  }

  lengthM(points: number[], first = 0, last = points.length - 1): number {
    const { lon, lat } = this;
    let lengthM = 0;
    for (let i = first; i < last; i++) {
      lengthM += distanceM(lon[points[i]], lat[points[i]], lon[points[i + 1]], lat[points[i + 1]]);
    }
    return lengthM;
  }

  shapeOf(points: number[], first: number, last: number): number[] {
    // Of the exact size: an array that is pushed to takes room for 17 numbers, and most shapes have 4.
    const shape = new Array<number>(2 * (last - first + 1));
    for (let i = first; i <= last; i++) {
      shape[2 * (i - first)] = this.lon[points[i]];
      shape[2 * (i - first) + 1] = this.lat[points[i]];
    }
    return shape;
  }

  newZone(): number {
    return ++this.zoneCount;
  }

  count(label: string, amount = 1): void {
    this.counts[label] = (this.counts[label] ?? 0) + amount;
  }
}

/** Several times faster than `Array.from`, which goes through an iterator. */
function toList(column: Float64Array): number[] {
  const list = new Array<number>(column.length);
  for (let i = 0; i < column.length; i++) list[i] = column[i];
  return list;
}
