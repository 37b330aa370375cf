import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { bundleWorker } from "../../build/cli/package/bundle.ts";
import { COMPATIBILITY_DATE, COMPATIBILITY_FLAGS, DIST, WORKER_SCRIPT } from "../../build/cli/package/dist.ts";
import { CATALOG_KEY, decodeCatalog, encodeCatalog } from "../../tiles/catalog.ts";

/**
 * Wraps the real bundle. Miniflare's R2 and cache would run on the thread that is measured, so the bucket is a module
 * in memory and the cache forgets. A PUT replaces the catalog.
 */
const PROBE = `
  import worker from "./worker.js";
  import pack from "./pack.bin";
  let catalog;
  const get = async (key, { range } = {}) => ({
    arrayBuffer: async () => (range ? pack.slice(range.offset, range.offset + range.length) : catalog),
  });
  const settings = { BUCKET: { get } };
  Object.assign(caches.default, { match: async () => undefined, put: async () => {} });
  export default {
    async fetch(request, _, context) {
      if (request.method !== "PUT") return worker.fetch(request, settings, context);
      catalog = await request.arrayBuffer();
      return new Response();
    },
  };`;

const childIds = () =>
  readdirSync("/proc/self/task").flatMap((task) => readFileSync(`/proc/self/task/${task}/children`, "utf8").split(" "));

/** Fresh isolates in one workerd, whose requests are timed by the kernel's count for its main thread. Linux only. */
export async function startIsolates(dir: string, count: number) {
  await bundleWorker();
  const [entry] = decodeCatalog(readFileSync(join(dir, CATALOG_KEY))).regions;
  const pack = new Uint8Array(readFileSync(join(dir, entry.pack)));
  const names = Array.from({ length: count }, (_, i) => `isolate-${i}`);
  const before = childIds();
  const miniflare = new Miniflare({
    host: "127.0.0.1",
    cf: false,
    workers: names.map((name) => ({
      name,
      compatibilityDate: COMPATIBILITY_DATE,
      compatibilityFlags: COMPATIBILITY_FLAGS,
      modulesRoot: DIST,
      modules: [
        { type: "ESModule", path: join(DIST, "probe.js"), contents: PROBE },
        { type: "ESModule", path: WORKER_SCRIPT },
        { type: "Data", path: join(DIST, "pack.bin"), contents: pack },
      ],
      unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
    })),
  });
  const origins = await Promise.all(names.map(async (name) => (await miniflare.unsafeGetDirectURL(name)).origin));
  const workerdId = childIds().find(
    (id) => !before.includes(id) && /workerd/.test(readFileSync(`/proc/${id}/comm`, "utf8")),
  );
  // The count is brought up to date when the thread goes back to sleep.
  async function cpuMs() {
    while (/State:\s+R/.test(readFileSync(`/proc/${workerdId}/status`, "utf8"))) await new Promise(setImmediate);
    return Number(readFileSync(`/proc/${workerdId}/schedstat`, "utf8").split(" ")[0]) / 1e6;
  }
  const isolates = origins.map((origin) => ({
    /** Offers the pack under this key. To an isolate, another key is another pack. */
    async release(key: string) {
      await fetch(origin, { method: "PUT", body: encodeCatalog({ regions: [{ ...entry, pack: key }] }) });
    },
    /** CPU milliseconds. */
    async measure(url: string) {
      const startMs = await cpuMs();
      const response = await fetch(url.replace("http://localhost", origin), {
        headers: { "Accept-Encoding": "identity" },
        signal: AbortSignal.timeout(20_000),
      });
      await response.arrayBuffer();
      if (!response.ok && response.status !== 422) throw new Error(`${url} gave ${response.status}.`);
      return (await cpuMs()) - startMs;
    },
  }));
  return { isolates, close: () => miniflare.dispose() };
}
