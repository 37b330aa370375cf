import { fileURLToPath } from "node:url";
import { openRouter as openUrl } from "./browser.ts";
import { openSource, type Router, type RouterOptions } from "./service/router.ts";
import { folderSource } from "./storage/folder.ts";

export * from "./browser.ts";

/** A process has more memory than an isolate. This holds about eight cities of Milan's size. */
const CACHE_BYTES = 256 * 2 ** 20;

/** Opens the regions in a built folder: a path, a file URL, or a URL on a web host that serves ranges. */
export async function openRouter(dirOrUrl: string | URL, given?: RouterOptions): Promise<Router> {
  const options = { ...given, cacheBytes: given?.cacheBytes ?? CACHE_BYTES };
  const place = String(dirOrUrl);
  if (/^https?:\/\//i.test(place)) return openUrl(place, options);
  return openSource(folderSource(place.startsWith("file://") ? fileURLToPath(place) : place), place, options);
}
