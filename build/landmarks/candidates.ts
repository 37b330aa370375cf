import type { Bounds } from "../../tiles/geo.ts";
import { boundsOfShape } from "../math/bounds.ts";
import { indexBoxes } from "../math/nearby.ts";
import { type Area, areaContains, findAreas } from "../osm/areas.ts";
import { floorsOf } from "../osm/levels.ts";
import type { OsmMap, Tags } from "../osm/map.ts";
import { type Names, namesOf } from "../osm/names.ts";
import {
  CAMPUSES,
  FIXTURES,
  INDOORS_ONLY,
  type Kind,
  KNOWN_UNNAMED,
  kindOf,
  NAMELESS,
  SIGNPOSTED,
} from "./categories.ts";
import { lengthOf, type Plane } from "./plane.ts";
import { isSolidBuilding, type Walls } from "./walls.ts";

/** Something on the map that might serve as a landmark. */
export interface Place extends Kind, Names {
  /** Such as `n123` or `w456`. A place mapped as both a point and an outline has two. */
  ids: string[];
  tags: Tags;
  node?: number;
  area?: Area;
}

export interface Candidate extends Place {
  levels: number[];
  /** A room, or something met only inside a building. */
  indoors: boolean;
  /** Can be passed by somebody who is inside a building. */
  enclosed: boolean;
  /** x, y, x, y...: the point itself, a room's doors, or points along an outline. */
  spots: number[];
  box: Bounds;
  /** The walls through which it shows. */
  fronts: number[];
}

/** An outline is seen at points about this far apart, so before, at and after are right to half of it. */
const SPOT_SPACING_M = 10;
const ROOM_SPOT_SPACING_M = 3;
/** Spots stand just outside their wall, so that the wall hides them from behind. */
const SPOT_OFFSET_M = 0.4;
/** Longer than this, a name is a description, and no sign shows it. */
const MAX_NAME_LENGTH = 48;

export function findPlaces(map: OsmMap): Place[] {
  const points: Place[] = [];
  for (const [node, tags] of map.nodeTags) {
    const place = describe(tags);
    // A park or a building mapped as a point has no edge to be seen.
    if (!place || place.category === "park" || place.category === "building") continue;
    points.push({ ...place, ids: [`n${map.nodeIds[node]}`], tags, node });
  }
  points.sort((a, b) => (a.node ?? 0) - (b.node ?? 0));
  const outlines = findAreas(map, (tags) => describe(tags) !== undefined).flatMap((area): Place[] => {
    const place = describe(area.tags);
    // The bounds of a campus are a line on the map; its buildings are what people see.
    if (place && CAMPUSES.has(place.category) && (area.tags.building ?? area.tags.indoor) === undefined) return [];
    return place ? [{ ...place, ids: [`${area.type[0]}${area.id}`], tags: area.tags, area }] : [];
  });
  return [...withoutDoubles(map, points, outlines), ...outlines];
}

function describe(tags: Tags): (Kind & Names) | undefined {
  const kind = kindOf(tags);
  if (!kind) return undefined;
  const { category } = kind;
  const isRoom = category === "room" || category === "lecture_hall";
  const names = namesOf(isRoom && tags.name === undefined ? { name: tags.ref } : tags);
  if (!NAMELESS.has(category) && names.name !== undefined && names.name.length <= MAX_NAME_LENGTH)
    return { ...kind, ...names };
  return FIXTURES.has(category) || KNOWN_UNNAMED.has(category) ? kind : undefined;
}

/** Merges each point into an outline of the same name around it, or the two would rule each other out. */
function withoutDoubles(map: OsmMap, points: Place[], outlines: Place[]): Place[] {
  const find = indexBoxes(outlines.length, (i) => (outlines[i].area as Area).bounds);
  return points.filter((point) => {
    const [lon, lat] = [map.lon[point.node as number], map.lat[point.node as number]];
    const double = find(lon, lat, 0)
      .map((i) => outlines[i])
      .find((outline) => isSame(point, outline) && areaContains(map, outline.area as Area, lon, lat));
    if (!double) return true;
    double.ids.push(...point.ids);
    double.tags = { ...point.tags, ...double.tags };
    if (double.category === "building" || double.category === "room") {
      Object.assign(double, { category: point.category, purpose: point.purpose });
    }
    return false;
  });
}

function isSame(a: Place, b: Place): boolean {
  return a.name === b.name && (a.name !== undefined || a.category === b.category);
}

/** Gives each place its floors and the spots at which it can be seen. */
export function locatePlaces(map: OsmMap, places: Place[], plane: Plane, walls: Walls): Candidate[] {
  return places.flatMap((place): Candidate[] => {
    const { tags, area, category } = place;
    const isBuilding = area !== undefined && isSolidBuilding(tags);
    const levels = isBuilding ? [0] : floorsOf(tags);
    const spots = spotsOf(map, place, plane);
    if (spots.length === 0) return [];
    const [x, y] = spots;
    const hosts = isBuilding ? [] : walls.around(x / plane.eastScale, y / plane.northScale, levels[0]);
    const rooms = hosts.filter((host) => host.tags.indoor === "room");
    const isFixture = FIXTURES.has(category);
    const indoors =
      !isBuilding && ((tags.indoor ?? "no") !== "no" || !levels.includes(0) || (isFixture ? hosts : rooms).length > 0);
    const enclosed = !isBuilding && (indoors || hosts.length > 0 || tags.level !== undefined);
    if (INDOORS_ONLY.has(category) && !enclosed) return [];
    const showsThrough = isFixture && !SIGNPOSTED.has(category) ? [] : indoors ? rooms : hosts;
    const fronts = area || showsThrough.length === 0 ? [] : walls.frontsOf(x, y, levels[0], showsThrough);
    // Spelt out, because objects made by spreading get hidden classes of their own, which slows every later pass.
    const { ids, node, purpose, name, names } = place;
    const box = boundsOfShape(spots);
    return [{ ids, tags, node, area, category, purpose, name, names, levels, indoors, enclosed, spots, box, fronts }];
  });
}

function spotsOf(map: OsmMap, { node, area }: Place, plane: Plane): number[] {
  if (!area) return [map.lon[node as number] * plane.eastScale, map.lat[node as number] * plane.northScale];
  const isRoom = area.tags.indoor !== undefined;
  const spacingM = isRoom ? ROOM_SPOT_SPACING_M : SPOT_SPACING_M;
  const doors: number[] = [];
  const spots: number[] = [];
  for (const ring of area.outers) {
    const xs = ring.map((corner) => map.lon[corner] * plane.eastScale);
    const ys = ring.map((corner) => map.lat[corner] * plane.northScale);
    let twiceSize = 0;
    for (let i = 1; i < ring.length; i++) twiceSize += (xs[i - 1] - xs[i]) * (ys[i - 1] + ys[i] - 2 * ys[0]);
    let nextM = SPOT_OFFSET_M;
    for (let i = 1; i < ring.length; i++) {
      const [dx, dy] = [xs[i] - xs[i - 1], ys[i] - ys[i - 1]];
      const lengthM = lengthOf(dx, dy);
      if (lengthM === 0) continue;
      const outwards = (Math.sign(twiceSize) * SPOT_OFFSET_M) / lengthM;
      const [x, y] = [xs[i - 1] + dy * outwards, ys[i - 1] - dx * outwards];
      const cornerTags = map.nodeTags.get(ring[i - 1]);
      if (isRoom && (cornerTags?.door ?? cornerTags?.entrance) !== undefined) doors.push(x, y);
      // Every wall of some length gets a spot, however small the building.
      if (lengthM > spacingM / 3) nextM = Math.min(nextM, lengthM / 2);
      for (; nextM < lengthM; nextM += spacingM) spots.push(x + (dx * nextM) / lengthM, y + (dy * nextM) / lengthM);
      nextM -= lengthM;
    }
  }
  return doors.length > 0 ? doors : spots;
}
