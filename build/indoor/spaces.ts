import { ENCLOSED, type Way, type WayKind } from "../../tiles/way.ts";
import { boundsOfPoints } from "../math/bounds.ts";
import { Nearby } from "../math/nearby.ts";
import { type Area, findAreas, ringsOf } from "../osm/areas.ts";
import { floorsOf } from "../osm/levels.ts";
import type { Tags } from "../osm/map.ts";
import { namesOf } from "../osm/names.ts";
import { isSpace } from "../streets/access.ts";
import type { Draft } from "../streets/draft.ts";
import type { Surface } from "../streets/squares/clusters.ts";
import { wayOf } from "../streets/ways.ts";

/** A room, corridor, stairwell or lift on one floor. */
export interface Space extends Surface {
  /** It is entered only by doors. */
  isWalled: boolean;
  /** How it leads to other floors, if it does. */
  climb: WayKind | undefined;
}

export interface Floor {
  spaces: Space[];
  /** Every walled area, also those that nobody may enter. */
  walled: Area[];
}

/** What a map holds in Simple Indoor Tagging. */
export interface Interiors {
  floors: Map<number, Floor>;
  /** The nodes of doors and lifts at or near a space. */
  doors: number[];
}

/** By `room`: these have walls, but belong to nobody. */
const PASSAGES = new Set<string | undefined>(
  "corridor entrance lobby foyer vestibule passage waiting stairs staircase elevator escalator".split(" "),
);

function isDoor({ door, entrance, indoor }: Tags): boolean {
  return door !== undefined || indoor === "door" || (entrance !== undefined && entrance !== "no");
}

function climbOf({ highway, room, stairs, conveying }: Tags): WayKind | undefined {
  if (highway === "elevator" || room === "elevator") return "lift";
  const hasStairs = (stairs ?? "no") !== "no" || highway === "steps" || room === "stairs" || room === "staircase";
  if (room === "escalator" || (hasStairs && (conveying ?? "no") !== "no")) return "escalator";
  return hasStairs ? "steps" : undefined;
}

export function hasDoorAt({ map }: Draft, node: number): boolean {
  return isDoor(map.nodeTags.get(node) ?? {});
}

export function findInteriors(draft: Draft): Interiors {
  const areas = findAreas(draft.map, isSpace);
  const floors = new Map<number, Floor>();
  for (const area of areas) {
    const { tags } = area;
    const climb = climbOf(tags);
    const hasDoor = ringsOf(area).some((ring) => ring.some((node) => hasDoorAt(draft, node)));
    // The `door=no` of an open staircase marks its foot: elsewhere there is a banister.
    const isWalled = tags.indoor === "room" || (climb !== undefined && hasDoor);
    const isRoom = tags.indoor === "room" && !climb && !PASSAGES.has(tags.room);
    const usual = wayOf(tags, isRoom ? "room" : "corridor", draft);
    // A room's number is on its door. The `ref` of a corridor or a lift is a code from the building's plans.
    const name = usual?.name ?? (isRoom ? namesOf({ name: tags.ref }).name : undefined);
    for (const level of floorsOf(tags)) {
      const floor = floors.get(level) ?? { spaces: [], walled: [] };
      floors.set(level, floor);
      if (isWalled) floor.walled.push(area);
      const way: Way | undefined = usual && {
        ...usual,
        flags: usual.flags | ENCLOSED,
        name,
        startLevel: level,
        endLevel: level,
      };
      if (way) floor.spaces.push({ area, way, isWalled, climb });
    }
  }
  return { floors: new Map([...floors].sort(([a], [b]) => a - b)), doors: findDoors(draft, areas) };
}

function findDoors(draft: Draft, areas: Area[]): number[] {
  if (areas.length === 0) return [];
  const nearby = new Nearby(areas, ({ bounds }) => bounds);
  const doors: number[] = [];
  for (const [node, tags] of draft.map.nodeTags) {
    if (!isDoor(tags) && tags.highway !== "elevator") continue;
    if (nearby.around(boundsOfPoints(draft, [node])).length > 0) doors.push(node);
  }
  return doors.sort((a, b) => a - b);
}
