import { createHash } from "node:crypto";
import type { Catalog, RegionEntry } from "../../../tiles/catalog.ts";
import { RamblaError } from "../../../tiles/errors.ts";
import type { ByteSource } from "../../../tiles/source.ts";

export const PACK_PREFIX = "packs/";

/** Only an object named like this is ever deleted. */
export function isPackKey(key: string): boolean {
  return /^packs\/[0-9a-f]{32}\.pack$/.test(key);
}

/** The packs in use or kept for a rollback. Two regions can share one. */
export function packsNamedBy({ regions, history }: Catalog): Set<string> {
  const retired = history?.retired.map(({ entry }) => entry) ?? [];
  return new Set([...regions, ...retired].map(({ pack }) => pack));
}

/** A whole pack, checked against the hash in its key. */
export async function readPack(source: ByteSource, { name, pack, packBytes }: RegionEntry): Promise<Uint8Array> {
  const fault = (problem: string): RamblaError =>
    new RamblaError("StorageUnavailable", `The pack of region "${name}" (${pack}) ${problem}.`);
  if (!isPackKey(pack)) throw fault("is not named as a pack is");
  const bytes = await source.read(pack);
  if (!bytes) throw fault("is missing");
  if (bytes.length < packBytes) throw fault(`is cut off at ${bytes.length} of ${packBytes} bytes`);
  if (!pack.includes(createHash("sha256").update(bytes).digest("hex").slice(0, 32))) throw fault("is corrupt");
  return bytes;
}

export function megabytes(byteCount: number): string {
  return `${(byteCount / 1e6).toFixed(2)} MB`;
}
