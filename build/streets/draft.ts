import { UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { Way } from "../../tiles/way.ts";
import type { OsmMap } from "../osm/map.ts";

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
  /** The map gives no floor for it, so it joins whichever floor it meets. */
  floorless?: boolean;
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
  private zoneCount = 0;

  constructor(map: OsmMap) {
    this.map = map;
    this.lon = Array.from(map.lon);
    this.lat = Array.from(map.lat);
  }

  addPoint(lon: number, lat: number): number {
    this.lon.push(Math.round(lon * UNITS_PER_DEGREE) / UNITS_PER_DEGREE);
    return this.lat.push(Math.round(lat * UNITS_PER_DEGREE) / UNITS_PER_DEGREE) - 1;
  }

  newZone(): number {
    return ++this.zoneCount;
  }

  count(label: string, amount = 1): void {
    this.counts[label] = (this.counts[label] ?? 0) + amount;
  }
}
