import { INDOOR, type Way } from "../../tiles/way.ts";
import type { Draft, Line } from "./draft.ts";
import { Roadside } from "./roadside.ts";
import { copyWay } from "./ways.ts";

/** From a street's centre line: a tagged sidewalk may flank a boulevard, but another path must be close. */
const SIDEWALK_REACH_M = 30;
const PATH_REACH_M = 18;
/** A stretch shorter than this, such as a rounded corner, goes by the name of its neighbour. */
const MIN_STRETCH_M = 12;
/** An untagged footway over a crossing node is a crossing if it is no longer than a wide street. */
const MAX_CROSSING_M = 35;
const SEGMENTS_PER_SEARCH = 8;

const ON_STREET = 1;
const ON_DRIVE = 2;

/** Consecutive segments of a line that run beside one street, or beside none. */
interface Stretch {
  street: Way | undefined;
  last: number;
  lengthM: number;
}

/** Gives a sidewalk the name of its street, and a crossing that of the street it crosses. */
export function nameSidewalks(draft: Draft): void {
  const streets = draft.lines.filter(({ way }) => way.kind === "street" && way.name !== undefined);
  const roadside = new Roadside(draft, streets);
  const onRoad = markRoads(draft);
  for (const line of draft.lines.filter(({ way }) => way.kind !== "street" && !(way.flags & INDOOR))) {
    if (line.way.kind === "crossing" || isUntaggedCrossing(draft, line, onRoad))
      line.way = crossingOf(line, onRoad, roadside);
    if (wantsName(line)) splitByStreet(draft, line, findStretches(draft, roadside, line));
  }
}

/** By point, whether it is ON_STREET, ON_DRIVE or both. */
function markRoads({ lines, lon }: Draft): Uint8Array {
  const onRoad = new Uint8Array(lon.length);
  for (const { points, way, tags } of lines) {
    if (way.kind !== "street") continue;
    const road = way.name === undefined && tags?.highway === "service" ? ON_DRIVE : ON_STREET;
    for (let i = 0; i < points.length; i++) onRoad[points[i]] |= road;
  }
  return onRoad;
}

function crossingOf(line: Line, onRoad: Uint8Array, roadside: Roadside): Way {
  const { points, way } = line;
  // To a walker, a pavement that passes a drive does not cross anything.
  if (points.reduce((roads, point) => roads | onRoad[point], 0) === ON_DRIVE) return copyWay(way, { kind: "sidewalk" });
  roadside.gather(line, 0, points.length - 1, MIN_STRETCH_M);
  const crossed = roadside.across(points[0], points[points.length - 1])?.way;
  return copyWay(way, { kind: "crossing", name: crossed?.name, names: crossed?.names });
}

function isUntaggedCrossing(draft: Draft, { points, way }: Line, onRoad: Uint8Array): boolean {
  if (way.kind !== "footway" && way.kind !== "path") return false;
  const crosses = points.some((point, i) => {
    if (!(onRoad[point] & ON_STREET)) return false;
    return (i > 0 && i < points.length - 1) || draft.map.nodeTags.get(point)?.highway === "crossing";
  });
  return crosses && way.name === undefined && draft.lengthM(points) <= MAX_CROSSING_M;
}

function wantsName({ way }: Line): boolean {
  const isAlongside =
    way.kind === "sidewalk" || way.kind === "footway" || way.kind === "path" || way.kind === "platform";
  return isAlongside && way.name === undefined && way.startLevel === way.endLevel;
}

function findStretches(draft: Draft, roadside: Roadside, line: Line): Stretch[] {
  const { points, way } = line;
  const reachM = way.kind === "sidewalk" ? SIDEWALK_REACH_M : PATH_REACH_M;
  const stretches: Stretch[] = [];
  for (let i = 0; i < points.length - 1; i++) {
    const last = Math.min(i + SEGMENTS_PER_SEARCH, points.length - 1);
    if (i % SEGMENTS_PER_SEARCH === 0) roadside.gather(line, i, last, reachM);
    const street = roadside.beside(points[i], points[i + 1], reachM)?.way;
    extend(stretches, { street, last: i + 1, lengthM: draft.lengthM(points, i, i + 1) });
  }

  if (stretches.length === 1) return stretches;
  const longest = stretches.reduce((a, b) => (b.lengthM > a.lengthM ? b : a));
  const smoothed: Stretch[] = [];
  let { street } = stretches.find(({ lengthM }) => lengthM >= MIN_STRETCH_M) ?? longest;
  for (const stretch of stretches) {
    if (stretch.lengthM >= MIN_STRETCH_M) street = stretch.street;
    extend(smoothed, { street, last: stretch.last, lengthM: stretch.lengthM });
  }
  return smoothed;
}

function extend(stretches: Stretch[], next: Stretch): void {
  const previous = stretches.at(-1);
  if (previous === undefined || previous.street?.name !== next.street?.name) {
    stretches.push(next);
  } else {
    previous.last = next.last;
    previous.lengthM += next.lengthM;
  }
}

/** A sidewalk that is drawn round a whole block becomes one line for each street. */
function splitByStreet(draft: Draft, line: Line, stretches: Stretch[]): void {
  const { points, way, tags, floorless } = line;
  let first = 0;
  for (const { street, last } of stretches) {
    const part = first === 0 ? line : { points, way, tags, floorless };
    if (stretches.length > 1) part.points = points.slice(first, last + 1);
    part.way = street ? copyWay(way, { name: street.name, names: street.names }) : way;
    if (first > 0) draft.lines.push(part);
    first = last;
  }
}
