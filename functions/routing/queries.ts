import type { RegionEntry } from "../../tiles/catalog.ts";
import type { Weather } from "../../tiles/context.ts";
import type { LonLat } from "../../tiles/geo.ts";
import type { Manifest } from "../../tiles/manifest.ts";

/** One pack, as one request sees it. */
export interface Region {
  entry: RegionEntry;
  manifest: Manifest;
  /** The verified bytes of these tiles, given in ascending order, fetched in one parallel round. */
  readTiles(tiles: number[]): Promise<Uint8Array[]>;
}

/** Who walks, and when. */
export interface Conditions {
  /** The departure, in seconds since 1970. */
  timeS: number;
  /** Undefined asks for the average over all weather. */
  weather: Weather | undefined;
  familiarity: number;
  avoidSteps: boolean;
  avoidFerries: boolean;
  /** Replaces the pack's estimate, so that an evaluation can route on an oracle or a baseline. */
  visitsOf?: (venueId: number) => number;
}

export interface Waypoint {
  /** With the region's continuous longitude. */
  point: LonLat;
  /** Undefined prefers the ground. */
  level?: number;
}

export interface RouteQuery extends Conditions {
  /** The start, any via points, and the end. */
  waypoints: Waypoint[];
  detourM?: number;
  gamma?: number;
  alternatives: number;
  /** Whether each leg should list its strides, for directions. */
  strides: boolean;
}

export interface LoopQuery extends Conditions {
  from: Waypoint;
  distanceM: number;
  seed: number;
  strides: boolean;
}

export interface ReachQuery extends Conditions {
  from: Waypoint;
  durationS: number;
}

export interface MatrixQuery extends Conditions {
  sources: Waypoint[];
  destinations: Waypoint[];
}
