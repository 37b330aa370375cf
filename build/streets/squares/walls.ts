import { distanceToSegment } from "../../../tiles/geo.ts";
import { apartM, awayM, between, type Spot, shareNearest, stepped } from "./plane.ts";

export type Segment = [from: Spot, to: Spot];

/** Twice the coordinate grid, so that rounding cannot push a line over the corner that it passes. */
const GRAZE_M = 0.02;
/** Consecutive segments lie close together, so this many share one box. */
const BUNDLE = 12;
/** Two walls that leave a spot at less than this angle are one wall, mapped twice. */
const MIN_GAP_RADIANS = 0.15;

/** Segments that stop a walker. */
export class Walls {
  private readonly segments: Segment[];
  /** West, south, east and north of each bundle. */
  private readonly boxes: number[] = [];

  constructor(segments: Segment[]) {
    this.segments = segments;
    for (let first = 0; first < segments.length; first += BUNDLE) {
      let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
      for (const [a, b] of segments.slice(first, first + BUNDLE)) {
        west = Math.min(west, a.x, b.x);
        south = Math.min(south, a.y, b.y);
        east = Math.max(east, a.x, b.x);
        north = Math.max(north, a.y, b.y);
      }
      this.boxes.push(west, south, east, north);
    }
  }

  /** Whether `isWanted` holds for any segment. It is only asked about those that may come near the line from a to b. */
  some(a: Spot, b: Spot, marginM: number, isWanted: (from: Spot, to: Spot) => boolean): boolean {
    const { segments, boxes } = this;
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    for (let box = 0, first = 0; box < boxes.length; box += 4, first += BUNDLE) {
      const halfWidth = (boxes[box + 2] - boxes[box]) / 2 + marginM;
      const halfHeight = (boxes[box + 3] - boxes[box + 1]) / 2 + marginM;
      const x = (boxes[box] + boxes[box + 2] - a.x - b.x) / 2;
      const y = (boxes[box + 1] + boxes[box + 3] - a.y - b.y) / 2;
      if (Math.abs(x) > halfWidth + Math.abs(dx) / 2 || Math.abs(y) > halfHeight + Math.abs(dy) / 2) continue;
      if (Math.abs(dx * y - dy * x) > halfWidth * Math.abs(dy) + halfHeight * Math.abs(dx)) continue;
      const end = Math.min(segments.length, first + BUNDLE);
      for (let i = first; i < end; i++) if (isWanted(segments[i][0], segments[i][1])) return true;
    }
    return false;
  }

  /** The visibility test: whether the straight line between two spots, both off the walls, touches none. */
  isClear(a: Spot, b: Spot): boolean {
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const graze = GRAZE_M * Math.sqrt(dx * dx + dy * dy);
    const grazes = ({ x, y }: Spot): boolean => distanceToSegment(a.x - x, a.y - y, b.x - x, b.y - y) < GRAZE_M;
    return !this.some(a, b, GRAZE_M, (c, d) => {
      const sideC = dx * (c.y - a.y) - dy * (c.x - a.x);
      const sideD = dx * (d.y - a.y) - dy * (d.x - a.x);
      if ((Math.abs(sideC) < graze && grazes(c)) || (Math.abs(sideD) < graze && grazes(d))) return true;
      if (sideC > 0 === sideD > 0) return false;
      const sideA = (d.x - c.x) * (a.y - c.y) - (d.y - c.y) * (a.x - c.x);
      const sideB = (d.x - c.x) * (b.y - c.y) - (d.y - c.y) * (b.x - c.x);
      return sideA > 0 !== sideB > 0;
    });
  }

  within(spot: Spot, reachM: number): Segment[] {
    const found: Segment[] = [];
    this.some(spot, spot, reachM, (a, b) => {
      if (awayM(a, b, spot) <= reachM) found.push([a, b]);
      return false;
    });
    return found;
  }

  /**
   * For a spot on a wall, one spot on each side, or in each angle where walls meet, `standoffM` from them.
   * Undefined if no wall is within reach.
   */
  besides(spot: Spot, reachM: number, standoffM: number): Spot[] | undefined {
    const feet = this.within(spot, reachM).map(([a, b]) => between(a, b, shareNearest(a, b, spot)));
    if (feet.length === 0) return undefined;
    const foot = feet.reduce((best, next) => (apartM(next, spot) < apartM(best, spot) ? next : best));
    const angles = this.within(foot, GRAZE_M)
      .flat()
      .filter((end) => apartM(end, foot) > 2 * GRAZE_M)
      .map(({ x, y }) => Math.atan2(y - foot.y, x - foot.x))
      .sort((a, b) => a - b);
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
