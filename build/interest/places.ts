import type { LonLat } from "../../tiles/geo.ts";
import { type Area, areaCentre, areaContains, areaSizeM2, findAreas, ringsOf } from "../osm/areas.ts";
import { floorsOf } from "../osm/levels.ts";
import type { OsmMap, Tags } from "../osm/map.ts";
import { namesOf } from "../osm/names.ts";
import { pathPoints, SPACING_M, stepAlong } from "./outline.ts";
import { isOutdoors, visitsOfPlace } from "./prominence.ts";
import { isShore, type PlaceType, placeTypeOf } from "./tags.ts";

/** An attraction on the map. */
export interface Place {
  type: PlaceType;
  name?: string;
  level: number;
  hours?: string;
  /** Expected visits an hour over the week, shared among the points and the heart. */
  visits: number;
  /** One for a small place; for a large one, points along its rim and paths. */
  points: LonLat[];
  /** The centre of a large area, if that lies inside it. */
  heart?: LonLat;
  area?: Area;
}

/** A smaller area is passed whenever its centre is. */
const LARGE_M2 = SPACING_M ** 2;
/** Smaller water is a pond or a basin. */
const LEAST_WATER_M2 = 1000;

function describe(type: PlaceType, tags: Tags, points: LonLat[], sizeM2 = 0, lengthM = 0): Place {
  const levels = floorsOf(tags);
  return {
    type,
    name: namesOf(tags).name,
    level: levels.includes(0) ? 0 : levels[0],
    hours: tags.opening_hours,
    visits: visitsOfPlace(type, tags, sizeM2, lengthM),
    points,
  };
}

function alongLines(map: OsmMap, lines: number[][]): { points: LonLat[]; lengthM: number } {
  const points: LonLat[] = [];
  let lengthM = 0;
  for (const line of lines) lengthM += stepAlong(map, line, (point) => points.push(point));
  return { points, lengthM };
}

function areaPlace(map: OsmMap, area: Area, type: PlaceType): Place {
  const sizeM2 = areaSizeM2(map, area);
  if (sizeM2 < (isShore(type) ? LEAST_WATER_M2 : LARGE_M2)) {
    return { ...describe(type, area.tags, [areaCentre(map, area)], sizeM2), area };
  }
  const { points, lengthM } = alongLines(map, isShore(type) ? ringsOf(area) : area.outers);
  const centre = areaCentre(map, area);
  const heart = !isShore(type) && areaContains(map, area, ...centre) ? centre : undefined;
  return { ...describe(type, area.tags, points, sizeM2, lengthM), heart, area };
}

/** The map's attractions. `admits` lets in types that are not attractions by default. */
export function findPlaces(map: OsmMap, admits: (type: PlaceType) => boolean): Place[] {
  const places: Place[] = [];
  for (const [node, tags] of map.nodeTags) {
    const type = placeTypeOf(tags, admits);
    if (type) places.push(describe(type, tags, [[map.lon[node], map.lat[node]]]));
  }

  // Most ways are streets and buildings, so the rest of the search reads only what is left.
  const isPlace = (tags: Tags): boolean => placeTypeOf(tags, admits) !== undefined;
  const ways = map.ways.filter(({ tags }) => isPlace(tags));
  const wanted = new Set([...ways, ...map.relations.filter(({ tags }) => isPlace(tags))].map(({ tags }) => tags));
  const closedWays = new Set<number>();
  const grounds = new Map<Area, Place>();
  for (const area of findAreas(map, (tags) => wanted.has(tags) && tags.natural !== "coastline")) {
    const type = placeTypeOf(area.tags, admits);
    if (!type) continue;
    const place = areaPlace(map, area, type);
    places.push(place);
    if (area.type === "way") closedWays.add(area.id);
    if (place.points.length > 1 && isOutdoors(type.kind) && !isShore(type)) grounds.set(area, place);
  }
  const inside = pathPoints(map, [...grounds.keys()]);
  for (const [area, place] of grounds) place.points = place.points.concat(inside.get(area) ?? []);

  // Shores, piers, and outlines that the extract has cut open
  for (const { id, nodes, tags } of ways) {
    const type = closedWays.has(id) ? undefined : placeTypeOf(tags, admits);
    if (!type) continue;
    const { points, lengthM } = alongLines(map, [nodes]);
    places.push(describe(type, tags, points, 0, lengthM));
  }
  return places.filter(({ visits, points }) => visits > 0 && points.length > 0);
}
