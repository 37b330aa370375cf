import { boundsOfPoints } from "../../math/bounds.ts";
import { Nearby } from "../../math/nearby.ts";
import { type Area, findAreas } from "../../osm/areas.ts";
import { floorsOf } from "../../osm/levels.ts";
import type { OsmWay, Tags } from "../../osm/map.ts";
import type { Draft, Line } from "../draft.ts";
import { runsOf } from "../lines.ts";

/** What may meet or obstruct a ground. */
export interface Surroundings {
  lines: Nearby<Line>;
  fences: Nearby<OsmWay>;
  /** The doors that lead to mapped rooms and corridors. */
  doors: Nearby<number>;
}

const FENCES = new Set<string | undefined>([
  "wall",
  "fence",
  "hedge",
  "retaining_wall",
  "city_wall",
  "handrail",
  "guard_rail",
]);
const OPEN_BUILDINGS = new Set<string | undefined>([undefined, "no", "roof", "canopy", "carport", "bridge"]);

function isSolid(tags: Tags): boolean {
  if (tags.location === "underground" || Number(tags.layer) < 0) return false;
  if (tags.natural === "water" || tags.amenity === "fountain" || tags.landuse === "flowerbed") return true;
  return !OPEN_BUILDINGS.has(tags.building) && !(Number(tags["building:min_level"] ?? tags.min_height) > 0);
}

/** Buildings and water that stand on the ground. */
export function findSolids({ map }: Draft): Nearby<Area> {
  return new Nearby(findAreas(map, isSolid), ({ bounds }) => bounds);
}

/** Walls and fences on any floor, in the stretches that an extract has left of them. */
function findFences(draft: Draft): Nearby<OsmWay> {
  const fences: OsmWay[] = [];
  for (const way of draft.map.ways) {
    if (!FENCES.has(way.tags.barrier) && way.tags.indoor !== "wall" && way.tags.indoor !== "column") continue;
    for (const nodes of runsOf(way.nodes)) fences.push({ ...way, nodes });
  }
  return new Nearby(fences, ({ nodes }) => boundsOfPoints(draft, nodes));
}

export function surroundingsOf(draft: Draft, lines: Line[], doors: number[]): Surroundings {
  return {
    lines: new Nearby(lines, ({ points }) => boundsOfPoints(draft, points)),
    fences: findFences(draft),
    doors: new Nearby(doors, (door) => boundsOfPoints(draft, [door])),
  };
}

export function fencesOn(fences: OsmWay[], level: number): OsmWay[] {
  return fences.filter(({ tags }) => floorsOf(tags).includes(level));
}
