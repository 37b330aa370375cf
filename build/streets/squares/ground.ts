import type { Bounds } from "../../../tiles/geo.ts";
import { boundsOfPoints } from "../../math/bounds.ts";
import type { Area } from "../../osm/areas.ts";
import { ringsOf } from "../../osm/areas.ts";
import type { Draft } from "../draft.ts";
import {
  apartM,
  awayM,
  between,
  cutsOf,
  headingOf,
  Plane,
  type Spot,
  shareCrossing,
  shareNearest,
  stepped,
} from "./plane.ts";
import { type Segment, Walls } from "./walls.ts";

/** Outlines closer than this touch. */
export const TOUCH_M = 0.05;

/** The part of the plane that some touching areas cover, less what stands on them. */
export class Ground {
  readonly plane: Plane;
  readonly areas: Area[];
  readonly bounds: Bounds;
  /** The nodes of the areas' rings. */
  readonly outline: Set<number>;
  /** The outline of all the areas together. */
  readonly rim: Segment[] = [];
  /** Where one area passes into another. */
  readonly seams: Segment[] = [];
  walls: Walls;
  private obstacles: Area[] = [];
  private barriers: Segment[] = [];

  constructor(draft: Draft, areas: Area[]) {
    this.areas = areas;
    this.outline = outlineOf(areas);
    this.bounds = boundsOfPoints(
      draft,
      areas.flatMap(({ outers }) => outers.flat()),
    );
    this.plane = new Plane(draft, this.bounds[1]);
    const segments = areas.flatMap((area) => segmentsOf(this.plane, ringsOf(area)));
    if (areas.length === 1) this.rim = segments;
    else {
      for (const piece of cutAt(new Walls(segments), segments)) {
        (sidesOf(piece).every((side) => this.covers(side)) ? this.seams : this.rim).push(piece);
      }
    }
    this.walls = new Walls(this.rim);
  }

  /** Stands solid areas and thin fences on the ground. */
  obstruct(obstacles: Area[], fences: number[][]): void {
    this.obstacles = obstacles;
    const [low, high] = this.corners;
    const barriers = segmentsOf(this.plane, [...obstacles.flatMap(ringsOf), ...fences]);
    this.barriers = barriers.filter((segment) => reachesBox(segment, low, high));
    if (this.barriers.length > 0) this.walls = new Walls([...this.rim, ...this.barriers]);
  }

  /** The south-west and the north-east corner of its box. */
  get corners(): [Spot, Spot] {
    const [west, south, east, north] = this.bounds;
    return [this.plane.project(west, south), this.plane.project(east, north)];
  }

  get wallCount(): number {
    return this.rim.length + this.barriers.length;
  }

  covers(spot: Spot): boolean {
    return this.areas.some((area) => this.plane.contains(area, spot));
  }

  isFree(spot: Spot): boolean {
    return this.covers(spot) && !this.obstacles.some((area) => this.plane.contains(area, spot));
  }

  /** Free, and not so near a wall that a line could not end there. */
  isRoomy(spot: Spot): boolean {
    return this.isFree(spot) && !this.walls.reaches(spot, 4 * TOUCH_M);
  }

  /** Each wall that a walker can stand beside, as a run of spots with the free side on its left. */
  faces(): Spot[][] {
    const isCut = this.barriers.length > 0;
    // A barrier along the rim is the same wall again.
    const standing = cutAt(this.walls, this.barriers).filter((piece) =>
      sidesOf(piece).every((side) => this.covers(side)),
    );
    const pieces = [...(isCut ? cutAt(this.walls, this.rim) : this.rim), ...standing];
    const backwards = pieces.map(([a, b]): Segment => [b, a]).reverse();
    const runs: Spot[][] = [];
    for (const piece of [...pieces, ...backwards]) {
      if (!this.isFree(sidesOf(piece)[0])) continue;
      const run = runs.at(-1);
      const goesOn = run && apartM(run[run.length - 1], piece[0]) === 0 && apartM(run[0], piece[0]) > 0;
      if (goesOn && apartM(run[run.length - 2], piece[1]) > 0) run.push(piece[1]);
      else runs.push([...piece]);
    }
    return runs;
  }
}

export function outlineOf(areas: Area[]): Set<number> {
  const nodes = new Set<number>();
  for (const area of areas) for (const ring of ringsOf(area)) for (const node of ring) nodes.add(node);
  return nodes;
}

/** Whether one can walk from one area into the other along some stretch, not only at a point. */
export function areJoined(draft: Draft, first: Area, second: Area): boolean {
  const plane = new Plane(draft, first.bounds[1]);
  const [firstRim, secondRim] = [first, second].map((area) => segmentsOf(plane, ringsOf(area)));
  const opens = (rim: Segment[], area: Area, otherRim: Segment[], other: Area): boolean => {
    const [west, south, east, north] = other.bounds;
    const [low, high] = [plane.project(west, south), plane.project(east, north)];
    return cutAt(
      new Walls(otherRim),
      rim.filter((segment) => reachesBox(segment, low, high)),
    ).some((piece) => sidesOf(piece).some((side) => plane.contains(other, side) && !plane.contains(area, side)));
  };
  return opens(firstRim, first, secondRim, second) || opens(secondRim, second, firstRim, first);
}

export function segmentsOf(plane: Plane, runs: number[][]): Segment[] {
  const segments: Segment[] = [];
  for (const run of runs) {
    let from = plane.spotOf(run[0]);
    for (let i = 1; i < run.length; i++) {
      const to = plane.spotOf(run[i]);
      if (apartM(from, to) > 0) segments.push([from, to]);
      from = to;
    }
  }
  return segments;
}

function reachesBox([a, b]: Segment, low: Spot, high: Spot): boolean {
  const reaches = (from: number, to: number, least: number, most: number): boolean =>
    Math.min(from, to) <= most + TOUCH_M && Math.max(from, to) >= least - TOUCH_M;
  return reaches(a.x, b.x, low.x, high.x) && reaches(a.y, b.y, low.y, high.y);
}

/** Just left and just right of a segment's middle. */
function sidesOf([a, b]: Segment): Spot[] {
  const middle = between(a, b, 0.5);
  const heading = headingOf(a, b);
  return [stepped(middle, heading, 0, TOUCH_M), stepped(middle, heading, 0, -TOUCH_M)];
}

/** Cuts segments wherever a wall crosses or touches them, so that each piece has one thing on either side. */
function cutAt(walls: Walls, segments: Segment[]): Segment[] {
  const pieces: Segment[] = [];
  for (const [a, b] of segments) {
    const shares: number[] = [];
    for (const [c, d] of walls.near(a, b, TOUCH_M)) {
      if (c === a || c === b || d === a) continue;
      const share = shareCrossing(a, b, c, d);
      if (share !== undefined) shares.push(share);
      if (awayM(a, b, c) < TOUCH_M) shares.push(shareNearest(a, b, c));
      if (awayM(a, b, d) < TOUCH_M) shares.push(shareNearest(a, b, d));
    }
    shares.sort((first, second) => first - second);
    let from = a;
    for (const cut of cutsOf(a, b, shares, TOUCH_M)) {
      pieces.push([from, cut]);
      from = cut;
    }
    pieces.push([from, b]);
  }
  return pieces;
}
