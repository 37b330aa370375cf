import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { seededPairs } from "../bench/pairs.ts";
import { locationsOf, openValhalla } from "../bench/valhalla.ts";
import { toPbfFile, toPrimitiveBlock } from "../support/pbf.ts";
import { scratchFolders } from "../support/scratch.ts";
import { serveMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

const scratch = scratchFolders();

test.each([
  "barcelona-eixample.osm",
  "helsinki-centre.osm.pbf",
  "manhattan.osm.pbf",
  "manhattan-midtown.osm.pbf",
  "milan.osm.pbf",
  "monaco.osm.pbf",
  "porto-metro.osm.pbf",
  "tokyo-shibuya.osm",
])("shortest walks on %s are as many and as long as Valhalla's", async (file) => {
  const path = sharedPath("maps", file);
  const map = await readMap(path);
  const pbfPath = file.endsWith(".pbf") ? path : join(scratch(), "map.osm.pbf");
  if (pbfPath !== path) writeFileSync(pbfPath, toPbfFile(toPrimitiveBlock(map)));
  const valhalla = openValhalla(pbfPath);
  const { route } = await serveMap(path);

  const ratios = [];
  let theirs = 0;
  for (const { from, to } of seededPairs(map, { count: 500, minM: 300, seed: 3 })) {
    const costing = { costing: "pedestrian", costing_options: { pedestrian: { shortest: true } } };
    const request = { locations: locationsOf(from, to), directions_type: "none", ...costing };
    const reference = await valhalla.actor.route(JSON.stringify(request)).catch(() => undefined);
    if (!reference) continue;
    theirs++;
    const walk = await route({ from, to, detour: 0 }).catch((error) => expect(error.status).toBe(422));
    if (walk?.distance !== undefined) ratios.push(walk.distance / (1000 * JSON.parse(reference).trip.summary.length));
  }
  valhalla.close();

  ratios.sort((a, b) => a - b);
  const [low, median, high] = [0.05, 0.5, 0.95].map((share) => ratios[Math.floor(share * ratios.length)]);
  const lengths = `median ${median.toFixed(3)}, p5 ${low.toFixed(3)}, p95 ${high.toFixed(3)}`;
  console.log(`${file}: ${ratios.length} of Valhalla's ${theirs} answered; length over Valhalla's: ${lengths}`);
  expect(theirs).toBeGreaterThan(400);
  expect(ratios.length / theirs).toBeGreaterThanOrEqual(0.98);
  expect(Math.abs(median - 1)).toBeLessThanOrEqual(0.02);
});
