import { type Bounds, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { boundsOfPoints, contains } from "../math/bounds.ts";
import { wayById } from "./lookup.ts";
import { MISSING_NODE, type OsmMap, type OsmRelation, type OsmWay, type Tags } from "./map.ts";

/** A closed way or a multipolygon. A ring is a list of node indices whose last repeats its first. */
export interface Area {
  type: "way" | "relation";
  id: number;
  tags: Tags;
  outers: number[][];
  inners: number[][];
  bounds: Bounds;
}

type Positions = Pick<OsmMap, "lon" | "lat">;

const closedWays = new WeakMap<OsmMap, OsmWay[]>();

/** Found once for a map, because each stage of the build asks for areas of its own. */
function closedWaysOf(map: OsmMap): OsmWay[] {
  const ways = closedWays.get(map) ?? map.ways.filter(({ nodes, tags }) => isRing(nodes) && tags.area !== "no");
  closedWays.set(map, ways);
  return ways;
}

/** Rings that the extract has cut open are left out, and so is an area with no outer ring left. */
export function findAreas(map: OsmMap, wanted: (tags: Tags) => boolean): Area[] {
  const areas: Area[] = [];
  for (const { id, nodes, tags } of closedWaysOf(map)) {
    if (!wanted(tags)) continue;
    areas.push({ type: "way", id, tags, outers: [nodes], inners: [], bounds: boundsOfPoints(map, nodes) });
  }
  for (const relation of map.relations) {
    const { id, tags } = relation;
    if (tags.type !== "multipolygon" || !wanted(tags)) continue;
    const outers = joinRings(map, relation, false);
    if (outers.length === 0) continue;
    const inners = joinRings(map, relation, true);
    areas.push({ type: "relation", id, tags, outers, inners, bounds: boundsOfPoints(map, outers.flat()) });
  }
  return areas;
}

function isRing(nodes: number[]): boolean {
  return nodes.length > 3 && nodes[0] === nodes[nodes.length - 1] && !nodes.includes(MISSING_NODE);
}

/** Members come in any order and direction. */
function joinRings(map: OsmMap, { members }: OsmRelation, inner: boolean): number[][] {
  const unused = new Set<number[]>();
  const byEnd = new Map<number, number[][]>();
  for (const { type, id, role } of members) {
    const nodes = type === "way" && (role === "inner") === inner ? wayById(map, id)?.nodes : undefined;
    if (!nodes || unused.has(nodes) || nodes.includes(MISSING_NODE)) continue;
    unused.add(nodes);
    if (isRing(nodes)) continue;
    for (const end of [nodes[0], nodes[nodes.length - 1]]) byEnd.set(end, [...(byEnd.get(end) ?? []), nodes]);
  }
  const rings = [];
  for (const first of unused) {
    unused.delete(first);
    const ring = [...first];
    for (let end = ring[ring.length - 1]; end !== ring[0]; end = ring[ring.length - 1]) {
      const next = byEnd.get(end)?.find((part) => unused.has(part));
      if (!next) break;
      unused.delete(next);
      for (const node of (next[0] === end ? next : next.toReversed()).slice(1)) ring.push(node);
    }
    if (isRing(ring)) rings.push(ring);
  }
  return rings;
}

export function ringsOf({ outers, inners }: Area): number[][] {
  return inners.length === 0 ? outers : [...outers, ...inners];
}

function ringContains({ lon, lat }: Positions, ring: number[], x: number, y: number): boolean {
  let inside = false;
  for (let i = 1; i < ring.length; i++) {
    const a = ring[i - 1];
    const b = ring[i];
    if (lat[a] > y === lat[b] > y) continue;
    if (x < lon[a] + ((lon[b] - lon[a]) * (y - lat[a])) / (lat[b] - lat[a])) inside = !inside;
  }
  return inside;
}

/** A point on the rim may fall on either side. */
export function areaContains(map: Positions, { outers, inners, bounds }: Area, lon: number, lat: number): boolean {
  if (!contains(bounds, lon, lat)) return false;
  let depth = 0;
  for (const ring of outers) if (ringContains(map, ring, lon, lat)) depth++;
  for (const ring of inners) if (ringContains(map, ring, lon, lat)) depth--;
  return depth > 0;
}

/** Size in square degrees and first moments, about the box's south-west corner to keep the precision. */
function moments({ lon, lat }: Positions, { outers, inners, bounds }: Area): [size: number, x: number, y: number] {
  const total: [number, number, number] = [0, 0, 0];
  for (const [index, ring] of [...outers, ...inners].entries()) {
    let size = 0;
    let x = 0;
    let y = 0;
    for (let i = 1; i < ring.length; i++) {
      const ax = lon[ring[i - 1]] - bounds[0];
      const ay = lat[ring[i - 1]] - bounds[1];
      const bx = lon[ring[i]] - bounds[0];
      const by = lat[ring[i]] - bounds[1];
      const cross = ax * by - bx * ay;
      size += cross / 2;
      x += ((ax + bx) * cross) / 6;
      y += ((ay + by) * cross) / 6;
    }
    const sign = Math.sign(size) * (index < outers.length ? 1 : -1);
    total[0] += sign * size;
    total[1] += sign * x;
    total[2] += sign * y;
  }
  return total;
}

export function areaSizeM2(map: Positions, area: Area): number {
  return Math.max(0, moments(map, area)[0]) * METRES_PER_DEGREE * metresPerDegreeLon(area.bounds[1]);
}

/** The centre of mass, which can lie outside a hollow or bent area. */
export function areaCentre(map: Positions, area: Area): LonLat {
  const [size, x, y] = moments(map, area);
  const [west, south, east, north] = area.bounds;
  const lon = west + x / size;
  const lat = south + y / size;
  // A ring that is flat or crosses itself has no meaningful centre.
  return lon >= west && lon <= east && lat >= south && lat <= north
    ? [lon, lat]
    : [(west + east) / 2, (south + north) / 2];
}
