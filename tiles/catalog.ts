import type { Bounds } from "./geo.ts";
import type { ByteRange } from "./source.ts";

export const FORMAT_VERSION = 1;
export const CATALOG_KEY = "catalog.bin";

export interface RegionEntry {
  name: string;
  /** Continuous, so east can pass 180. */
  bounds: Bounds;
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

export interface Catalog {
  regions: RegionEntry[];
}
