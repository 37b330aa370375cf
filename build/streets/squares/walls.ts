import { apartM, awayM, between, type Spot, shareCrossing, shareNearest, stepped } from "./plane.ts";

export type Segment = [from: Spot, to: Spot];

/** Twice the coordinate grid, so that rounding cannot push a line over the corner that it passes. */
const GRAZE_M = 0.02;
/** Consecutive segments lie close together, so this many share one box. */
const BUNDLE = 12;
/** Two walls that leave a spot at less than this angle are one wall, mapped twice. */
const MIN_GAP_RADIANS = 0.15;

function blocks(wall: Segment, a: Spot, b: Spot): boolean {
  return (
    shareCrossing(a, b, wall[0], wall[1]) !== undefined ||
    awayM(a, b, wall[0]) < GRAZE_M ||
    awayM(a, b, wall[1]) < GRAZE_M
  );
}

/** Segments that stop a walker. */
export class Walls {
  private readonly segments: Segment[];
  /** Both ends of each segment. */
  private readonly ends: number[] = [];
  /** The centre, half width and half height of each bundle. */
  private readonly boxes: number[] = [];
  /** One line of sight is usually stopped by the same wall as the last, so the search starts there. */
  private lastBlocker = 0;

  constructor(segments: Segment[]) {
    this.segments = segments;
    for (let first = 0; first < segments.length; first += BUNDLE) {
      let west = Infinity;
      let south = Infinity;
      let east = -Infinity;
      let north = -Infinity;
      for (let i = first; i < Math.min(segments.length, first + BUNDLE); i++) {
        const a = segments[i][0];
        const b = segments[i][1];
        this.ends.push(a.x, a.y, b.x, b.y);
        west = Math.min(west, a.x, b.x);
        south = Math.min(south, a.y, b.y);
        east = Math.max(east, a.x, b.x);
        north = Math.max(north, a.y, b.y);
      }
      this.boxes.push((west + east) / 2, (south + north) / 2, (east - west) / 2, (north - south) / 2);
    }
  }

  /** The first segment from `start` on that may come within a margin of the line from a to b, or -1. */
  private nextNear(start: number, a: Spot, b: Spot, marginM: number): number {
    const { ends, boxes } = this;
    const x = (a.x + b.x) / 2;
    const y = (a.y + b.y) / 2;
    const dx = b.x - x;
    const dy = b.y - y;
    const width = Math.abs(dx) + marginM;
    const height = Math.abs(dy) + marginM;
    const slack = marginM * (Math.abs(dx) + Math.abs(dy));
    for (let i = start; 4 * i < ends.length; i++) {
      if (i % BUNDLE === 0) {
        const box = (4 * i) / BUNDLE;
        const east = boxes[box] - x;
        const north = boxes[box + 1] - y;
        const reach = boxes[box + 2] * Math.abs(dy) + boxes[box + 3] * Math.abs(dx) + slack;
        const isApart = Math.abs(east) > boxes[box + 2] + width || Math.abs(north) > boxes[box + 3] + height;
        if (isApart || Math.abs(dx * north - dy * east) > reach) {
          i += BUNDLE - 1;
          continue;
        }
      }
      const cx = ends[4 * i] - x;
      const cy = ends[4 * i + 1] - y;
      const ex = ends[4 * i + 2] - x;
      const ey = ends[4 * i + 3] - y;
      const sideC = dx * cy - dy * cx;
      const sideE = dx * ey - dy * ex;
      if ((sideC > slack && sideE > slack) || (sideC < -slack && sideE < -slack)) continue;
      if ((cx > width && ex > width) || (cx < -width && ex < -width)) continue;
      if ((cy > height && ey > height) || (cy < -height && ey < -height)) continue;
      return i;
    }
    return -1;
  }

  /** Every segment within a margin of the line from a to b, and a few more. */
  near(a: Spot, b: Spot, marginM: number): Segment[] {
    const found: Segment[] = [];
    for (let i = this.nextNear(0, a, b, marginM); i >= 0; i = this.nextNear(i + 1, a, b, marginM)) {
      found.push(this.segments[i]);
    }
    return found;
  }

  /** The visibility test: whether the straight line between two spots, both off the walls, touches none. */
  isClear(a: Spot, b: Spot): boolean {
    const { segments } = this;
    if (segments.length > 0 && blocks(segments[this.lastBlocker], a, b)) return false;
    for (let i = this.nextNear(0, a, b, GRAZE_M); i >= 0; i = this.nextNear(i + 1, a, b, GRAZE_M)) {
      if (!blocks(segments[i], a, b)) continue;
      this.lastBlocker = i;
      return false;
    }
    return true;
  }

  /** How far along the line from a to b it crosses each wall, in order. */
  crossings(a: Spot, b: Spot): number[] {
    return this.near(a, b, 0)
      .flatMap(([c, d]) => shareCrossing(a, b, c, d) ?? [])
      .sort((first, second) => first - second);
  }

  reaches(spot: Spot, reachM: number): boolean {
    for (let i = this.nextNear(0, spot, spot, reachM); i >= 0; i = this.nextNear(i + 1, spot, spot, reachM)) {
      if (awayM(this.segments[i][0], this.segments[i][1], spot) <= reachM) return true;
    }
    return false;
  }

  private within(spot: Spot, reachM: number): Segment[] {
    return this.near(spot, spot, reachM).filter((wall) => awayM(wall[0], wall[1], spot) <= reachM);
  }

  /**
   * For a spot on a wall, one spot on each side, or in each angle where walls meet, `standoffM` from them.
   * Undefined if no wall is within reach.
   */
  besides(spot: Spot, reachM: number, standoffM: number): Spot[] | undefined {
    const feet = this.within(spot, reachM).map(([a, b]) => between(a, b, shareNearest(a, b, spot)));
    if (feet.length === 0) return undefined;
    const foot = feet.reduce((best, next) => (apartM(next, spot) < apartM(best, spot) ? next : best));
    const angles: number[] = [];
    for (const wall of this.within(foot, GRAZE_M)) {
      for (const end of wall)
        if (apartM(end, foot) > 2 * GRAZE_M) angles.push(Math.atan2(end.y - foot.y, end.x - foot.x));
    }
    angles.sort((a, b) => a - b);
    const spots: Spot[] = [];
    for (const [i, angle] of angles.entries()) {
      const gap = (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle;
      if (gap < MIN_GAP_RADIANS) continue;
      const heading = { x: Math.cos(angle + gap / 2), y: Math.sin(angle + gap / 2) };
      const spread = Math.sin(Math.min(gap, Math.PI) / 2);
      const start = stepped(foot, heading, (2 * GRAZE_M) / spread, 0);
      const beside = [standoffM, standoffM / 3]
        .map((byM) => stepped(foot, heading, Math.max(byM, 2.5 * GRAZE_M) / spread, 0))
        .find((candidate) => this.isClear(start, candidate));
      if (beside) spots.push(beside);
    }
    return spots;
  }
}
