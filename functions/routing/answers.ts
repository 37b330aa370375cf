import type { Context } from "../../tiles/context.ts";
import type { LonLat } from "../../tiles/geo.ts";
import type { Sighting } from "../../tiles/landmarks.ts";
import type { Way } from "../../tiles/way.ts";

// Longitudes in answers are the region's continuous ones: pass them through wrapLon on the way out.

export interface Snapped {
  location: LonLat;
  /** How far the asked point moved. */
  distanceM: number;
  level: number;
  way: Way;
}

export interface Place {
  name?: string;
  category: string;
  location: LonLat;
  /** Expected visits in the asked context. */
  visits: number;
}

/** Another way that leaves a junction. */
export interface Branch {
  bearingDeg: number;
  way: Way;
}

/** One edge of a walk, or the part of it that is walked. */
export interface Stride {
  way: Way;
  /** Whether the edge is walked from its first junction to its last. */
  forward: boolean;
  /** Indices into the walk's coordinates. */
  firstVertex: number;
  lastVertex: number;
  lengthM: number;
  durationS: number;
  fromLevel: number;
  toLevel: number;
  /** The direction of travel on its first and last axial segment. */
  startBearingDeg: number;
  endBearingDeg: number;
  /** The ways at its end, but for the one arrived by and the one taken. */
  branches: Branch[];
  /** The landmarks near the edge. They are decoded on the first call. */
  sightings(): readonly Sighting[];
}

export interface Leg {
  firstVertex: number;
  lastVertex: number;
  distanceM: number;
  durationS: number;
  /** Empty unless the query asked for them, and for a leg of 0 m. */
  strides: Stride[];
}

export interface Totals {
  distanceM: number;
  durationS: number;
  /** Expected visits a kilometre, each venue counted once. */
  interest: number;
}

export interface Walk extends Totals {
  /** At least two. A lift repeats its vertex, once for each floor. */
  coordinates: LonLat[];
  /** A floor per vertex, if the walk leaves the ground. */
  levels?: number[];
  legs: Leg[];
  /** The places that earned the detour, in the order they are passed. */
  highlights: Place[];
  /** Equation 1's total, with `gamma`. */
  cost?: number;
}

/** What every answer says about its request. */
export interface Answer {
  context: Context;
  dark: boolean;
  /** The last departure for which the answer stays legal; Infinity if nothing on it closes. */
  lastDepartureS: number;
}

export interface WalkAnswer extends Answer {
  /** The recommended walk, then any alternatives. */
  walks: Walk[];
  /** For a loop, the loop itself. */
  shortest: Totals;
  snapped: Snapped[];
}

export interface ReachAnswer extends Answer {
  snapped: Snapped;
  /** Straight pieces of way, as lon, lat, lon, lat, that cover all that can be walked in the time. */
  segments: Float64Array;
  /** In the same form, the ways around that cannot. */
  beyond: Float64Array;
}

export interface MatrixAnswer extends Answer {
  sources: Snapped[];
  destinations: Snapped[];
  /** By source, then destination; null where there is no walk. */
  distancesM: (number | null)[][];
  durationsS: (number | null)[][];
}

export interface NearestAnswer extends Answer {
  snapped: Snapped;
}

export interface Street {
  coordinates: LonLat[];
  way: Way;
  /** Expected visits a kilometre. */
  interest: number;
  /** Equation 1's b: the same on the region's own scale, where 0.5 is livelier than nine streets in ten. */
  liveliness: number;
}

export interface SurveyAnswer extends Answer {
  streets: Street[];
  places: (Place & { level: number })[];
}
