import { access, constants, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { folderSource } from "../../../functions/storage/folder.ts";
import { CATALOG_KEY, type Catalog, decodeCatalog, encodeCatalog } from "../../../tiles/catalog.ts";
import { RamblaError } from "../../../tiles/errors.ts";
import type { BuiltRegion } from "../../pack/options.ts";
import { isPackKey, PACK_PREFIX, packsNamedBy } from "./packs.ts";

const LOCK_NAME = ".rambla-lock";
/** One name serves every write, because the lock is held. What a killed build leaves is replaced by the next. */
const PARTIAL_NAME = ".rambla-partial";
/** A live build renews its lock twice in this time, so an older lock is a killed build's. */
const LOCK_STALE_MS = 5000;
const LOCK_RETRIES = { retries: 600, factor: 1, minTimeout: 50, maxTimeout: 100, randomize: true };

/** The folder's catalog, which is empty if there is none yet. One that cannot be read is never overwritten. */
export async function readCatalog(dir: string): Promise<Catalog> {
  const bytes = await folderSource(dir).read(CATALOG_KEY);
  try {
    return bytes ? decodeCatalog(bytes) : { regions: [] };
  } catch (cause) {
    const advice = "Use another folder, or move that file away and build again.";
    throw new RamblaError("BadInput", `In ${dir}, ${(cause as Error).message} ${advice}`, { cause });
  }
}

export async function readBuiltCatalog(dir: string): Promise<Catalog> {
  const catalog = await readCatalog(dir);
  if (catalog.regions.length > 0) return catalog;
  throw new RamblaError("BadInput", `${dir} holds no region. Make one with: rambla build MAP --out ${dir}`);
}

async function writeWhole(dir: string, key: string, bytes: Uint8Array): Promise<void> {
  const partial = join(dir, PARTIAL_NAME);
  await rm(partial, { force: true });
  await writeFile(partial, bytes, { flush: true });
  await rename(partial, join(dir, key));
}

/** Adds a region, or replaces the one of its name. The catalog changes in one step, once the pack is on disk. */
export async function writeRegion(dir: string, { entry, pack }: BuiltRegion): Promise<void> {
  await mkdir(join(dir, PACK_PREFIX), { recursive: true });
  // The lock would take a read-only folder for a busy one, and wait.
  await access(dir, constants.W_OK);
  const unlock = await lock(dir, { lockfilePath: join(dir, LOCK_NAME), stale: LOCK_STALE_MS, retries: LOCK_RETRIES });
  try {
    const before = await readCatalog(dir);
    const after = { ...before, regions: [...before.regions.filter(({ name }) => name !== entry.name), entry] };
    await writeWhole(dir, entry.pack, pack);
    await writeWhole(dir, CATALOG_KEY, encodeCatalog(after));
    const kept = packsNamedBy(after);
    for (const key of packsNamedBy(before)) {
      if (!kept.has(key) && isPackKey(key)) await rm(join(dir, key), { force: true });
    }
  } finally {
    await unlock();
  }
}
