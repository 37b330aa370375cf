import crc32 from "crc-32";
import type { TileIndex } from "../../tiles/manifest.ts";
import type { Access } from "./access.ts";

/** A Worker keeps six connections open; a seventh read would wait for a second round trip. */
const PARALLEL_READS = 6;
/** A read is billed like 18 ms of CPU and bytes are free. Bridging gaps this wide saves a third of the reads. */
const FREE_GAP_BYTES = 48 * 1024;
/** Beyond this, another round trip is the lesser waste. */
const MAX_GAP_BYTES = 256 * 1024;

/** Splits ascending tiles into runs of one range read each, cutting at the widest gaps. */
export function planReads(offsets: number[], tiles: number[]): number[][] {
  const gapBefore = (i: number): number => offsets[tiles[i]] - offsets[tiles[i - 1] + 1];
  const cuts = tiles
    .map((_, i) => i)
    .filter((i) => i > 0 && gapBefore(i) > FREE_GAP_BYTES)
    .sort((a, b) => gapBefore(b) - gapBefore(a))
    .filter((i, rank) => rank < PARALLEL_READS - 1 || gapBefore(i) > MAX_GAP_BYTES)
    .sort((a, b) => a - b);
  return tiles.length === 0 ? [] : [0, ...cuts].map((first, run) => tiles.slice(first, cuts[run]));
}

/** The verified bytes of these ascending tiles, read in one parallel round. */
export async function readTiles(
  access: Access,
  pack: string,
  index: TileIndex,
  tiles: number[],
): Promise<Uint8Array[]> {
  const runs = await Promise.all(planReads(index.offsets, tiles).map((run) => readRun(access, pack, index, run)));
  return runs.flat();
}

async function readRun(access: Access, pack: string, index: TileIndex, run: number[]): Promise<Uint8Array[]> {
  const { offsets, checksums } = index;
  const offset = offsets[run[0]];
  const length = offsets[run[run.length - 1] + 1] - offset;
  const tileIn = (bytes: Uint8Array, tile: number): Uint8Array =>
    bytes.subarray(offsets[tile] - offset, offsets[tile + 1] - offset);
  const bytes = await access.readVerified(pack, { offset, length }, (read) =>
    run.every((tile) => crc32.buf(tileIn(read, tile)) === checksums[tile]),
  );
  // Copies, because a view would keep the whole range in memory for as long as one of its tiles is cached.
  return run.map((tile) => new Uint8Array(tileIn(bytes, tile)));
}
