import { distanceM } from "../../tiles/geo.ts";
import { BRIDGE, COVERED, INDOOR, NARROW, TUNNEL, type WayKind } from "../../tiles/way.ts";
import { encloses } from "../math/bounds.ts";
import type { Nearby } from "../math/nearby.ts";
import { type Area, areaSizeM2, findAreas, ringsOf } from "../osm/areas.ts";
import { floorsOf } from "../osm/levels.ts";
import type { Tags } from "../osm/map.ts";
import { isFilled, isSpace, kindOf } from "./access.ts";
import type { Draft, Line } from "./draft.ts";
import { levelAt } from "./draft.ts";
import { findBorders, findClusters, type Surface } from "./squares/clusters.ts";
import { addEntries, cutAtRim, entryAt, pointsMeeting } from "./squares/entries.ts";
import { fill } from "./squares/fill.ts";
import { Ground, TOUCH_M } from "./squares/ground.ts";
import { addLinks, addOutlines } from "./squares/lines.ts";
import { fencesOn, findSolids, type Surroundings, surroundingsOf } from "./squares/surroundings.ts";
import { Web } from "./squares/web.ts";
import { wayOf } from "./ways.ts";

/** No point of a square is further than this from a line. A platform's must be nearer than the next platform's. */
const SQUARE_REACH_M = 20;
const PLATFORM_REACH_M = 6;

interface SquareSurroundings extends Surroundings {
  solids: Nearby<Area>;
  borders: Map<Surface[], number[]>;
}

/** Lays the shortest lines across pedestrian areas, platforms and piers. */
export function addSquares(draft: Draft, indoorDoors: number[]): void {
  const surfaces: Surface[] = [];
  for (const area of findAreas(draft.map, (tags) => squareKindOf(tags) !== undefined)) {
    const kind = squareKindOf(area.tags) as WayKind;
    const way = area.type === "relation" || isFilled(area.tags) ? wayOf(area.tags, kind, draft) : undefined;
    if (way?.kind === "square" && isNarrow(draft, area)) way.flags |= NARROW;
    if (way) surfaces.push({ area, way });
  }
  if (surfaces.length === 0) return;
  const clusters = findClusters(draft, surfaces);
  const lines = draft.lines.filter(({ way }) => way.kind !== "ferry");
  const surroundings = {
    ...surroundingsOf(draft, lines, indoorDoors),
    solids: findSolids(draft),
    borders: findBorders(draft, clusters),
  };
  for (const cluster of clusters) crossSquare(draft, cluster, surroundings);
}

function squareKindOf(tags: Tags): WayKind | undefined {
  const kind = kindOf(tags);
  if (kind === undefined || kind === "ferry" || kind === "lift" || isSpace(tags)) return undefined;
  // A pier that is laid out as a park is walked by its paths.
  if (tags.highway === undefined && tags.leisure !== undefined) return undefined;
  return kind === "street" || kind === "footway" || kind === "path" ? "square" : kind;
}

/** About eight times as long as wide, or more. */
function isNarrow({ map }: Draft, area: Area): boolean {
  return distanceM(...area.bounds) ** 2 > 8 * areaSizeM2(map, area);
}

function crossSquare(draft: Draft, cluster: Surface[], around: SquareSurroundings): void {
  const ground = new Ground(
    draft,
    cluster.map(({ area }) => area),
  );
  const lines = around.lines.around(ground.bounds);
  const points = findEntryPoints(ground, cluster, lines, around);
  for (const node of around.borders.get(cluster) ?? []) points.add(node);
  if (points.size === 0) return;

  const [{ area, way }] = cluster;
  const fences = fencesOn(around.fences.around(ground.bounds), way.startLevel)
    .filter(({ tags }) => layerOf(tags) === layerOf(area.tags))
    .map(({ nodes }) => nodes);
  const isInOpenAir = way.startLevel === 0 && layerOf(area.tags) === 0 && !(way.flags & (BRIDGE | COVERED));
  const waysIn = [...points].filter((point) => ground.outline.has(point));
  const solids = isInOpenAir
    ? around.solids.around(ground.bounds).filter((solid) => standsOn(ground, solid, waysIn))
    : [];
  ground.obstruct(solids, fences);
  const flush = lines.filter((line) => isFlush(cluster[0], line, 0));
  const onLines = new Set(fences.length > 0 ? flush.flatMap((line) => line.points) : []);
  for (const node of fences.flat()) if (onLines.has(node) || draft.map.nodeTags.get(node)?.barrier) points.add(node);

  const entries = [...points].flatMap((point) => entryAt(ground, point, false) ?? []);
  if (entries.length === 0) return;
  const web = Web.over(ground, entries);
  if (!web) {
    addOutlines(ground, cluster);
    return;
  }
  addEntries(draft, web, entries, lines);
  web.weave();
  const isPlatform = cluster.some((surface) => surface.way.kind === "platform");
  fill(ground, web, isPlatform ? [] : flush, isPlatform ? PLATFORM_REACH_M : SQUARE_REACH_M);
  addLinks(ground, cluster, entries, web.links);
  draft.count("squares and platforms", cluster.length);
}

function findEntryPoints(ground: Ground, [surface]: Surface[], lines: Line[], { doors }: Surroundings): Set<number> {
  const level = surface.way.startLevel;
  for (const line of lines) {
    const { kind, startLevel, endLevel } = line.way;
    if (kind !== "steps" && kind !== "escalator" && startLevel === endLevel && isFlush(surface, line, 0))
      cutAtRim(ground, line);
  }
  const points = pointsMeeting(ground, lines, (line, index, isOutlineNode) =>
    isOutlineNode
      ? line.floorless || levelAt(line, index) === level || !(line.way.flags & INDOOR)
      : isFlush(surface, line, index),
  );
  for (const door of doors.around(ground.bounds)) {
    const tags = ground.plane.draft.map.nodeTags.get(door) as Tags;
    const isOnRim = ground.walls.reaches(ground.plane.spotOf(door), TOUCH_M);
    const isInside = tags.entrance !== undefined && ground.covers(ground.plane.spotOf(door));
    if (floorsOf(tags).includes(level) && (isOnRim || isInside)) points.push(door);
  }
  return new Set(points);
}

const layerOf = ({ layer }: Tags): number => Number(layer) || 0;

/** Whether a line that shares no node with a square is on it at one of its points, rather than above or below. */
function isFlush({ area, way }: Surface, line: Line, index: number): boolean {
  if (levelAt(line, index) !== way.startLevel || (line.way.flags ^ way.flags) & (TUNNEL | BRIDGE | INDOOR))
    return false;
  return layerOf(line.tags ?? {}) === layerOf(area.tags);
}

/** A building round the whole square is a hall, and one over a way in is an arcade. Neither is in the way. */
function standsOn({ plane, bounds }: Ground, solid: Area, waysIn: number[]): boolean {
  if (encloses(solid.bounds, bounds)) return false;
  return !waysIn.some(
    (point) => plane.contains(solid, plane.spotOf(point)) && !ringsOf(solid).some((ring) => ring.includes(point)),
  );
}
