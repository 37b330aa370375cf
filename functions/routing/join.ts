import type { TileColumns } from "../../tiles/tile.ts";
import { decodeTile } from "../../tiles/tile-read.ts";
import { reserve } from "./columns.ts";
import { type Graph, UNLOADED } from "./graph.ts";

/** The graph's rows for what a tile owns. */
export interface JoinedTile {
  edges: Int32Array;
  venues: Int32Array;
}

/** Which parts of one pack are in the graph. The maps go from region-wide ids to rows. */
export interface JoinedPack {
  tiles: (JoinedTile | undefined)[];
  /** The junctions at either end of an edge that crosses a tile border. */
  borderJunctions: Map<number, number>;
  venues: Map<number, number>;
}

function joinJunctions(graph: Graph, pack: JoinedPack, tile: TileColumns, ownCount: number): Int32Array {
  const rows = new Int32Array(tile.lon.length).fill(-1);
  const joinBorder = (local: number): void => {
    const id = local < ownCount ? tile.firstJunction + local : tile.foreignIds[local - ownCount];
    rows[local] = pack.borderJunctions.get(id) ?? graph.addJunction(tile.lon[local], tile.lat[local]);
    pack.borderJunctions.set(id, rows[local]);
  };
  for (let edge = 0; edge < tile.from.length; edge++) {
    if (tile.from[edge] < ownCount && tile.to[edge] < ownCount) continue;
    joinBorder(tile.from[edge]);
    joinBorder(tile.to[edge]);
  }
  for (let local = 0; local < ownCount; local++) {
    if (rows[local] < 0) rows[local] = graph.addJunction(tile.lon[local], tile.lat[local]);
  }
  return rows;
}

function joinVenues(graph: Graph, pack: JoinedPack, tile: TileColumns): Int32Array {
  const { venues, traits } = graph;
  reserve(venues, graph.venueCount + tile.venueIds.length);
  reserve(traits, graph.traitCount + tile.traits.length);
  return tile.venueIds.map((id, local) => {
    const known = pack.venues.get(id);
    if (known !== undefined) return known;
    const venue = graph.venueCount++;
    pack.venues.set(id, venue);
    venues.id[venue] = id;
    venues.lon[venue] = tile.venueLon[local];
    venues.lat[venue] = tile.venueLat[local];
    venues.tile[venue] = graph.details.length;
    venues.local[venue] = local;
    venues.firstTrait[venue] = graph.traitCount;
    graph.venueSchedules.push(tile.schedules[tile.venueScheduleOf[local]]);
    for (let at = local === 0 ? 0 : tile.traitEnds[local - 1]; at < tile.traitEnds[local]; at++) {
      traits.value[graph.traitCount++] = tile.traits[at];
    }
    return venue;
  });
}

/** An edge across a border is in both tiles, so the junction beyond it has it already if that tile came first. */
function findEdge(graph: Graph, junction: number, id: number): number {
  const { firstOut, endOut } = graph.junctions;
  if (firstOut[junction] === UNLOADED) return -1;
  let out = firstOut[junction];
  while (out < endOut[junction] && graph.edges.id[graph.outs.arc[out] >> 1] !== id) out++;
  return graph.outs.arc[out] >> 1;
}

function joinEdges(graph: Graph, tile: TileColumns, junctions: Int32Array, venues: Int32Array): Int32Array {
  const { edges, links } = graph;
  const { from, to, guestIds, linkEnds } = tile;
  const ownCount = tile.lon.length - tile.foreignIds.length;
  const firstWay = graph.ways.length;
  for (const way of tile.ways) graph.ways.push(way);
  reserve(links, graph.linkCount + tile.linkVenues.length);
  const rows = new Int32Array(from.length);
  for (let local = 0; local < from.length; local++) {
    const id = local < guestIds.length ? guestIds[local] : tile.firstEdge + local - guestIds.length;
    const higher = Math.max(from[local], to[local]);
    rows[local] = higher < ownCount ? -1 : findEdge(graph, junctions[higher], id);
    if (rows[local] >= 0) continue;
    const way = firstWay + tile.wayOf[local];
    const edge = graph.addEdge(
      junctions[from[local]],
      junctions[to[local]],
      way,
      tile.lengthCm[local],
      tile.startHeading[local],
    );
    rows[local] = edge;
    edges.id[edge] = id;
    edges.tile[edge] = graph.details.length;
    edges.local[edge] = local;
    if (linkEnds.length === 0) continue;
    edges.firstLink[edge] = graph.linkCount;
    for (let link = local === 0 ? 0 : linkEnds[local - 1]; link < linkEnds[local]; link++) {
      links.venue[graph.linkCount] = venues[tile.linkVenues[link]];
      links.value[graph.linkCount++] = tile.linkValues[link];
    }
    edges.endLink[edge] = graph.linkCount;
  }
  for (let bent = 0; bent < tile.bentEdges.length; bent++) {
    graph.bendEdge(rows[tile.bentEdges[bent]], {
      endHeading: tile.endHeading[bent],
      firstCm: tile.firstCm[bent],
      lastCm: tile.lastCm[bent],
      bendCm: tile.bendCm[bent],
      innerTurn: tile.innerTurn[bent],
    });
  }
  return rows;
}

/** Lists each junction's arcs by ascending edge id, which no tiling changes. */
function listOuts(graph: Graph, { from, to }: TileColumns, junctions: Int32Array, edges: Int32Array): void {
  const { firstOut, endOut } = graph.junctions;
  const degrees = new Int32Array(junctions.length);
  for (let local = 0; local < from.length; local++) {
    degrees[from[local]]++;
    degrees[to[local]]++;
  }
  for (let local = 0; local < junctions.length; local++) {
    firstOut[junctions[local]] = endOut[junctions[local]] = graph.outCount;
    graph.outCount += degrees[local];
  }
  for (let local = 0; local < from.length; local++) {
    if (from[local] < junctions.length) graph.outs.arc[endOut[junctions[from[local]]]++] = 2 * edges[local];
    if (to[local] < junctions.length) graph.outs.arc[endOut[junctions[to[local]]]++] = 2 * edges[local] + 1;
  }
}

/** Decodes a tile into the graph, and ties it to the neighbours that are there. */
export function joinTile(graph: Graph, pack: JoinedPack, bytes: Uint8Array): JoinedTile {
  const { columns, details } = decodeTile(bytes);
  const ownCount = columns.lon.length - columns.foreignIds.length;
  graph.makeRoom(columns.lon.length, columns.from.length);
  const junctions = joinJunctions(graph, pack, columns, ownCount);
  const venues = joinVenues(graph, pack, columns);
  const edges = joinEdges(graph, columns, junctions, venues);
  listOuts(graph, columns, junctions.subarray(0, ownCount), edges);
  graph.details.push(details);
  return { edges: edges.subarray(columns.guestIds.length), venues };
}
