import { Access } from "../../../functions/storage/access.ts";
import { readManifest } from "../../../functions/storage/atlas.ts";
import type { Catalog, RegionEntry } from "../../../tiles/catalog.ts";
import { RamblaError } from "../../../tiles/errors.ts";
import { wrapLon } from "../../../tiles/geo.ts";
import { decodeManifest } from "../../../tiles/manifest.ts";
import type { ByteSource } from "../../../tiles/source.ts";
import { megabytes, readPack } from "./packs.ts";

export interface RegionReport {
  name: string;
  /** By label, in the order of printing. */
  facts: Record<string, string | number>;
  /** Why the region cannot be served, if it cannot. */
  fault?: string;
}

function factsOf(entry: RegionEntry, { history }: Catalog): RegionReport["facts"] {
  const [west, south, east, north] = entry.bounds;
  const earlier = history?.retired.filter((old) => old.entry.name === entry.name && !old.isRolledBack) ?? [];
  return {
    bounds: [wrapLon(west), south, wrapLon(east), north].map((degrees) => degrees.toFixed(5)).join(","),
    "time zone": entry.timeZone,
    "map date": entry.date ?? "not stated",
    pack: entry.pack,
    size: megabytes(entry.packBytes),
    format: entry.formatVersion,
    ...(history && { "earlier releases": earlier.length }),
  };
}

/** Reads the whole pack, and checks it against its hash and its entry. */
export async function reportOn(source: ByteSource, catalog: Catalog, entry: RegionEntry): Promise<RegionReport> {
  const { name, manifest } = entry;
  const facts = factsOf(entry, catalog);
  try {
    const pack = await readPack(source, entry);
    const read = async (): Promise<Uint8Array> => pack.subarray(manifest.offset, manifest.offset + manifest.length);
    const { tiles } = decodeManifest(await readManifest(new Access({ source: { read } }), entry));
    return { name, facts: { ...facts, tiles: tiles.checksums.length } };
  } catch (error) {
    if (!(error instanceof RamblaError)) throw error;
    return { name, facts, fault: error.message };
  }
}
