import crc32 from "crc-32";
import { Packr } from "msgpackr";
import { RamblaError } from "./errors.ts";
import type { Bounds, LonLat } from "./geo.ts";
import type { ByteRange } from "./source.ts";

export const FORMAT_VERSION = 1;
export const CATALOG_KEY = "catalog.bin";

export interface RegionEntry {
  name: string;
  /** Continuous, so east can pass 180. */
  bounds: Bounds;
  /** A junction in the busiest part of the largest network. The sun is reckoned from here. */
  centre: LonLat;
  timeZone: string;
  /** The map's own date in ISO 8601, if it states one. */
  date: string | null;
  attribution: string;
  /** The pack's key, which holds the start of its SHA-256. */
  pack: string;
  packBytes: number;
  formatVersion: number;
  manifest: ByteRange & { checksum: number };
}

/** What publishing remembers, in the catalog so that one conditional write covers both. Routing ignores it. */
export interface History {
  revision: number;
  /** Entries that were replaced or removed, and whose packs are still stored. */
  retired: { entry: RegionEntry; sinceMs: number; isRolledBack: boolean }[];
  /** The keys of packs that are being deleted. */
  pruning: string[];
}

export interface Catalog {
  regions: RegionEntry[];
  history?: History;
}

/** "RMBC", read as a little-endian integer. */
const MAGIC = 0x43424d52;
/** Counted apart from FORMAT_VERSION, so that a region in a newer format leaves the others readable. */
const CATALOG_VERSION = 1;
/** The magic, the version and the CRC-32 of what follows. */
const HEADER_BYTES = 12;

const packr = new Packr({ useRecords: false, variableMapSize: true });

/** Regions are stored by name, so the bytes do not depend on the order in which they were built. */
export function encodeCatalog({ regions, history }: Catalog): Uint8Array {
  const sorted = regions.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const body = packr.pack(history ? { regions: sorted, history } : { regions: sorted });
  const bytes = new Uint8Array(HEADER_BYTES + body.length);
  const header = new DataView(bytes.buffer);
  header.setUint32(0, MAGIC, true);
  header.setUint32(4, CATALOG_VERSION, true);
  header.setInt32(8, crc32.buf(body), true);
  bytes.set(body, HEADER_BYTES);
  return bytes;
}

export function decodeCatalog(bytes: Uint8Array): Catalog {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length <= HEADER_BYTES || header.getUint32(0, true) !== MAGIC) {
    throw new RamblaError("StorageUnavailable", `${CATALOG_KEY} is not a Rambla catalog.`);
  }
  const version = header.getUint32(4, true);
  if (version !== CATALOG_VERSION) {
    const message = `${CATALOG_KEY} has format ${version}, and this version of Rambla reads format ${CATALOG_VERSION}.`;
    throw new RamblaError("StorageUnavailable", message);
  }
  const body = bytes.subarray(HEADER_BYTES);
  if (crc32.buf(body) !== header.getInt32(8, true)) {
    throw new RamblaError("StorageUnavailable", `${CATALOG_KEY} is corrupt or cut off.`);
  }
  return packr.unpack(body);
}
