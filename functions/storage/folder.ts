import { open } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ByteRange, ByteSource } from "../../tiles/source.ts";

/** A folder that mirrors a bucket. Node only. */
export function folderSource(dir: string): ByteSource {
  const root = resolve(dir);
  return {
    async read(key: string, range?: ByteRange): Promise<Uint8Array | null> {
      const file = await open(join(root, key)).catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT" || error.code === "ENOTDIR") return null;
        throw error;
      });
      if (!file) return null;
      try {
        if (!range) return await file.readFile();
        const bytes = new Uint8Array(range.length);
        const { bytesRead } = await file.read(bytes, 0, range.length, range.offset);
        return bytes.subarray(0, bytesRead);
      } finally {
        await file.close();
      }
    },
  };
}
