import { expect, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { seededPairs } from "../bench/pairs.ts";
import { sharedPath } from "../support/shared.ts";
import { contentOf, expectExact } from "./reference.ts";

const checkins = () => ({ checkins: sharedPath("nyc/checkins.csv.gz"), weather: sharedPath("nyc/weather.csv") });

test.each([
  ["helsinki-centre.osm.pbf", "2026-05-13T09:10Z"],
  ["monaco.osm.pbf", "2026-05-13T10:10Z"],
  ["manhattan.osm.pbf", "2026-05-16T18:10Z", checkins],
])("on %s the tiled search equals a plain Dijkstra, whatever the tiles and the cache", async (name, time, inputs) => {
  const map = await readMap(sharedPath("maps", name));
  const pairs = seededPairs(map, { count: 1000, seed: 7 });
  const answered = await expectExact(await contentOf(map, inputs?.()), pairs, {
    timeS: Date.parse(time) / 1000,
    smallTiles: 90,
  });
  console.log(`${name}: ${answered} of 1000 pairs have a walk, and all agree`);
  expect(answered).toBeGreaterThan(900);
});
