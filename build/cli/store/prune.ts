import { changeLedger } from "./ledger.ts";
import { isPackKey, PACK_PREFIX, packsNamedBy } from "./packs.ts";
import type { Bucket } from "./s3.ts";

/** Far longer than a Worker keeps an old catalog, or a publisher takes between a pack and the catalog. */
const GRACE_MS = 24 * 3600 * 1000;

/**
 * Deletes the packs that no region has used for a day, and returns their keys. They are marked in the catalog first,
 * so no publisher can switch to a pack that is about to go. If this is killed, the next prune finishes the work.
 */
export async function prune(bucket: Bucket, nowMs: number): Promise<string[]> {
  const isOld = (timeMs: number): boolean => nowMs - timeMs > GRACE_MS;
  const marked = await changeLedger(bucket, async (ledger) => {
    const { history } = ledger;
    history.retired = history.retired.filter(({ sinceMs }) => !isOld(sinceMs));
    const named = packsNamedBy(ledger);
    const unused = (await bucket.list(PACK_PREFIX))
      .filter(({ key, modifiedMs }) => isOld(modifiedMs) && !named.has(key))
      .map(({ key }) => key);
    history.pruning = [...new Set([...history.pruning, ...unused])].filter(isPackKey);
  });
  const doomed = marked.history.pruning;
  for (const key of doomed) await bucket.delete(key);
  await changeLedger(bucket, ({ history }) => {
    history.pruning = history.pruning.filter((key) => !doomed.includes(key));
  });
  return doomed;
}
