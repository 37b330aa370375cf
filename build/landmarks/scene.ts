import { MAX_LANDMARK_M } from "../../tiles/landmarks.ts";
import { type BoxFinder, indexBoxes } from "../math/nearby.ts";
import type { OsmMap } from "../osm/map.ts";
import type { Edge, Network } from "../streets/network.ts";
import { type Candidate, locatePlaces, type Place } from "./candidates.ts";
import { FIXTURES } from "./categories.ts";
import { type Graph, graphOf } from "./graph.ts";
import { Mask } from "./mask.ts";
import { lengthOf, type Plane, planeOf } from "./plane.ts";
import { Walls } from "./walls.ts";

/** The spots of all candidates, as columns. */
export interface Spots {
  x: number[];
  y: number[];
  /** By spot, its candidate; by candidate, its first spot. */
  owners: number[];
  firsts: number[];
}

/** A straight piece of an edge, which begins `startM` along it. */
export interface Piece {
  x: number;
  y: number;
  dx: number;
  dy: number;
  lengthM: number;
  startM: number;
}

/** Segment analysis looks about four minutes' walk around. */
export const RADIUS_M = 300;

/** The candidates, the walls and the nearby part of the network on one plane, indexed. */
export class Scene {
  readonly map: OsmMap;
  /** The edges that can matter to a candidate, and the index of each in the whole network. */
  readonly edges: Edge[] = [];
  readonly edgeIds: number[] = [];
  /** By edge, whether a spot may lie within MAX_LANDMARK_M of it. The others serve only the network's measures. */
  readonly isClose: boolean[] = [];
  readonly junctionCount: number;
  /** Where segment analysis is worth its cost: around any candidate that is more than street furniture. */
  readonly analysed = new Mask();
  readonly graph: Graph;
  readonly plane: Plane;
  readonly walls: Walls;
  readonly candidates: Candidate[];
  readonly spots: Spots = { x: [], y: [], owners: [], firsts: [] };
  readonly findSpots: BoxFinder;
  private readonly findCandidates: BoxFinder;

  constructor(map: OsmMap, network: Network, places: Place[]) {
    this.map = map;
    this.junctionCount = network.junctionCount;
    this.plane = planeOf(map);
    this.walls = new Walls(map, this.plane);
    this.candidates = locatePlaces(map, places, this.plane, this.walls);
    this.keepNearbyEdges(network.edges);
    this.graph = graphOf(this.edges, network.junctionCount);
    const { x, y, owners, firsts } = this.spots;
    for (const [owner, { spots }] of this.candidates.entries()) {
      firsts.push(x.length);
      for (let i = 0; i < spots.length; i += 2) {
        x.push(spots[i]);
        y.push(spots[i + 1]);
        owners.push(owner);
      }
    }
    this.findSpots = indexBoxes(x.length, (spot) => [x[spot], y[spot], x[spot], y[spot]]);
    this.findCandidates = indexBoxes(this.candidates.length, (index) => this.candidates[index].box);
  }

  private keepNearbyEdges(edges: readonly Edge[]): void {
    const close = new Mask();
    for (const { box, category } of this.candidates) {
      close.add(box, MAX_LANDMARK_M);
      if (!FIXTURES.has(category)) this.analysed.add(box, RADIUS_M);
    }
    for (let id = 0; id < edges.length; id++) {
      const { shape, way } = edges[id];
      const isClose = this.passesOver(close, shape);
      if (!(isClose || this.passesOver(this.analysed, shape)) || way.kind === "ferry") continue;
      this.edges.push(edges[id]);
      this.edgeIds.push(id);
      this.isClose.push(isClose);
    }
  }

  private passesOver(mask: Mask, shape: number[]): boolean {
    const { eastScale, northScale } = this.plane;
    for (let i = 2; i < shape.length; i += 2) {
      const x = shape[i - 2] * eastScale;
      const y = shape[i - 1] * northScale;
      if (mask.touches(x, y, shape[i] * eastScale, shape[i + 1] * northScale)) return true;
    }
    return false;
  }

  /** The candidates whose boxes come within about `reachM` of this one's, itself among them. */
  neighboursOf({ box: [west, south, east, north] }: Candidate, reachM: number): Candidate[] {
    const halfM = Math.max(east - west, north - south) / 2;
    return this.findCandidates((west + east) / 2, (south + north) / 2, halfM + reachM).map((i) => this.candidates[i]);
  }

  /** The point so far along an arc of the graph, or its end. */
  pointAlong(arc: number, distanceM: number): [x: number, y: number] {
    const { shape } = this.edges[arc >> 1];
    const { eastScale, northScale } = this.plane;
    const step = arc & 1 ? -2 : 2;
    let i = arc & 1 ? shape.length - 2 : 0;
    for (let leftM = distanceM; i + step >= 0 && i + step < shape.length; i += step) {
      const dx = (shape[i + step] - shape[i]) * eastScale;
      const dy = (shape[i + step + 1] - shape[i + 1]) * northScale;
      const share = leftM / lengthOf(dx, dy);
      if (share < 1) return [shape[i] * eastScale + share * dx, shape[i + 1] * northScale + share * dy];
      leftM -= lengthOf(dx, dy);
    }
    return [shape[i] * eastScale, shape[i + 1] * northScale];
  }

  /** Visits each piece of an edge that may have spots within `reachM`, with those spots. */
  alongEdge(edge: number, reachM: number, visit: (near: number[], piece: Piece) => void): void {
    const { shape } = this.edges[edge];
    const { eastScale, northScale } = this.plane;
    let startM = 0;
    for (let i = 2; i < shape.length; i += 2) {
      const x = shape[i - 2] * eastScale;
      const y = shape[i - 1] * northScale;
      const dx = shape[i] * eastScale - x;
      const dy = shape[i + 1] * northScale - y;
      const lengthM = lengthOf(dx, dy);
      const near = this.findSpots(x + dx / 2, y + dy / 2, lengthM / 2 + reachM);
      if (near.length > 0) visit(near, { x, y, dx, dy, lengthM, startM });
      startM += lengthM;
    }
  }
}
