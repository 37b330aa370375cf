import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { buildRegion } from "../../build/pack/region.ts";
import { isFilled } from "../../build/streets/access.ts";
import { seededPairs } from "../bench/pairs.ts";
import { locationsOf, openValhalla } from "../bench/valhalla.ts";
import { toPbfFile, toPrimitiveBlock } from "../support/pbf.ts";
import { scratchFolders } from "../support/scratch.ts";
import { serveBuilt } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

const scratch = scratchFolders();
const SHORTEST = {
  costing: "pedestrian",
  costing_options: { pedestrian: { shortest: true } },
  directions_type: "none",
};

/** A map, and the seeded pairs on it that Valhalla answers, with their lengths. */
async function askValhalla(file: string) {
  const path = sharedPath("maps", file);
  const map = await readMap(path);
  const pbfPath = file.endsWith(".pbf") ? path : join(scratch(), "map.osm.pbf");
  if (pbfPath !== path) writeFileSync(pbfPath, toPbfFile(toPrimitiveBlock(map)));
  const { actor, close } = openValhalla(pbfPath);
  const walks = [];
  for (const { from, to } of seededPairs(map, { count: 500, minM: 300, seed: 3 })) {
    const reply = await actor.route({ locations: locationsOf(from, to), ...SHORTEST }).catch(() => undefined);
    if (reply) walks.push({ from, to, lengthM: 1000 * reply.trip.summary.length });
  }
  close();
  expect(walks.length).toBeGreaterThan(400);
  return { map, walks };
}

/** Checks that enough are answered, and returns the median of our length over Valhalla's. */
async function compare(label: string, { map, walks }) {
  const { route } = serveBuilt([await buildRegion(map, { name: "test" })]);
  const ratios = [];
  for (const { from, to, lengthM } of walks) {
    const walk = await route({ from, to, detour: 0 }).catch((error) => void expect(error.status).toBe(422));
    if (walk) ratios.push(walk.distance / lengthM);
  }
  ratios.sort((a, b) => a - b);
  const [low, median, high] = [0.05, 0.5, 0.95].map((share) => ratios[Math.floor(share * ratios.length)]);
  const lengths = `median ${median.toFixed(3)}, p5 ${low.toFixed(3)}, p95 ${high.toFixed(3)}`;
  console.log(`${label}: ${ratios.length} of Valhalla's ${walks.length} answered; length over Valhalla's: ${lengths}`);
  expect(ratios.length / walks.length).toBeGreaterThanOrEqual(0.98);
  return median;
}

test.each([
  "barcelona-eixample.osm",
  "manhattan.osm.pbf",
  "manhattan-midtown.osm.pbf",
  "milan.osm.pbf",
  "monaco.osm.pbf",
  "porto-metro.osm.pbf",
  "tokyo-shibuya.osm",
])("shortest walks on %s are within 2% of Valhalla's", async (file) => {
  expect(Math.abs((await compare(file, await askValhalla(file))) - 1)).toBeLessThanOrEqual(0.02);
});

// Central Helsinki is full of squares, which Valhalla does not cross, so with them our walks are over 2% shorter.
test("in Helsinki they are within 2% of Valhalla's without the squares, and shorter with them", async () => {
  const { map, walks } = await askValhalla("helsinki-centre.osm.pbf");
  const lines = { ...map, relations: [], ways: map.ways.filter(({ tags }) => !isFilled(tags)) };
  const withoutSquares = await compare("Helsinki without areas", { map: lines, walks });
  expect(Math.abs(withoutSquares - 1)).toBeLessThanOrEqual(0.02);
  expect(await compare("Helsinki", { map, walks })).toBeLessThan(withoutSquares);
});
