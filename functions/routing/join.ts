import { PbfReader } from "pbf";
import type { TileColumns, TileHead } from "../../tiles/tile.ts";
import { decodeTile, readHead } from "../../tiles/tile-read.ts";
import { reserve } from "./columns.ts";
import { type Graph, type JoinedTile, UNLOADED } from "./graph.ts";

/** Which parts of one pack are in the graph. The maps go from region-wide ids to rows. */
export interface JoinedPack {
  tiles: (JoinedTile | undefined)[];
  /** The junctions at either end of an edge that crosses a tile border. */
  borderJunctions: Map<number, number>;
  venues: Map<number, number>;
}

/** Holds the columns of the one tile that is being joined. */
const scratch = { values: new Int32Array(0) };

function joinJunctions(graph: Graph, pack: JoinedPack, tile: TileColumns): Int32Array {
  const { firstJunction, junctionCount: ownCount } = tile.head;
  const rows = new Int32Array(tile.lon.length).fill(-1);
  const joinBorder = (local: number): void => {
    if (rows[local] >= 0) return;
    const id = local < ownCount ? firstJunction + local : tile.foreignIds[local - ownCount];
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
    venues.tile[venue] = graph.tiles.length;
    venues.local[venue] = local;
    venues.firstTrait[venue] = graph.traitCount;
    venues.schedule[venue] = tile.venueScheduleOf[local];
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

function joinEdges(graph: Graph, tile: TileColumns, junctions: Int32Array): Int32Array {
  const { edges, linkCount } = graph;
  const { head, from, to, guestIds, linkEnds } = tile;
  const firstWay = graph.ways.length;
  for (const way of tile.ways) graph.ways.push(way);
  const rows = new Int32Array(from.length);
  for (let local = 0; local < from.length; local++) {
    const id = local < guestIds.length ? guestIds[local] : head.firstEdge + local - guestIds.length;
    const higher = Math.max(from[local], to[local]);
    rows[local] = higher < head.junctionCount ? -1 : findEdge(graph, junctions[higher], id);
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
    edges.tile[edge] = graph.tiles.length;
    edges.local[edge] = local;
    if (linkEnds.length === 0) continue;
    edges.firstLink[edge] = linkCount + (local === 0 ? 0 : linkEnds[local - 1]);
    edges.endLink[edge] = -(linkCount + linkEnds[local]);
  }
  graph.linkCount += head.linkBytes;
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
function joinTile(graph: Graph, pack: JoinedPack, bytes: Uint8Array): JoinedTile {
  reserve(scratch, bytes.length);
  const { columns, details } = decodeTile(bytes, scratch.values);
  const { junctionCount, linkBytes } = columns.head;
  const firstLink = graph.linkCount;
  graph.makeRoom(columns.lon.length, columns.from.length, linkBytes);
  const junctions = joinJunctions(graph, pack, columns);
  const venues = joinVenues(graph, pack, columns);
  const edges = joinEdges(graph, columns, junctions);
  listOuts(graph, columns, junctions.subarray(0, junctionCount), edges);
  const tile = { details, edges: edges.subarray(columns.guestIds.length), venues, firstLink };
  graph.tiles.push(tile);
  return tile;
}

/** Room is made once for all, because each growth of the graph leaves its old columns as garbage. */
export function joinTiles(graph: Graph, pack: JoinedPack, tiles: [tile: number, bytes: Uint8Array][]): void {
  const heads = tiles.map(([, bytes]) => readHead(new PbfReader(bytes)));
  const total = (key: keyof TileHead): number => heads.reduce((sum, head) => sum + head[key], 0);
  graph.makeRoom(total("junctionCount"), total("edgeCount"), total("linkBytes"));
  for (const [tile, bytes] of tiles) pack.tiles[tile] = joinTile(graph, pack, bytes);
}
