import { distanceM, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { Extract, Versioned } from "./extract.ts";
import { indexNodes } from "./lookup.ts";
import { MISSING_NODE, type OsmMap, type OsmWay, type Tags } from "./map.ts";

const HALF_TURN_UNITS = 180 * UNITS_PER_DEGREE;
/** Below the ids that editors give to new objects, which count down from -1. */
const FIRST_INVENTED_ID = -(2 ** 48);
/** Longer than any straight road. Only a misplaced node makes such a step. */
const MAX_STEP_M = 200_000;

/** Sorts an extract, keeps one copy of each object, and turns node ids into indices. It uses the extract up. */
export function assembleMap(extract: Extract): OsmMap {
  if (extract.shapes.length > 0) giveShapesNodes(extract);
  const map: OsmMap = {
    ...assembleNodes(extract),
    ways: bestCopies(extract.ways),
    relations: bestCopies(extract.relations),
    date: extract.date,
  };
  const indexOf = indexNodes(map.nodeIds);
  for (const way of map.ways) {
    way.nodes = indicesOf(way.nodes, indexOf);
    dropLeaps(map, way);
  }
  if (map.lon.some((lon) => lon >= 180)) joinAtAntimeridian(map);
  return map;
}

/** Not `map`, whose result changes its hidden class once V8 has optimised it. Every later stage reads these arrays. */
function indicesOf(ids: number[], indexOf: (id: number) => number): number[] {
  const nodes = new Array<number>(ids.length);
  for (let i = 0; i < ids.length; i++) nodes[i] = indexOf(ids[i]);
  return nodes;
}

function tagCount(tags: Tags | undefined): number {
  return tags ? Object.keys(tags).length : 0;
}

/** Of several copies the newest counts, then the fullest: Overpass repeats objects without their tags. */
function bestCopies<T extends { id: number; tags: Tags }>(objects: Versioned<T>[]): T[] {
  return objects
    .sort((a, b) => a.id - b.id || b.version - a.version || tagCount(b.tags) - tagCount(a.tags))
    .filter((object, i) => i === 0 || object.id !== objects[i - 1].id);
}

function assembleNodes(extract: Extract): Pick<OsmMap, "nodeIds" | "lon" | "lat" | "nodeTags"> {
  const [ids, versions, x, y] = [extract.nodeIds, extract.nodeVersions, extract.x, extract.y].map((column) =>
    column.values(),
  );
  const tags = extract.nodeTags;
  const westShift = crossesAntimeridian(x) ? 2 * HALF_TURN_UNITS : 0;
  const columns = {
    nodeIds: ids.slice(),
    lon: x.map((units) => (units < 0 ? units + westShift : units) / UNITS_PER_DEGREE),
    lat: y.map((units) => units / UNITS_PER_DEGREE),
  };
  if (ids.every((id, i) => i === 0 || id > ids[i - 1])) return { ...columns, nodeTags: tags };

  const order = [...ids.keys()]
    .sort((a, b) => ids[a] - ids[b] || versions[b] - versions[a] || tagCount(tags.get(b)) - tagCount(tags.get(a)))
    .filter((node, i, sorted) => i === 0 || ids[node] !== ids[sorted[i - 1]]);
  const reorder = (column: Float64Array): Float64Array => new Float64Array(order.map((node) => column[node]));
  const nodeTags = new Map<number, Tags>();
  for (const [index, node] of order.entries()) {
    const own = tags.get(node);
    if (own) nodeTags.set(index, own);
  }
  return { nodeIds: reorder(columns.nodeIds), lon: reorder(columns.lon), lat: reorder(columns.lat), nodeTags };
}

function crossesAntimeridian(x: Float64Array): boolean {
  return x.some((units) => units > HALF_TURN_UNITS / 2) && x.some((units) => units < -HALF_TURN_UNITS / 2);
}

/** OSM cannot draw across 180°, so a road there ends in two nodes, at +180 and -180. */
function joinAtAntimeridian({ lon, lat, ways }: OsmMap): void {
  const firstAtLat = new Map<number, number>();
  for (const { nodes } of ways) {
    for (const [i, node] of nodes.entries()) {
      if (lon[node] !== 180) continue;
      nodes[i] = firstAtLat.get(lat[node]) ?? node;
      firstAtLat.set(lat[node], nodes[i]);
    }
  }
}

/** Takes the far end of a leap as clipped away. Every later stage would sample a street or park across a continent. */
function dropLeaps({ lon, lat }: OsmMap, { nodes, tags }: OsmWay): void {
  for (let i = 1; i < nodes.length; i++) {
    const from = nodes[i - 1];
    const to = nodes[i];
    if (from === MISSING_NODE || to === MISSING_NODE) continue;
    const isLeap = distanceM(lon[from], lat[from], lon[to], lat[to]) > MAX_STEP_M;
    if (isLeap && tags.route !== "ferry") nodes[i] = MISSING_NODE;
  }
}

/** Without ids, only equal positions can tell that two ways meet. */
function giveShapesNodes(extract: Extract): void {
  const known = new Set(extract.ways.map(({ id }) => id));
  const idAt = new Map<string, number>();
  const x = extract.x.values();
  const y = extract.y.values();
  for (const [i, id] of extract.nodeIds.values().entries()) {
    const key = `${x[i]},${y[i]}`;
    idAt.set(key, Math.min(id, idAt.get(key) ?? id));
  }
  let nextId = FIRST_INVENTED_ID;
  for (const { id, positions, tags } of extract.shapes.sort((a, b) => a.id - b.id)) {
    if (known.has(id)) continue;
    const nodes = positions.map((position) => {
      if (!position) return Number.NaN;
      const key = `${Math.round(position.lon * UNITS_PER_DEGREE)},${Math.round(position.lat * UNITS_PER_DEGREE)}`;
      const nodeId = idAt.get(key) ?? nextId--;
      if (!idAt.has(key)) extract.addNode(nodeId, position.lon, position.lat);
      idAt.set(key, nodeId);
      return nodeId;
    });
    extract.ways.push({ id, nodes, tags, version: 0 });
  }
}
