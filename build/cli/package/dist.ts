import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The package finds itself by name, so this holds in the source, in the bundle and once installed. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("rambla/package.json"));

export const DIST = join(PACKAGE_ROOT, "dist");
export const WORKER_SCRIPT = join(DIST, "worker.js");
export const SITE_FOLDER = join(DIST, "site");

/** What the Worker expects of its runtime. A test holds wrangler.toml to the same. */
export const COMPATIBILITY_DATE = "2026-04-26";
export const COMPATIBILITY_FLAGS = ["nodejs_compat"];
export const BUCKET_BINDING = "BUCKET";
