import { INDOOR } from "../../tiles/way.ts";
import { encloses } from "../math/bounds.ts";
import { Nearby } from "../math/nearby.ts";
import type { Area } from "../osm/areas.ts";
import { levelsOf } from "../osm/levels.ts";
import type { Tags } from "../osm/map.ts";
import type { Draft, Line } from "../streets/draft.ts";
import { levelAt } from "../streets/draft.ts";
import { findBorders, findClusters, nodesOf } from "../streets/squares/clusters.ts";
import { type Entry, entryAt, pointsMeeting } from "../streets/squares/entries.ts";
import { Ground } from "../streets/squares/ground.ts";
import { fencesOn, type Surroundings } from "../streets/squares/surroundings.ts";
import { type Floor, hasDoorAt, type Space } from "./spaces.ts";

/** One room, or some corridors with no door between them. */
export interface Place {
  spaces: Space[];
  level: number;
  ground: Ground;
  entries: Entry[];
  /** The mapped lines on its floor nearby. */
  lines: Line[];
}

/** Where walls are drawn with their thickness, a door is a node of only one of its two rooms, or of neither. */
const DOOR_REACH_M = 0.3;

/** A corridor has no walls of its own, but a door between two shows that there is one. */
function areOpenTo(draft: Draft, first: Space[], second: Space[]): boolean {
  if (first[0].isWalled || second[0].isWalled) return false;
  const firstNodes = nodesOf(first);
  return ![...nodesOf(second)].some((node) => firstNodes.has(node) && hasDoorAt(draft, node));
}

export function findPlaces(draft: Draft, level: number, floor: Floor, around: Surroundings): Place[] {
  const clusters = findClusters(draft, floor.spaces, (a, b) => areOpenTo(draft, [a], [b]));
  const borders = findBorders(draft, clusters, (a, b) => areOpenTo(draft, a, b));
  const walled = new Nearby(floor.walled, ({ bounds }) => bounds);
  return clusters.map((spaces) => {
    const ground = new Ground(
      draft,
      spaces.map(({ area }) => area),
    );
    const isInTheWay = (area: Area): boolean => !ground.areas.includes(area) && !encloses(area.bounds, ground.bounds);
    const fences = fencesOn(around.fences.around(ground.bounds), level).map(({ nodes }) => nodes);
    ground.obstruct(walled.around(ground.bounds).filter(isInTheWay), fences);

    const lines = around.lines
      .around(ground.bounds)
      .filter(({ way }) => way.startLevel === level || way.endLevel === level);
    const points = new Set(
      pointsMeeting(ground, lines, (line, index, isOutlineNode) => meets(line, index, isOutlineNode, level)),
    );
    const onLines = new Set(
      lines.flatMap((line) => line.points.filter((_, index) => meets(line, index, false, level))),
    );
    for (const node of fences.flat()) if (onLines.has(node) || draft.map.nodeTags.get(node)?.barrier) points.add(node);
    for (const node of borders.get(spaces) ?? []) points.add(node);
    const doors = around.doors.around(ground.bounds).filter((door) => opensOn(ground, door, level));
    for (const door of doors) points.delete(door);
    const entries = [
      ...doors.flatMap((door) => entryAt(ground, door, true, DOOR_REACH_M) ?? []),
      ...[...points].flatMap((point) => entryAt(ground, point, true) ?? []),
    ];
    return { spaces, level, ground, entries, lines: lines.filter(({ way }) => way.startLevel === way.endLevel) };
  });
}

/** A line that does not say that it is indoors or on this floor may be a street, and only joins by ending at the wall. */
function meets(line: Line, index: number, isOutlineNode: boolean, level: number): boolean {
  const { points, way, tags } = line;
  const isEnd = index === 0 || index === points.length - 1;
  if (levelAt(line, index) !== level || (!isEnd && way.startLevel !== way.endLevel)) return false;
  return (isOutlineNode && isEnd) || (tags !== undefined && ((way.flags & INDOOR) !== 0 || tags.level !== undefined));
}

/** A door without a level is on every floor whose walls pass through it. */
function opensOn({ plane, walls }: Ground, door: number, level: number): boolean {
  const tags = plane.draft.map.nodeTags.get(door) as Tags;
  const levels = levelsOf(tags);
  if (levels.length > 0 && !levels.includes(level)) return false;
  return tags.highway === "elevator" || walls.reaches(plane.spotOf(door), DOOR_REACH_M);
}
