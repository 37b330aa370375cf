import { CATALOG_KEY, type Catalog, decodeCatalog, encodeCatalog } from "../../../tiles/catalog.ts";
import { RamblaError } from "../../../tiles/errors.ts";
import { type Bucket, backOff } from "./s3.ts";

/** A bucket's catalog, which also remembers what it named before. */
export type Ledger = Required<Catalog>;

/** Each lost attempt is another publisher's success, so this many publishers at once all get through. */
const ATTEMPTS = 12;
const LONGEST_BACK_OFF = 3;

export async function readLedger(bucket: Bucket): Promise<{ ledger: Ledger; etag?: string }> {
  const stored = await bucket.get(CATALOG_KEY);
  const { regions, history = { revision: 0, retired: [], pruning: [] } }: Catalog = stored
    ? decodeCatalog(stored.bytes)
    : { regions: [] };
  return { ledger: { regions, history }, etag: stored?.etag };
}

/**
 * Lets `change` edit the catalog and stores the result, unless somebody else has written meanwhile: then it starts
 * over from theirs. A write whose reply was lost looks the same, so making a change twice must equal making it once.
 */
export async function changeLedger(bucket: Bucket, change: (ledger: Ledger) => Promise<void> | void): Promise<Ledger> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const { ledger, etag } = await readLedger(bucket);
    const before = encodeCatalog(ledger);
    await change(ledger);
    if (Buffer.compare(before, encodeCatalog(ledger)) === 0) return ledger;
    // An ETag is a hash of the content. Without the count, a change that was undone would go unnoticed.
    ledger.history.revision++;
    if (await bucket.swap(CATALOG_KEY, encodeCatalog(ledger), etag)) return ledger;
    await backOff(Math.min(attempt, LONGEST_BACK_OFF));
  }
  throw new RamblaError("StorageUnavailable", `${CATALOG_KEY} changed under each of ${ATTEMPTS} attempts to write it.`);
}
