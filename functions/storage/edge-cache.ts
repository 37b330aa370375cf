import type { ByteRange } from "../../tiles/source.ts";
import type { RangeCache } from "./access.ts";

/** The free plan allows a request 50 subrequests, Cache API calls among them. R2 has an allowance of its own. */
const MAX_CALLS = 40;

/**
 * The Cache API, for one request. It refuses to store a 206, so each range is a whole object under a URL of its own.
 * A pack's key holds its hash, so an entry never goes stale.
 */
export function edgeCache(cache: Pick<Cache, "match" | "put">, requestUrl: string): RangeCache {
  let calls = 0;
  const urlOf = (key: string, { offset, length }: ByteRange): string =>
    new URL(`/.ranges/${encodeURIComponent(key)}/${offset}-${length}`, requestUrl).href;
  return {
    async get(key: string, range: ByteRange): Promise<Uint8Array | undefined> {
      if (++calls > MAX_CALLS) return undefined;
      const response = await cache.match(urlOf(key, range));
      return response && new Uint8Array(await response.arrayBuffer());
    },
    async put(key: string, range: ByteRange, bytes: Uint8Array): Promise<void> {
      if (++calls > MAX_CALLS) return;
      const headers = { "Cache-Control": "public, max-age=31536000, immutable" };
      await cache.put(urlOf(key, range), new Response(bytes as BodyInit, { headers }));
    },
  };
}
