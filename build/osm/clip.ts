import { type Bounds, unwrapLon } from "../../tiles/geo.ts";
import { MISSING_NODE, type OsmMap, type OsmWay, type Tags } from "./map.ts";

/** Keeps what lies in the box. Lines are cut at its rim; an area that reaches into it stays whole. */
export function clipMap(map: OsmMap, [west, south, east, north]: Bounds): OsmMap {
  const farEast = east < west ? east + 360 : east;
  const inside = map.lon.map((lon, node) => {
    const nearLon = unwrapLon(lon, (west + farEast) / 2);
    return Number(nearLon >= west && nearLon <= farEast && map.lat[node] >= south && map.lat[node] <= north);
  });
  const touching = new Set(map.ways.filter(({ nodes }) => nodes.some((node) => inside[node])).map(({ id }) => id));
  const relations = map.relations.filter(({ members }) =>
    members.some(({ type, id }) => type === "way" && touching.has(id)),
  );
  const ringParts = new Set(
    relations
      .filter(({ tags }) => tags.type === "multipolygon")
      .flatMap(({ members }) => members.filter(({ type }) => type === "way").map(({ id }) => id)),
  );
  const ways = map.ways
    .filter(({ id }) => touching.has(id) || ringParts.has(id))
    .map((way) =>
      isLine(way) ? { ...way, nodes: way.nodes.map((node) => (inside[node] ? node : MISSING_NODE)) } : way,
    );

  const kept = inside.slice();
  for (const { nodes } of ways) for (const node of nodes) kept[node] = 1;
  let keptCount = 0;
  const newIndex = kept.map((isKept) => (isKept ? keptCount++ : MISSING_NODE));
  const keep = (column: Float64Array): Float64Array => column.filter((_, node) => kept[node]);
  const nodeTags = new Map<number, Tags>();
  for (const [node, tags] of map.nodeTags) if (kept[node]) nodeTags.set(newIndex[node], tags);
  return {
    nodeIds: keep(map.nodeIds),
    lon: keep(map.lon),
    lat: keep(map.lat),
    nodeTags,
    ways: ways.map((way) => ({ ...way, nodes: way.nodes.map((node) => newIndex[node] ?? MISSING_NODE) })),
    relations,
    date: map.date,
  };
}

function isLine({ tags }: OsmWay): boolean {
  return tags.area !== "yes" && (tags.highway ?? tags.route ?? tags.railway ?? tags.waterway) !== undefined;
}
