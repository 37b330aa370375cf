import type { Schedule } from "./schedule.ts";

/** What a walker would call the way. The order is the stored code. */
export const WAY_KINDS = [
  "street",
  "sidewalk",
  "crossing",
  "footway",
  "path",
  "square",
  "platform",
  "steps",
  "escalator",
  "ramp",
  "lift",
  "corridor",
  "room",
  "ferry",
] as const;
export type WayKind = (typeof WAY_KINDS)[number];

/** Walkable only from the edge's first junction to its last. */
export const ONE_WAY = 1 << 0;
/** Barred by `avoid=steps`: stairs, an escalator, a raised kerb, a stile. */
export const STEPPED = 1 << 1;
/** Known to be lit. */
export const LIT = 1 << 2;
/** Known or presumed to be dark at night. A way can be neither lit nor unlit. */
export const UNLIT = 1 << 3;
/** Out of the rain. */
export const COVERED = 1 << 4;
/** Part of a small unconnected piece, which snapping skips when a larger network is near. */
export const SCRAP = 1 << 5;
export const TUNNEL = 1 << 6;
export const BRIDGE = 1 << 7;
export const INDOOR = 1 << 8;
/** A door or an entrance stands at the edge's first or last junction. */
export const DOOR_AT_START = 1 << 9;
export const DOOR_AT_END = 1 << 10;
/** Laid through the polygon of a room or corridor. */
export const ENCLOSED = 1 << 11;
/** Enclosed, and running CLEARANCE_M from a wall on its right. */
export const ALONG_WALL = 1 << 12;
/** Its name is that of the park around it. */
export const PARK_NAMED = 1 << 13;
/** A square so long and thin that it is walked along, like a street. */
export const NARROW = 1 << 14;

/** How far the lines across squares and rooms keep from corners: half a walker's width. */
export const CLEARANCE_M = 0.35;

/** Everything about an edge but its shape. Edges that are alike may share one record. */
export interface Way {
  kind: WayKind;
  flags: number;
  /** Its own name. A sidewalk has its street's, and a crossing that of the street it crosses. */
  name?: string;
  /** The name by language code, where that differs from `name`. */
  names?: Record<string, string>;
  /** The floors at the edge's first and last junction; 0 is the ground. */
  startLevel: number;
  endLevel: number;
  /** Whole seconds on top of walking the edge: stairs, a lift. For a ferry, the whole crossing. */
  extraS: number;
  /** When it is open, if not always. */
  schedule?: Schedule;
  /** 0 for a public way. A private estate or a room has a number, and only a walk with an end in it may enter. */
  zone: number;
  /** Edges of different islands are not joined on foot, and edges of different components not even by ferry. */
  island: number;
  component: number;
}

export const WALK_M_PER_S = 5000 / 3600;
