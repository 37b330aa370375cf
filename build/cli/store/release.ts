import { isDeepStrictEqual } from "node:util";
import type { RegionEntry } from "../../../tiles/catalog.ts";
import { RamblaError } from "../../../tiles/errors.ts";
import type { ByteSource } from "../../../tiles/source.ts";
import { changeLedger, type Ledger, readLedger } from "./ledger.ts";
import { megabytes, readPack } from "./packs.ts";
import type { Bucket } from "./s3.ts";

/** Makes `next` the region's entry, or leaves it none. The one that it replaces is remembered, newest last. */
function switchRegion(ledger: Ledger, name: string, next: RegionEntry | undefined, isRolledBack = false): void {
  const { regions, history } = ledger;
  const current = regions.find((entry) => entry.name === name);
  if (isDeepStrictEqual(current, next)) return;
  history.retired = history.retired.filter(({ entry }) => !isDeepStrictEqual(entry, next));
  if (current) history.retired.push({ entry: current, sinceMs: Date.now(), isRolledBack });
  ledger.regions = regions.filter((entry) => entry !== current).concat(next ?? []);
}

/** Says whether it had to upload. */
async function storePack(bucket: Bucket, source: ByteSource, entry: RegionEntry): Promise<boolean> {
  const pack = await readPack(source, entry);
  if (await bucket.holds(entry.pack, pack)) return false;
  await bucket.put(entry.pack, pack);
  await readPack(bucket, entry);
  return true;
}

function refuseIfPruning({ history }: Ledger, { name, pack }: RegionEntry): void {
  if (!history.pruning.includes(pack)) return;
  const advice = "Let rambla publish --prune finish, or run it, and try again.";
  throw new RamblaError("StorageUnavailable", `The pack of region "${name}" is being pruned. ${advice}`);
}

/** Uploads and verifies each pack, then switches all these regions in one write. */
export async function publish(
  bucket: Bucket,
  source: ByteSource,
  entries: RegionEntry[],
  progress: (message: string) => void,
): Promise<void> {
  // The packs are checked anew on each attempt, since the catalog's other writer may have pruned them.
  await changeLedger(bucket, async (ledger) => {
    for (const entry of entries) {
      refuseIfPruning(ledger, entry);
      const outcome = (await storePack(bucket, source, entry)) ? "uploaded and verified" : "already in the bucket";
      progress(`${entry.name}: ${megabytes(entry.packBytes)} ${outcome}`);
      switchRegion(ledger, entry.name, entry);
    }
  });
}

/** Returns to the region's last release that was not itself rolled back. It also undoes a removal. */
export async function rollBack(bucket: Bucket, name: string): Promise<RegionEntry> {
  const { retired } = (await readLedger(bucket)).ledger.history;
  const target = retired.findLast(({ entry, isRolledBack }) => entry.name === name && !isRolledBack)?.entry;
  if (!target) throw new RamblaError("BadInput", `The bucket has no earlier release of region "${name}".`);
  await changeLedger(bucket, async (ledger) => {
    refuseIfPruning(ledger, target);
    await readPack(bucket, target);
    switchRegion(ledger, name, target, true);
  });
  return target;
}

/** The pack stays until it is pruned. */
export async function removeRegion(bucket: Bucket, name: string): Promise<void> {
  findRegion((await readLedger(bucket)).ledger.regions, name);
  await changeLedger(bucket, (ledger) => switchRegion(ledger, name, undefined));
}

export function findRegion(regions: RegionEntry[], name: string): RegionEntry {
  const found = regions.find((entry) => entry.name === name);
  if (found) return found;
  const names = regions.map((entry) => entry.name).join(", ");
  throw new RamblaError("BadInput", `There is no region "${name}". The regions are: ${names || "none"}.`);
}
