import { INDOOR } from "../../tiles/way.ts";
import type { Tags } from "../osm/map.ts";
import { type Draft, type Line, levelAt } from "./draft.ts";
import { nearestLevel } from "./floors.ts";

export const isLift = (tags: Tags): boolean => tags.highway === "elevator";

/**
 * Where lines meet. A spot is a point on one floor: it has its point's number, or a higher one if the point is on
 * several floors. A vertex is a spot at which lines are cut.
 */
export class Vertices {
  count = 0;
  /** The floors of the points that keep theirs apart: indoors, and at lifts. */
  private readonly stacks = new Map<number, number[]>();
  /** By point, its lowest spot if it has several, else 0. */
  private readonly firstSpots: Int32Array;
  /** By spot: how often lines pass it, counted up to 2. */
  private readonly uses: Uint8Array;
  private readonly numbers: Int32Array;

  constructor(draft: Draft) {
    const lifts = findLifts(draft);
    for (const line of draft.lines) this.stack(line, lifts);
    let spotCount = draft.lon.length;
    this.firstSpots = new Int32Array(spotCount);
    for (const [point, levels] of this.stacks) {
      if (levels.length < 2) continue;
      levels.sort((a, b) => a - b);
      this.firstSpots[point] = spotCount;
      spotCount += levels.length;
    }
    this.uses = new Uint8Array(spotCount);
    this.numbers = new Int32Array(spotCount).fill(-1);
    for (const line of draft.lines) this.use(line);
  }

  private stack(line: Line, lifts: Uint8Array): void {
    const keepsToFloor = (line.way.flags & INDOOR) !== 0 && !line.floorless;
    for (let i = 0; i < line.points.length; i++) {
      const point = line.points[i];
      if (!keepsToFloor && !lifts[point]) continue;
      const levels = this.stacks.get(point) ?? [];
      if (!levels.includes(levelAt(line, i))) levels.push(levelAt(line, i));
      this.stacks.set(point, levels);
    }
  }

  private use(line: Line): void {
    for (let i = 0; i < line.points.length; i++) {
      const spot = this.spotOf(line, i);
      this.uses[spot] = this.uses[spot] > 0 ? 2 : 1;
    }
  }

  private spotOf(line: Line, i: number): number {
    const point = line.points[i];
    if (this.firstSpots[point] === 0) return point;
    const levels = this.levelsAt(point);
    return this.firstSpots[point] + levels.indexOf(nearestLevel(levels, levelAt(line, i)));
  }

  private numberOf(spot: number): number {
    if (this.numbers[spot] < 0) this.numbers[spot] = this.count++;
    return this.numbers[spot];
  }

  isWalked(point: number): boolean {
    return this.uses[point] > 0 || this.firstSpots[point] > 0;
  }

  levelsAt(point: number): number[] {
    return this.stacks.get(point) ?? [0];
  }

  /** Has lines cut at a point even if none meet there, and returns its vertex on each of its floors. */
  cutAt(point: number): number[] {
    return this.levelsAt(point).map((_, floor) => {
      const spot = (this.firstSpots[point] || point) + floor;
      this.uses[spot] = 2;
      return this.numberOf(spot);
    });
  }

  isCut(line: Line, i: number): boolean {
    return i === line.points.length - 1 || this.uses[this.spotOf(line, i)] > 1;
  }

  vertexOf(line: Line, i: number): number {
    return this.numberOf(this.spotOf(line, i));
  }
}

function findLifts({ map, lon }: Draft): Uint8Array {
  const lifts = new Uint8Array(lon.length);
  map.nodeTags.forEach((tags, node) => {
    lifts[node] = Number(isLift(tags));
  });
  return lifts;
}
