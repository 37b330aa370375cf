import { Packr } from "msgpackr";
import { FORMAT_VERSION } from "./catalog.ts";
import type { Clock } from "./clock.ts";
import type { Bounds } from "./geo.ts";
import type { InterestModel } from "./interest.ts";

/** One entry a tile, in the pack's order. */
export interface TileIndex {
  /** Tile i is the pack's bytes from `offsets[i]` up to `offsets[i + 1]`. */
  offsets: number[];
  /** CRC-32, signed. */
  checksums: number[];
  /** West, south, east and north of each tile's own junctions and edges, in units of 1e-7 degrees. */
  boxes: number[];
}

/** What a request must know about a region before it reads a tile. */
export interface Manifest {
  /** Continuous, so east can pass 180. */
  bounds: Bounds;
  clock: Clock;
  interest: InterestModel;
  /** A venue this near a walk is passed. */
  vicinityM: number;
  /** The unit of b in equation 1, in expected visits a metre: twice the 90th percentile over edges with any. */
  interestUnit: number;
  /** The least value of equation 1's kernel. */
  kernelFloor: number;
  hasFerries: boolean;
  /** The roles that the landmarks were scored for. */
  roles: string[];
  tiles: TileIndex;
}

const packr = new Packr({ useRecords: false, moreTypes: true, variableMapSize: true });

export function encodeManifest(manifest: Manifest): Uint8Array {
  return Uint8Array.from(packr.pack(manifest));
}

/** The bytes must have passed their checksum. */
export function decodeManifest(bytes: Uint8Array): Manifest {
  return packr.unpack(bytes);
}

/** A pack's first eight bytes: "RMBP" and the format version. */
export function packHeader(): Uint8Array {
  const header = new TextEncoder().encode("RMBP\0\0\0\0");
  new DataView(header.buffer).setUint32(4, FORMAT_VERSION, true);
  return header;
}
