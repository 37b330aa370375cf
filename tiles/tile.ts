import type { Axial } from "./axial.ts";
import type { Sighting } from "./landmarks.ts";
import type { Venue } from "./venue.ts";
import type { Way } from "./way.ts";

// A link ties a venue to an edge. Its value is a weight above three flags.

/** The edge comes within the venue's vicinity, and is not only in sight of it or round the corner. */
export const LINK_PASSES = 1;
/** The edge's first or last junction lies within the vicinity. */
export const LINK_AT_START = 2;
export const LINK_AT_END = 4;
export const LINK_FLAG_BITS = 3;
/** The weight of a link whose edge lies wholly within the vicinity. */
export const FULL_WEIGHT = 15;
/** That link's value. Half of all links have it, so it is not spelt out in a tile. */
export const LINK_INSIDE = (FULL_WEIGHT << LINK_FLAG_BITS) | LINK_PASSES | LINK_AT_START | LINK_AT_END;

/** Floors are stored in hundredths, as maps have half floors. */
export const UNITS_PER_LEVEL = 100;

/** An edge's links, by ascending venue id. */
export interface Links {
  venues: number[];
  values: number[];
}

export interface TileEdge {
  /** Region-wide, like the junctions' ids. */
  id: number;
  from: number;
  to: number;
  shape: number[];
  axial: Axial;
  way: Way;
  links: Links;
  sightings: readonly Sighting[];
}

/** What is written: a run of junctions, and every edge that touches one, by ascending id. */
export interface TileContent {
  firstJunction: number;
  junctionCount: number;
  edges: TileEdge[];
  /** The whole region's, by id. */
  venues: Venue[];
}

export interface TileHead {
  firstJunction: number;
  /** The id of the first edge that is no guest. */
  firstEdge: number;
  /** With these a reader can make room for many tiles at once. They leave out foreign junctions and guests. */
  junctionCount: number;
  edgeCount: number;
  linkBytes: number;
}

/** What the search reads. Junctions, edges and venues are numbered within the tile. */
export interface TileColumns {
  head: TileHead;
  /** The tile's own junctions come first, then the far ends of the edges that leave it, which have these ids. */
  foreignIds: Int32Array;
  lon: Int32Array;
  lat: Int32Array;

  /** An edge belongs to the tile of its lower junction. Those of earlier tiles come first, and have these ids. */
  guestIds: Int32Array;
  from: Int32Array;
  to: Int32Array;
  lengthCm: Int32Array;
  wayOf: Int32Array;
  ways: Way[];
  startHeading: Uint8Array;

  /** The edges with more than one axial segment. The next five columns follow this one. */
  bentEdges: Int32Array;
  endHeading: Uint8Array;
  firstCm: Int32Array;
  lastCm: Int32Array;
  bendCm: Int32Array;
  innerTurn: Int32Array;

  venueIds: Int32Array;
  venueLon: Int32Array;
  venueLat: Int32Array;
  venueScheduleOf: Int32Array;
  /** Each is a running total: venue i's traits end at `traitEnds[i]`, and edge i's links at byte `linkEnds[i]`. */
  traitEnds: Int32Array;
  traits: Int32Array;
  /** Empty if the tile has no venue. */
  linkEnds: Int32Array;
}
