import { createHash } from "node:crypto";
import crc32 from "crc-32";
import { measureAxial } from "../../tiles/axial.ts";
import { FORMAT_VERSION } from "../../tiles/catalog.ts";
import type { Clock } from "../../tiles/clock.ts";
import { RamblaError } from "../../tiles/errors.ts";
import type { Bounds } from "../../tiles/geo.ts";
import type { Sighting } from "../../tiles/landmarks.ts";
import { encodeManifest, packHeader, type TileIndex } from "../../tiles/manifest.ts";
import type { Links, TileEdge } from "../../tiles/tile.ts";
import { encodeTile, toUnits } from "../../tiles/tile-write.ts";
import { boundsOfShape } from "../math/bounds.ts";
import { orderBy } from "../math/order.ts";
import type { Edge, Network } from "../streets/network.ts";
import { centreOf } from "./centre.ts";
import { cutCurve, orderJunctions } from "./cut.ts";
import { linkerOf } from "./link.ts";
import { type BuiltRegion, DEFAULT_SPREAD, type Spread } from "./options.ts";
import { spreadLinks } from "./spread.ts";
import { type Interest, interestUnitOf } from "./unit.ts";

export interface RegionContent {
  name: string;
  date: string | null;
  clock: Clock;
  network: Network;
  interest: Interest;
  landmarks?: { byEdge: (readonly Sighting[])[]; roles: string[] };
  spread?: Spread;
  tileJunctions?: number;
}

/** Smaller tiles waste fewer bytes outside a walk's ellipse, but repeat more of their borders. */
const TILE_JUNCTIONS = 512;
/** A link or a sighting weighs about this much of a junction with its edges, in bytes. */
const LINK_WEIGHT = 0.1;
/** A lively street costs at least this share of its length, which also gives A* its bound. */
const KERNEL_FLOOR = 0.25;
const NO_SIGHTINGS: readonly Sighting[] = [];

/** Gives the edges their ids: by lower junction, then by higher. */
function numberEdges(
  { network, landmarks }: RegionContent,
  junctions: Int32Array,
  linksOf: (edge: Edge) => Links,
): TileEdge[] {
  const idOf = new Int32Array(network.junctionCount);
  for (let id = 0; id < junctions.length; id++) idOf[junctions[id]] = id;
  const keys = network.edges.map(({ from, to }) => {
    return Math.min(idOf[from], idOf[to]) * junctions.length + Math.max(idOf[from], idOf[to]);
  });
  return Array.from(orderBy(new Float64Array(keys)), (index, id) => {
    const edge = network.edges[index];
    const { from, to, shape, way } = edge;
    const sightings = landmarks?.byEdge[index] ?? NO_SIGHTINGS;
    return {
      id,
      from: idOf[from],
      to: idOf[to],
      shape,
      axial: measureAxial(shape),
      way,
      links: linksOf(edge),
      sightings,
    };
  });
}

/** By junction, about how many junctions' worth of bytes it brings to a tile. */
function weighJunctions(edges: TileEdge[], junctionCount: number): Float64Array {
  const weights = new Float64Array(junctionCount).fill(1);
  for (const { from, links, sightings } of edges)
    weights[from] += LINK_WEIGHT * (links.venues.length + sightings.length);
  return weights;
}

/** An edge goes into the tiles of both its junctions, whole. */
function edgesByTile(edges: TileEdge[], firstJunctions: number[]): TileEdge[][] {
  const tileOf = new Int32Array(firstJunctions[firstJunctions.length - 1]);
  const byTile = firstJunctions.slice(1).map((end, tile): TileEdge[] => {
    tileOf.fill(tile, firstJunctions[tile], end);
    return [];
  });
  for (const edge of edges) {
    byTile[tileOf[edge.from]].push(edge);
    if (tileOf[edge.to] !== tileOf[edge.from]) byTile[tileOf[edge.to]].push(edge);
  }
  return byTile;
}

/** Covers the tile's own junctions and the shapes of its own edges. Nothing snaps to a ferry, so those add nothing. */
function tileBox(edges: TileEdge[], firstJunction: number, endJunction: number): Bounds {
  const box = boundsOfShape([]);
  for (const { from, to, shape, way } of edges) {
    if (way.kind !== "ferry" && Math.min(from, to) >= firstJunction) boundsOfShape(shape, box);
    else {
      if (from >= firstJunction && from < endJunction) boundsOfShape(shape.slice(0, 2), box);
      if (to >= firstJunction && to < endJunction) boundsOfShape(shape.slice(-2), box);
    }
  }
  return box;
}

export function packRegion(content: RegionContent): BuiltRegion {
  const { name, date, clock, network, interest, spread = DEFAULT_SPREAD } = content;
  if (network.edges.length === 0) throw new RamblaError("BadInput", "The map has no way that a person can walk.");
  const { junctions, keys } = orderJunctions(network);
  const edges = numberEdges(content, junctions, linkerOf(interest.venues, spread.vicinityM));
  spreadLinks(edges, spread);

  const weights = weighJunctions(edges, junctions.length);
  const firstJunctions = cutCurve(keys, weights, content.tileJunctions ?? TILE_JUNCTIONS);

  const parts = [packHeader()];
  const tiles: TileIndex = { offsets: [parts[0].length], checksums: [], boxes: [] };
  const bounds = boundsOfShape([]);
  edgesByTile(edges, firstJunctions).forEach((tileEdges, tile) => {
    const [firstJunction, endJunction] = firstJunctions.slice(tile, tile + 2);
    const junctionCount = endJunction - firstJunction;
    const bytes = encodeTile({ firstJunction, junctionCount, edges: tileEdges, venues: interest.venues });
    const box = tileBox(tileEdges, firstJunction, endJunction);
    parts.push(bytes);
    tiles.offsets.push(tiles.offsets[tile] + bytes.length);
    tiles.checksums.push(crc32.buf(bytes));
    tiles.boxes.push(...box.map(toUnits));
    boundsOfShape(box, bounds);
  });

  const manifest = encodeManifest({
    bounds,
    clock,
    interest: interest.model,
    vicinityM: spread.vicinityM,
    interestUnit: interestUnitOf(edges, interest, spread.vicinityM),
    kernelFloor: KERNEL_FLOOR,
    hasFerries: edges.some(({ way }) => way.kind === "ferry"),
    roles: content.landmarks?.roles ?? [],
    tiles,
  });
  const pack = Buffer.concat([...parts, manifest]);
  return {
    pack,
    entry: {
      name,
      bounds,
      centre: centreOf(edges),
      timeZone: clock.zone,
      date,
      attribution: "© OpenStreetMap contributors",
      pack: `packs/${createHash("sha256").update(pack).digest("hex").slice(0, 32)}.pack`,
      packBytes: pack.length,
      formatVersion: FORMAT_VERSION,
      manifest: { offset: pack.length - manifest.length, length: manifest.length, checksum: crc32.buf(manifest) },
    },
    counts: { junctions: junctions.length, edges: edges.length, tiles: tiles.checksums.length },
  };
}
