import { ByteCache } from "./byte-cache.ts";
import { Graph } from "./graph.ts";
import { type JoinedPack, joinTiles } from "./join.ts";
import type { Region } from "./queries.ts";

/** Joined to the graph, with its share of the search scratch, a tile takes about this many times its stored size. */
const JOINED_BYTES_PER_BYTE = 10;
/** The share of the cache that holds tiles as stored. */
const STORED_SHARE = 0.25;

function joinedBytesOf(tiles: [tile: number, bytes: Uint8Array][]): number {
  return JOINED_BYTES_PER_BYTE * tiles.reduce((sum, [, bytes]) => sum + bytes.length, 0);
}

/**
 * Tiles in memory, at two depths. The graph holds the joined ones, and is emptied as a whole when it is full, which
 * keeps the search free of any bookkeeping. Behind it the stored bytes, least recently used out first, make refilling
 * it cheap. Only values are kept, never promises: those would die with the request that made them.
 */
export class TileCache {
  readonly graph = new Graph();
  private readonly maxJoinedBytes: number;
  private readonly packs = new Map<string, JoinedPack>();
  private joinedBytes = 0;
  private readonly stored: ByteCache<Uint8Array>;

  constructor(maxBytes: number) {
    this.maxJoinedBytes = maxBytes * (1 - STORED_SHARE);
    this.stored = new ByteCache(maxBytes * STORED_SHARE);
  }

  packOf({ entry }: Region): JoinedPack {
    let pack = this.packs.get(entry.pack);
    if (pack === undefined) {
      pack = { tiles: [], borderJunctions: new Map(), venues: new Map() };
      this.packs.set(entry.pack, pack);
    }
    return pack;
  }

  /** Adds the wanted tiles to those that one request holds, which no other request can then take from it. */
  async fetch(region: Region, wanted: number[], held: Map<number, Uint8Array>): Promise<void> {
    const keyOf = (tile: number): string => `${region.entry.pack}#${tile}`;
    const absent: number[] = [];
    for (const tile of wanted) {
      const bytes = held.get(tile) ?? this.stored.get(keyOf(tile));
      if (bytes === undefined) absent.push(tile);
      else held.set(tile, bytes);
    }
    const read = absent.length === 0 ? [] : await region.readTiles(absent);
    for (const [index, bytes] of read.entries()) {
      held.set(absent[index], this.stored.set(keyOf(absent[index]), bytes, bytes.length));
    }
  }

  /** Joins a request's tiles. It must run before the next await, or another request may empty the graph again. */
  join(region: Region, held: Map<number, Uint8Array>): void {
    const unjoined = (): [number, Uint8Array][] => [...held].filter(([tile]) => !this.packOf(region).tiles[tile]);
    if (this.joinedBytes + joinedBytesOf(unjoined()) > this.maxJoinedBytes) {
      this.graph.clear();
      this.packs.clear();
      this.joinedBytes = 0;
    }
    const tiles = unjoined();
    joinTiles(this.graph, this.packOf(region), tiles);
    this.joinedBytes += joinedBytesOf(tiles);
  }
}
