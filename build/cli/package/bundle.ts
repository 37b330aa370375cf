import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { DIST, PACKAGE_ROOT, SITE_FOLDER, WORKER_SCRIPT } from "./dist.ts";

/** Two carry a native program, and opening_hours stays replaceable, as its LGPL asks. */
const UNBUNDLED = ["miniflare", "wrangler", "opening_hours"];

/** Bundled CommonJS calls `require`, which an ES module lacks. */
const REQUIRE_SHIM =
  'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);';

const SITE_COPIES = [
  "functions/site/index.html",
  "functions/site/icon.svg",
  "functions/site/_headers",
  "node_modules/maplibre-gl/dist/maplibre-gl-worker.mjs",
];

/** By renaming, because another process may be running the file. */
async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const present = await readFile(path).catch(() => undefined);
  if (present?.equals(bytes)) return;
  const partial = join(DIST, `.${randomUUID()}`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(partial, bytes, { mode: bytes[0] === "#".charCodeAt(0) ? 0o755 : 0o644 });
  await rename(partial, path);
}

async function bundle(options: BuildOptions): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: PACKAGE_ROOT,
    bundle: true,
    format: "esm",
    target: "es2023",
    logLevel: "error",
    ...options,
    write: false,
    metafile: true,
  });
  // Entries come first in the list, and must not appear before the chunks that they import.
  for (const file of outputFiles.toReversed()) await replaceFile(file.path, file.contents);
  return metafile;
}

/** Split at each `import()`, so that a command parses only its own code. */
export function bundleForNode(): Promise<Metafile> {
  return bundle({
    entryPoints: { rambla: "build/cli/main.ts", library: "functions/library.ts" },
    outdir: DIST,
    chunkNames: "chunks/[name]-[hash]",
    splitting: true,
    platform: "node",
    mainFields: ["module", "main"],
    external: UNBUNDLED,
    banner: { js: REQUIRE_SHIM },
  });
}

export function bundleForBrowsers(): Promise<Metafile> {
  return bundle({ entryPoints: ["functions/browser.ts"], outfile: join(DIST, "browser.js"), platform: "browser" });
}

export function bundleWorker(): Promise<Metafile> {
  return bundle({
    entryPoints: ["functions/worker.ts"],
    outfile: WORKER_SCRIPT,
    platform: "browser",
    conditions: ["workerd", "worker"],
    minify: true,
  });
}

export async function bundleSite(): Promise<Metafile> {
  for (const path of SITE_COPIES) {
    await replaceFile(join(SITE_FOLDER, basename(path)), await readFile(join(PACKAGE_ROOT, path)));
  }
  return bundle({
    entryPoints: ["functions/site/main.ts", "functions/site/style.css"],
    outdir: SITE_FOLDER,
    platform: "browser",
    minify: true,
  });
}
