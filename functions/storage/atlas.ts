import crc32 from "crc-32";
import { CATALOG_KEY, decodeCatalog, FORMAT_VERSION, type RegionEntry } from "../../tiles/catalog.ts";
import { RamblaError } from "../../tiles/errors.ts";
import { decodeManifest, type Manifest } from "../../tiles/manifest.ts";
import { ByteCache } from "../routing/byte-cache.ts";
import type { Region } from "../routing/queries.ts";
import type { Access } from "./access.ts";
import { readTiles } from "./tiles.ts";

export interface AtlasOptions {
  /** How often the catalog is read again. */
  refreshS?: number;
  /** The bound on cached manifests, as stored. Decoded, they take about three times as much. */
  manifestBytes?: number;
}

const REFRESH_S = 60;
const MANIFEST_BYTES = 4 * 2 ** 20;
/** After so many periods without a request, the catalog is too old to answer from while it is refreshed. */
const STALE_PERIODS = 10;

/** What an isolate remembers of storage, tiles aside: the catalog, and the manifests that it used last. */
export class Atlas {
  private readonly refreshMs: number;
  private entries: RegionEntry[] | undefined;
  /** When a read of the catalog was last begun, whatever came of it. */
  private checkedMs = 0;
  private readsBegun = 0;
  private readInUse = 0;
  private readonly manifests: ByteCache<Manifest>;

  constructor({ refreshS = REFRESH_S, manifestBytes = MANIFEST_BYTES }: AtlasOptions = {}) {
    this.refreshMs = refreshS * 1000;
    this.manifests = new ByteCache(manifestBytes);
  }

  /** When the catalog is next due to be read. */
  get expiresS(): number {
    return (this.checkedMs + this.refreshMs) / 1000;
  }

  /** The catalog's regions. A refresh runs behind the request, and one that fails changes nothing. */
  regions(access: Access, nowMs: number): RegionEntry[] | Promise<RegionEntry[]> {
    const known = this.entries;
    if (!known) return this.refresh(access);
    const ageMs = nowMs - this.checkedMs;
    if (ageMs < this.refreshMs) return known;
    const refreshed = this.refresh(access).catch(() => known);
    if (ageMs >= STALE_PERIODS * this.refreshMs) return refreshed;
    access.defer(refreshed);
    return known;
  }

  /** Reads the catalog now. */
  async refresh(access: Access): Promise<RegionEntry[]> {
    this.checkedMs = Date.now();
    const read = ++this.readsBegun;
    const { regions } = decodeCatalog(await access.read(CATALOG_KEY));
    // A slow read must not undo a later one.
    if (read > this.readInUse) {
      this.readInUse = read;
      this.entries = regions;
    }
    return regions;
  }

  /** The region stays on this entry's pack, whatever is published meanwhile. */
  open(access: Access, entry: RegionEntry): Region | Promise<Region> {
    const regionOf = (manifest: Manifest): Region => ({
      entry,
      manifest,
      readTiles: (tiles) => readTiles(access, entry.pack, manifest.tiles, tiles),
    });
    const cached = this.manifests.get(entry.pack);
    if (cached) return regionOf(cached);
    return readManifest(access, entry).then((bytes) =>
      regionOf(this.manifests.set(entry.pack, decodeManifest(bytes), bytes.length)),
    );
  }
}

/** The verified bytes of a region's manifest. */
export async function readManifest(access: Access, entry: RegionEntry): Promise<Uint8Array> {
  if (entry.formatVersion !== FORMAT_VERSION) {
    const remedy = entry.formatVersion > FORMAT_VERSION ? "Upgrade Rambla" : "Build the region again";
    throw new RamblaError(
      "StorageUnavailable",
      `${entry.pack} has format ${entry.formatVersion}, and this version of Rambla reads format ${FORMAT_VERSION}. ${remedy}.`,
    );
  }
  const { offset, length, checksum } = entry.manifest;
  return access.readVerified(entry.pack, { offset, length }, (bytes) => crc32.buf(bytes) === checksum);
}
