import { RamblaError } from "../../tiles/errors.ts";
import type { ByteRange, ByteSource } from "../../tiles/source.ts";

/** Frees the connection of a read that its request has long given up on. */
const ABANDON_MS = 60_000;

/** A folder on any web host that serves ranges. The base URL's query, such as a token, goes with every read. */
export function webSource(base: URL): ByteSource {
  const folder = base.pathname.replace(/\/?$/, "/");
  return {
    async read(key: string, range?: ByteRange): Promise<Uint8Array | null> {
      const url = new URL(base);
      url.pathname = folder + key.split("/").map(encodeURIComponent).join("/");
      const signal = AbortSignal.timeout(ABANDON_MS);
      // Only the catalog is read whole, and only the catalog changes.
      const response = await (range
        ? fetch(url, { signal, headers: { Range: `bytes=${range.offset}-${range.offset + range.length - 1}` } })
        : fetch(url, { signal, cache: "no-cache" }));
      if (response.status === (range ? 206 : 200)) return new Uint8Array(await response.arrayBuffer());
      await response.body?.cancel();
      if (response.status === 404) return null;
      if (response.status === 416) return new Uint8Array();
      const problem = response.status === 200 ? "does not serve byte ranges" : `answered ${response.status}`;
      throw new RamblaError("StorageUnavailable", `${url.host} ${problem} for ${key}.`);
    },
  };
}
