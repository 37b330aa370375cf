import { CLEARANCE_M, ONE_WAY, STEPPED } from "../../../tiles/way.ts";
import { contains, padded } from "../../math/bounds.ts";
import type { Draft, Line } from "../draft.ts";
import { isGate } from "../gates.ts";
import { type Ground, TOUCH_M } from "./ground.ts";
import { cutsOf, type Spot } from "./plane.ts";
import type { Web } from "./web.ts";

/** A mapped way counts as a little shorter than it is, so that it gets no twin that only cuts its corners. */
const MAPPED_SHARE = 0.97;

/** A point of the draft at which a walk can get onto a ground. */
export interface Entry {
  point: number;
  /** Where the walker then stands: off the wall if the point is on one, and on both sides of a fence. */
  stops: Spot[];
  /** Whether a short line leads from the point to each stop. If not, the point itself stands for its stop. */
  hasStubs: boolean;
}

/** Whether a line's point is on the ground's own floor and layer. Where it is a node of the outline, less proof is needed. */
export type Meets = (line: Line, index: number, isOutlineNode: boolean) => boolean;

/** The points at which mapped lines enter, leave, fork or end on a ground. */
export function pointsMeeting(ground: Ground, lines: Line[], meets: Meets): number[] {
  const { plane, outline, walls } = ground;
  const { lon, lat } = plane.draft;
  const bounds = padded(ground.bounds, TOUCH_M);
  const found = new Set<number>();
  const passed = new Set<number>();
  const aloft = new Set<number>();
  for (const line of lines) {
    const isOn = line.points.map((point, i) => {
      if (!contains(bounds, lon[point], lat[point])) return false;
      if (outline.has(point)) return meets(line, i, true);
      if (!meets(line, i, false)) {
        aloft.add(point);
        return false;
      }
      const spot = plane.spotOf(point);
      return ground.covers(spot) || walls.reaches(spot, TOUCH_M);
    });
    for (const [i, point] of line.points.entries()) {
      if (!isOn[i]) continue;
      if (i === 0 || i === isOn.length - 1 || !isOn[i - 1] || !isOn[i + 1] || passed.has(point)) found.add(point);
      passed.add(point);
    }
  }
  // The foot of a stair to a subway can lie within the outline too.
  return [...found].filter((point) => !aloft.has(point));
}

/** Gives a line a point wherever it crosses the rim without sharing a node with it. */
export function cutAtRim({ plane, walls }: Ground, line: Line): void {
  let b = plane.spotOf(line.points[line.points.length - 1]);
  for (let i = line.points.length - 1; i > 0; i--) {
    const a = plane.spotOf(line.points[i - 1]);
    const cuts = cutsOf(a, b, walls.crossings(a, b), TOUCH_M);
    // The list may be the map's own, so it is copied.
    if (cuts.length > 0) line.points = line.points.toSpliced(i, 0, ...cuts.map((cut) => plane.addPoint(cut)));
    b = a;
  }
}

function hasGate({ map }: Draft, point: number): boolean {
  const tags = map.nodeTags.get(point);
  return tags !== undefined && (isGate(tags) || (tags.door ?? tags.entrance) !== undefined);
}

/** For a gate that stands in the open. */
function stepAside(ground: Ground, { x, y }: Spot): Spot[] {
  const spots = [-CLEARANCE_M, CLEARANCE_M].flatMap((byM) => [
    { x: x + byM, y },
    { x, y: y + byM },
  ]);
  return spots.filter((spot) => ground.isRoomy(spot) && ground.walls.isClear({ x, y }, spot)).slice(0, 1);
}

/**
 * Undefined where the point is walled in. A walk that only passes a gate or a door must not touch its node, whose
 * rules would apply, so those get stubs. So does every point on a wall if `keepsClear`.
 */
export function entryAt(ground: Ground, point: number, keepsClear: boolean, reachM = TOUCH_M): Entry | undefined {
  const spot = ground.plane.spotOf(point);
  const isGated = hasGate(ground.plane.draft, point);
  const standsOff = keepsClear || isGated;
  const besides =
    ground.walls.besides(spot, reachM, standsOff ? CLEARANCE_M : TOUCH_M) ??
    (isGated ? stepAside(ground, spot) : undefined);
  const stops = (besides ?? [spot]).filter((stop) => ground.isFree(stop));
  if (stops.length === 0) return undefined;
  return { point, stops, hasStubs: besides !== undefined && (standsOff || stops.length > 1) };
}

/** Adds the entries to a web, and tells it which of them the mapped lines join already. */
export function addEntries(draft: Draft, web: Web, entries: Entry[], lines: Line[]): void {
  // With few entries every line is the shortest. With many, allowing up to 6% more keeps the edges near linear.
  const slack = Math.min(0.03, entries.length / 1000);
  for (const { stops } of entries) for (const stop of stops) web.addStop(stop, slack);

  const stopAt = new Map(entries.filter(({ hasStubs }) => !hasStubs).map(({ point, stops }) => [point, stops[0]]));
  for (const { points, way } of lines) {
    if (way.zone !== 0 || way.schedule || way.flags & (STEPPED | ONE_WAY) || way.kind === "steps") continue;
    let last = -1;
    for (let i = 0; i < points.length; i++) {
      const point = points[i];
      const stop = stopAt.get(point);
      if (!stop && last < 0) continue;
      const from = last < 0 ? undefined : stopAt.get(points[last]);
      if (stop && from) web.join(from, stop, Math.max(0, MAPPED_SHARE * draft.lengthM(points, last, i) - 2 * TOUCH_M));
      if (hasGate(draft, point)) last = -1;
      else if (stop) last = i;
    }
  }
}
