import { RamblaError } from "../../tiles/errors.ts";
import type { ByteRange, ByteSource } from "../../tiles/source.ts";

/** Holds ranges of packs nearer than their source. It may forget or fail at any time. */
export interface RangeCache {
  get(key: string, range: ByteRange): Promise<Uint8Array | undefined>;
  put(key: string, range: ByteRange, bytes: Uint8Array): Promise<void>;
}

export interface AccessOptions {
  source: ByteSource;
  cache?: RangeCache;
  /** Keeps the platform from cancelling work that outlives the reply. The work never rejects. */
  defer?: (work: Promise<unknown>) => void;
  /** How long one read may take. */
  timeoutMs?: number;
}

export class MissingObjectError extends RamblaError {
  readonly key: string;

  constructor(key: string) {
    super("StorageUnavailable", `${key} is missing from storage.`);
    this.key = key;
  }
}

/** Far above a healthy read's tenth of a second, and below the patience of a person waiting for a route. */
const READ_TIMEOUT_MS = 5000;
/** A cache that is slower than the bucket behind it is not worth the wait. */
const CACHE_TIMEOUT_MS = 250;

/**
 * One request's way to storage. Workers cancel a request's pending reads when it ends, and whoever else awaits them
 * then hangs. So promises stay in here, and only settled, verified values are shared between requests.
 */
export class Access {
  /** Reads that went to the source, and reads that the cache answered. */
  reads = 0;
  cacheHits = 0;
  bytes = 0;
  private options: AccessOptions;

  constructor(options: AccessOptions) {
    this.options = options;
  }

  defer(work: Promise<unknown>): void {
    this.options.defer?.(work);
  }

  /** Reads from the source itself. Stores fail now and then for no lasting reason, so a failure gets a second try. */
  async read(key: string, range?: ByteRange): Promise<Uint8Array> {
    const { source, timeoutMs = READ_TIMEOUT_MS } = this.options;
    const attempt = async (): Promise<Uint8Array | null> => {
      this.reads++;
      return source.read(key, range);
    };
    const bytes = await within(timeoutMs, attempt().catch(attempt)).catch((cause: unknown) => {
      if (cause instanceof RamblaError) throw cause;
      throw new RamblaError("StorageUnavailable", `Storage failed to read ${key}.`, { cause });
    });
    if (bytes === undefined) {
      throw new RamblaError("StorageUnavailable", `Storage took more than ${timeoutMs / 1000} s to read ${key}.`);
    }
    if (bytes === null) throw new MissingObjectError(key);
    if (range && bytes.length !== range.length) throw new RamblaError("StorageUnavailable", `${key} is cut off.`);
    this.bytes += bytes.length;
    return bytes;
  }

  /** From here on, every read goes to the source. */
  bypassCache(): void {
    this.options = { ...this.options, cache: undefined };
  }

  /** Reads part of a pack. Only sound bytes enter the cache, and unsound ones in it are replaced. */
  async readVerified(key: string, range: ByteRange, isSound: (bytes: Uint8Array) => boolean): Promise<Uint8Array> {
    const { cache } = this.options;
    const cached = cache && (await within(CACHE_TIMEOUT_MS, cache.get(key, range)).catch(() => undefined));
    if (cached?.length === range.length && isSound(cached)) {
      this.cacheHits++;
      return cached;
    }
    const bytes = await this.read(key, range);
    if (!isSound(bytes)) throw new RamblaError("StorageUnavailable", `${key} is corrupt.`);
    if (cache) this.defer(cache.put(key, range, bytes).catch(() => undefined));
    return bytes;
  }
}

/** The work's result, or undefined if it takes too long. */
function within<T>(limitMs: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), limitMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
