import { type Axial, HALF_TURN } from "../../tiles/axial.ts";
import { UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { TileDetails } from "../../tiles/tile-details.ts";
import { COVERED, ENCLOSED, LIT, ONE_WAY, STEPPED, UNLIT, WALK_M_PER_S, type Way } from "../../tiles/way.ts";
import { reserve } from "./columns.ts";

// An arc is an edge in one direction: 2 × edge from its first junction to its last, and `arc ^ 1` back.
// Its flags are the way's own STEPPED, LIT, UNLIT, COVERED and ENCLOSED, and these.
export const AGAINST = ONE_WAY;
export const FERRY = 1 << 5;
export const TIMED = 1 << 6;
export const ZONED = 1 << 7;
export const CROSSING = 1 << 8;

export const SECONDS_PER_CM = 1 / (100 * WALK_M_PER_S);

/** In `firstOut`: the junction is the far end of a loaded edge, and its own tile is not here. */
export const UNLOADED = -1;

/** Rows kept free for the pieces of one request, so that no search scratch has to grow under way. */
const SPARE_ROWS = 256;

/** What stays of a tile once it is joined. */
export interface JoinedTile {
  details: TileDetails;
  /** The rows of its own edges, and of all its venues. */
  edges: Int32Array;
  venues: Int32Array;
  /** Its links have a row for each of their bytes, from this one on. */
  firstLink: number;
}

/** The part of an edge between two snapped points or junctions. */
export interface Piece {
  edge: number;
  shape: number[];
  startLevel: number;
  endLevel: number;
}

/**
 * All loaded tiles, of any region, joined into one set of columns, so that a search never sees a tile border.
 * Row numbers depend on the order of loading. The order of a junction's arcs does not, so neither does any result.
 */
export class Graph {
  junctionCount = 0;
  edgeCount = 0;
  outCount = 0;
  venueCount = 0;
  linkCount = 0;
  traitCount = 0;

  /** Coordinates are in stored units. The arcs that leave a junction are `outs.arc[firstOut]` up to `[endOut]`. */
  readonly junctions = {
    lon: new Int32Array(0),
    lat: new Int32Array(0),
    firstOut: new Int32Array(0),
    endOut: new Int32Array(0),
  };
  readonly outs = { arc: new Int32Array(0) };
  /** `heading` and `firstCm` are those of the arc's first axial segment. */
  readonly arcs = {
    head: new Int32Array(0),
    flags: new Uint16Array(0),
    heading: new Uint8Array(0),
    firstCm: new Int32Array(0),
  };
  /** `delayS` is the time on top of walking its length. `tile` and `local` find its details. See `endLinkOf`. */
  readonly edges = {
    id: new Int32Array(0),
    lengthCm: new Int32Array(0),
    delayS: new Float32Array(0),
    bendCm: new Int32Array(0),
    innerTurn: new Uint16Array(0),
    firstLink: new Int32Array(0),
    endLink: new Int32Array(0),
    way: new Int32Array(0),
    tile: new Int32Array(0),
    local: new Int32Array(0),
  };
  readonly links = { venue: new Int32Array(0), value: new Uint16Array(0) };
  readonly venues = {
    id: new Int32Array(0),
    lon: new Int32Array(0),
    lat: new Int32Array(0),
    firstTrait: new Int32Array(0),
    schedule: new Int32Array(0),
    tile: new Int32Array(0),
    local: new Int32Array(0),
  };
  readonly traits = { value: new Int32Array(0) };
  readonly ways: Way[] = [];
  readonly tiles: JoinedTile[] = [];
  /** The last rows of `edges`, for the length of one request. */
  readonly pieces: Piece[] = [];

  clear(): void {
    this.junctionCount = this.edgeCount = this.outCount = this.venueCount = this.linkCount = this.traitCount = 0;
    this.ways.length = this.tiles.length = 0;
  }

  /** Sizes for scratch columns, which cover any pieces to come. */
  get junctionRows(): number {
    return this.junctionCount + SPARE_ROWS;
  }

  get edgeRows(): number {
    return this.edgeCount + SPARE_ROWS;
  }

  makeRoom(junctions: number, edges: number, links: number): void {
    reserve(this.links, this.linkCount + links);
    reserve(this.junctions, this.junctionRows + junctions);
    reserve(this.edges, this.edgeRows + edges);
    reserve(this.arcs, 2 * (this.edgeRows + edges));
    reserve(this.outs, this.outCount + 2 * (edges + SPARE_ROWS));
  }

  addJunction(lon: number, lat: number): number {
    this.junctions.lon[this.junctionCount] = lon;
    this.junctions.lat[this.junctionCount] = lat;
    this.junctions.firstOut[this.junctionCount] = UNLOADED;
    return this.junctionCount++;
  }

  /** Adds a straight edge without links. */
  addEdge(from: number, to: number, wayIndex: number, lengthCm: number, heading: number): number {
    const { arcs, edges } = this;
    const edge = this.edgeCount++;
    const way = this.ways[wayIndex];
    const flags =
      (way.flags & (STEPPED | LIT | UNLIT | COVERED | ENCLOSED)) |
      (way.kind === "ferry" ? FERRY : way.kind === "crossing" ? CROSSING : 0) |
      (way.schedule === undefined ? 0 : TIMED) |
      (way.zone === 0 ? 0 : ZONED);
    arcs.head[2 * edge] = to;
    arcs.head[2 * edge + 1] = from;
    arcs.flags[2 * edge] = flags;
    arcs.flags[2 * edge + 1] = flags | (way.flags & ONE_WAY);
    arcs.heading[2 * edge] = heading;
    arcs.heading[2 * edge + 1] = heading ^ HALF_TURN;
    arcs.firstCm[2 * edge] = arcs.firstCm[2 * edge + 1] = lengthCm;
    edges.lengthCm[edge] = lengthCm;
    edges.delayS[edge] = way.extraS - (flags & FERRY ? lengthCm * SECONDS_PER_CM : 0);
    edges.bendCm[edge] = edges.innerTurn[edge] = edges.firstLink[edge] = edges.endLink[edge] = 0;
    edges.way[edge] = wayIndex;
    return edge;
  }

  bendEdge(edge: number, axial: Omit<Axial, "lengthCm" | "startHeading">): void {
    this.arcs.heading[2 * edge + 1] = axial.endHeading ^ HALF_TURN;
    this.arcs.firstCm[2 * edge] = axial.firstCm;
    this.arcs.firstCm[2 * edge + 1] = axial.lastCm;
    this.edges.bendCm[edge] = axial.bendCm;
    this.edges.innerTurn[edge] = Math.min(0xffff, axial.innerTurn);
  }

  /** An edge's links are the rows from its `firstLink` up to this. Until they are decoded, `endLink` is negated. */
  endLinkOf(edge: number): number {
    if (this.edges.endLink[edge] < 0) this.decodeLinks(edge);
    return this.edges.endLink[edge];
  }

  private decodeLinks(edge: number): void {
    const { edges, links } = this;
    const { details, venues, firstLink } = this.tiles[edges.tile[edge]];
    let link = edges.firstLink[edge];
    details.readLinks(link - firstLink, -edges.endLink[edge] - firstLink, (venue, value) => {
      links.venue[link] = venues[venue];
      links.value[link++] = value;
    });
    edges.endLink[edge] = link;
  }

  wayOf(edge: number): Way {
    return this.ways[this.edges.way[edge]];
  }

  pieceOf(edge: number): Piece | undefined {
    const index = edge - this.edgeCount + this.pieces.length;
    return index < 0 ? undefined : this.pieces[index];
  }

  /** The edge itself, or the one that it is a piece of. */
  wholeOf(edge: number): number {
    return this.pieceOf(edge)?.edge ?? edge;
  }

  durationS(edge: number): number {
    return this.edges.lengthCm[edge] * SECONDS_PER_CM + this.edges.delayS[edge];
  }

  lengthCmOf(arcs: number[]): number {
    let lengthCm = 0;
    for (const arc of arcs) lengthCm += this.edges.lengthCm[arc >> 1];
    return lengthCm;
  }

  durationSOf(arcs: number[]): number {
    let durationS = 0;
    for (const arc of arcs) durationS += this.durationS(arc >> 1);
    return durationS;
  }

  /** lon, lat, lon, lat... in degrees, from the edge's first junction to its last. */
  shapeOf(edge: number): number[] {
    const piece = this.pieceOf(edge);
    if (piece !== undefined) return piece.shape;
    const { lon, lat } = this.junctions;
    const from = this.arcs.head[2 * edge + 1];
    const to = this.arcs.head[2 * edge];
    const shape = [lon[from] / UNITS_PER_DEGREE, lat[from] / UNITS_PER_DEGREE];
    this.tiles[this.edges.tile[edge]].details.appendShape(this.edges.local[edge], lon[from], lat[from], shape);
    shape.push(lon[to] / UNITS_PER_DEGREE, lat[to] / UNITS_PER_DEGREE);
    return shape;
  }
}
