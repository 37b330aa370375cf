import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import crc32 from "crc-32";
import { BUCKET_BINDING, COMPATIBILITY_DATE, COMPATIBILITY_FLAGS, SITE_FOLDER, WORKER_SCRIPT } from "./package/dist.ts";

export interface Deployment {
  name: string;
  bucketName: string;
  allowedOrigins?: string;
  rateLimit?: number;
  weatherContact?: string;
  logRequests?: boolean;
  dryRun?: boolean;
}

/** With these, a dry run calls nobody and a deployment calls only Cloudflare's API. */
export const QUIET_WRANGLER = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

/** The same as wrangler.toml, which the installed package cannot offer for editing. */
export function wranglerConfig(deployment: Deployment): object {
  const { name, bucketName, allowedOrigins, rateLimit, weatherContact, logRequests } = deployment;
  // Workers that share a namespace share their counts.
  const namespace = String((crc32.str(name) >>> 2) + 1);
  return {
    name,
    main: WORKER_SCRIPT,
    no_bundle: true,
    find_additional_modules: false,
    compatibility_date: COMPATIBILITY_DATE,
    compatibility_flags: COMPATIBILITY_FLAGS,
    send_metrics: false,
    assets: { directory: SITE_FOLDER },
    r2_buckets: [{ binding: BUCKET_BINDING, bucket_name: bucketName }],
    // Cloudflare's own line for each request holds the URL, and so the walker's position.
    observability: { enabled: true, logs: { invocation_logs: false } },
    vars: { ALLOWED_ORIGINS: allowedOrigins, WEATHER_CONTACT: weatherContact, LOG_REQUESTS: logRequests?.toString() },
    ratelimits: rateLimit
      ? [{ name: "RATE_LIMITER", namespace_id: namespace, simple: { limit: rateLimit, period: 60 } }]
      : [],
  };
}

/** Returns Wrangler's exit code. */
export async function deploy(deployment: Deployment): Promise<number> {
  const wrangler = join(dirname(createRequire(import.meta.url).resolve("wrangler/package.json")), "bin/wrangler.js");
  const folder = await mkdtemp(join(tmpdir(), "rambla-deploy-"));
  try {
    await writeFile(join(folder, "wrangler.json"), JSON.stringify(wranglerConfig(deployment)));
    const { status } = spawnSync(process.execPath, [wrangler, "deploy", ...(deployment.dryRun ? ["--dry-run"] : [])], {
      cwd: folder,
      env: { ...QUIET_WRANGLER, ...process.env },
      stdio: "inherit",
    });
    return status ?? 1;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
