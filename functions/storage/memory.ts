import { CATALOG_KEY, encodeCatalog, type RegionEntry } from "../../tiles/catalog.ts";
import type { ByteRange, ByteSource } from "../../tiles/source.ts";

/** A bucket in memory, for routing on regions as they come from the builder. */
export class MemorySource implements ByteSource {
  readonly objects = new Map<string, Uint8Array>();

  constructor(regions: { entry: RegionEntry; pack: Uint8Array }[]) {
    this.publish(regions);
  }

  /** Makes these the catalog's regions. Earlier packs stay, as they do in a bucket. */
  publish(regions: { entry: RegionEntry; pack: Uint8Array }[]): void {
    for (const { entry, pack } of regions) this.objects.set(entry.pack, pack);
    this.objects.set(CATALOG_KEY, encodeCatalog({ regions: regions.map(({ entry }) => entry) }));
  }

  async read(key: string, range?: ByteRange): Promise<Uint8Array | null> {
    const object = this.objects.get(key);
    if (!object) return null;
    return range ? object.subarray(range.offset, range.offset + range.length) : object;
  }
}
