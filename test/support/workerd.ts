import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundleSite, bundleWorker } from "../../build/cli/package/bundle.ts";
import { writeRegion } from "../../build/cli/store/folder.ts";
import { startWorkerd, type Workerd } from "../../build/cli/workerd.ts";
import type { BuiltRegion } from "../../build/pack/options.ts";

interface Settings {
  vars?: Record<string, string>;
}

let bundled: Promise<unknown> | undefined;

/** What `rambla serve` runs, freshly bundled, on a free port. */
export async function serveFolder(dir: string, { vars = {} }: Settings = {}): Promise<Workerd> {
  bundled ??= Promise.all([bundleWorker(), bundleSite()]);
  await bundled;
  return startWorkerd(dir, 0, vars);
}

export async function serveRegions(regions: BuiltRegion[], settings?: Settings): Promise<Workerd> {
  const dir = await mkdtemp(join(tmpdir(), "rambla-regions-"));
  try {
    for (const region of regions) await writeRegion(dir, region);
    return await serveFolder(dir, settings);
  } finally {
    await rm(dir, { recursive: true });
  }
}
