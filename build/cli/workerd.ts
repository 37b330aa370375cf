import { Blob } from "node:buffer";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { Miniflare } from "miniflare";
import { folderSource } from "../../functions/storage/folder.ts";
import { CATALOG_KEY, encodeCatalog } from "../../tiles/catalog.ts";
import { RamblaError } from "../../tiles/errors.ts";
import {
  BUCKET_BINDING,
  COMPATIBILITY_DATE,
  COMPATIBILITY_FLAGS,
  DIST,
  SITE_FOLDER,
  WORKER_SCRIPT,
} from "./package/dist.ts";
import { readBuiltCatalog } from "./store/folder.ts";

const LOOPBACK = "127.0.0.1";

export type LocalBucket = Awaited<ReturnType<Miniflare["getR2Bucket"]>>;

export interface Workerd {
  /** Without a final slash. */
  url: string;
  bucket: LocalBucket;
  close(): Promise<void>;
}

/**
 * Stands in front of the Worker. Cloudflare answers for static assets first; Miniflare can too, but then every request
 * crosses its router, which costs as much as finding a route. And the port opens before the bucket is filled, so the
 * earliest requests wait.
 *
 * workerd looks at its sockets only when it has nothing else to do. While overlapping requests keep the local bucket
 * busy, that is never, and the other clients are cut off after 5 s. Waiting for a timer gives them their turn.
 */
function frontModule(): string {
  const sitePaths = ["/", ...readdirSync(SITE_FOLDER).map((name) => `/${name}`)];
  return `
    import worker from "./${basename(WORKER_SCRIPT)}";
    const sitePaths = new Set(${JSON.stringify(sitePaths)});
    let isFilled = false;
    let unanswered = 0;
    export default {
      async fetch(request, env, context) {
        while (!isFilled) {
          if (await env.${BUCKET_BINDING}.head("${CATALOG_KEY}")) isFilled = true;
          else await scheduler.wait(20);
        }
        if (sitePaths.has(new URL(request.url).pathname)) return env.SITE.fetch(request);
        try {
          if (unanswered++ > 0) await scheduler.wait(0);
          return await worker.fetch(request, env, context);
        } finally {
          unanswered--;
        }
      },
    };`;
}

/** Copies a folder into the bucket, the catalog last. A damaged pack goes in as it is, and the Worker answers 503. */
export async function fillBucket(bucket: LocalBucket, dir: string): Promise<void> {
  const catalog = await readBuiltCatalog(dir);
  for (const { pack } of catalog.regions) {
    const bytes = await folderSource(dir).read(pack);
    // Miniflare streams a Blob, where it would send an array as base64.
    if (bytes) await bucket.put(pack, new Blob([bytes]));
  }
  await bucket.put(CATALOG_KEY, encodeCatalog(catalog));
}

export async function isPortFree(port: number): Promise<boolean> {
  const probe = createServer().listen(port, LOOPBACK);
  try {
    await once(probe, "listening");
  } catch {
    return false;
  }
  await once(probe.close(), "close");
  return true;
}

/** The bundled Worker and the demo on workerd, with a copy of a folder as its bucket. Port 0 is any free port. */
export async function startWorkerd(
  dir: string,
  port: number,
  vars: Record<string, string>,
  inspectorPort?: number,
): Promise<Workerd> {
  if (!(await isPortFree(port))) {
    throw new RamblaError("BadInput", `Port ${port} is in use or reserved. Choose another with --port.`);
  }
  const runtime = { compatibilityDate: COMPATIBILITY_DATE, compatibilityFlags: COMPATIBILITY_FLAGS };
  const miniflare = new Miniflare({
    host: LOOPBACK,
    // Otherwise Miniflare asks Cloudflare where this machine is.
    cf: false,
    inspectorPort,
    workers: [
      {
        name: "rambla",
        ...runtime,
        modulesRoot: DIST,
        modules: [
          { type: "ESModule", path: join(DIST, "front.js"), contents: frontModule() },
          { type: "ESModule", path: WORKER_SCRIPT },
        ],
        bindings: vars,
        r2Buckets: [BUCKET_BINDING],
        serviceBindings: { SITE: "site" },
        // Skips Miniflare's entry Worker: 0.1 ms a request against 0.3.
        unsafeDirectSockets: [{ host: LOOPBACK, port }],
      },
      {
        name: "site",
        ...runtime,
        modules: true,
        script: "export default { fetch: () => new Response(null, { status: 404 }) };",
        assets: { directory: SITE_FOLDER, workerName: "site" },
      },
    ],
  });
  try {
    const { origin } = await miniflare.unsafeGetDirectURL("rambla");
    const bucket = await miniflare.getR2Bucket(BUCKET_BINDING);
    await fillBucket(bucket, dir);
    return { url: origin, bucket, close: () => miniflare.dispose() };
  } catch (error) {
    await miniflare.dispose();
    throw error;
  }
}
