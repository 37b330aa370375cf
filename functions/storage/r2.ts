import type { R2Bucket } from "@cloudflare/workers-types";
import type { ByteRange, ByteSource } from "../../tiles/source.ts";

export function r2Source(bucket: R2Bucket): ByteSource {
  return {
    async read(key: string, range?: ByteRange): Promise<Uint8Array | null> {
      const object = await bucket.get(key, range && { range });
      return object && new Uint8Array(await object.arrayBuffer());
    },
  };
}
