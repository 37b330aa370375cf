import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const DEFAULT_FOLDER = fileURLToPath(new URL("../../../shared", import.meta.url));

/** A file or folder of the real data, which is not in the repository. A check fails without it rather than skips. */
export function sharedPath(...parts: string[]): string {
  const path = resolve(process.env.RAMBLA_SHARED ?? DEFAULT_FOLDER, ...parts);
  if (!existsSync(path)) {
    throw new Error(`${path} is missing. Put the real data in ../shared, or name its folder in RAMBLA_SHARED.`);
  }
  return path;
}
