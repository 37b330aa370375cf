import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeSampleTown } from "../../build/cli/sample/town.ts";
import { readMap } from "../../build/osm/read.ts";
import { buildRegion } from "../../build/pack/region.ts";

export async function buildTown() {
  const dir = await mkdtemp(join(tmpdir(), "rambla-town-"));
  try {
    const { map, checkins, weather, from, to } = await writeSampleTown(dir);
    return { region: await buildRegion(await readMap(map), { name: "town", checkins, weather }), from, to };
  } finally {
    await rm(dir, { recursive: true });
  }
}
