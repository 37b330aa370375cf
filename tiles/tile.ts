import type { Axial } from "./axial.ts";
import type { Sighting } from "./landmarks.ts";
import type { Schedule } from "./schedule.ts";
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

/** What the search reads. Junctions, edges and venues are numbered within the tile. */
export interface TileColumns {
  firstJunction: number;
  /** The tile's own junctions come first, then the far ends of the edges that leave it, which have these ids. */
  foreignIds: Int32Array;
  lon: Int32Array;
  lat: Int32Array;

  /** An edge belongs to the tile of its lower junction. Those of earlier tiles come first, and have these ids. */
  guestIds: Int32Array;
  firstEdge: number;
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
  schedules: (Schedule | undefined)[];
  /** Each is a running total: venue i's traits end at `traitEnds[i]`, and edge i's links at `linkEnds[i]`. */
  traitEnds: Int32Array;
  traits: Int32Array;
  /** Empty if the tile has no venue. */
  linkEnds: Int32Array;
  linkVenues: Int32Array;
  linkValues: Int32Array;
}

/** What only a finished walk needs, decoded when it is asked for. */
export interface TileDetails {
  /** Appends an edge's inner vertices as lon, lat, in degrees, given its first junction in stored units. */
  appendShape(edge: number, lon: number, lat: number, shape: number[]): void;
  describeVenue(venue: number): Pick<Venue, "name" | "category" | "level">;
  sightings(edge: number): readonly Sighting[];
}
