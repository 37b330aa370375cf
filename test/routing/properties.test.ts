import { expect, test } from "vitest";
import { writeSampleTown } from "../../build/cli/sample/town.ts";
import { readMap } from "../../build/osm/read.ts";
import { WEATHERS } from "../../tiles/context.ts";
import { seededRandom } from "../../tiles/random.ts";
import { seededPairs } from "../bench/pairs.ts";
import { scratchFolders } from "../support/scratch.ts";
import { NOON, serveMap } from "../support/service.ts";
import { expectMatrixOfRoutes, lengthOf, segmentsOf, shareOfGoodLoops, shareWalkedTwice } from "./walks.ts";

const { map, checkins, weather } = await writeSampleTown(scratchFolders()());
const served = await serveMap(map, { checkins, weather, tileJunctions: 64 });
const pairs = seededPairs(await readMap(map), { count: 150 });

test("every walk keeps its budget, states its length, and never doubles back", async () => {
  const random = seededRandom(3);
  const pick = (values) => values[Math.floor(random() * values.length)];
  let alternatives = 0;
  for (const pair of pairs) {
    const time = `2026-05-${pick([11, 15, 16])}T${pick([10, 13, 15, 17])}:00`;
    const request = { ...pair, time, weather: pick(WEATHERS), familiarity: pick([0, 0.5, 1]) };
    const detour = pick([undefined, 30, 500, 2000]);
    const shortest = await served.route({ ...request, detour: 0 });
    const { features } = await served.json("/v1/route", { ...request, detour, alternatives: 2 });
    const earlier = new Set();
    for (const { geometry, properties } of features) {
      const segments = segmentsOf(geometry.coordinates);
      expect(properties.shortest.distance).toBe(shortest.distance);
      expect(properties.distance).toBeLessThanOrEqual(
        shortest.distance + (detour ?? Math.min(500, 0.3 * shortest.distance)) + 0.1,
      );
      expect(Math.abs(properties.distance - lengthOf(segments))).toBeLessThan(0.3);
      expect(shareWalkedTwice(geometry.coordinates)).toBe(0);
      expect(lengthOf(segments.filter(({ key }) => earlier.has(key)))).toBeLessThan(0.61 * properties.distance);
      for (const { key } of segments) earlier.add(key);
    }
    alternatives += features.length - 1;
  }
  expect(alternatives).toBeGreaterThan(pairs.length / 2);
});

test("a resident's detour by day always passes more", async () => {
  let detours = 0;
  for (const pair of pairs) {
    const { distance, interest, shortest } = await served.route({ ...pair, familiarity: 1 });
    if (distance === shortest.distance) continue;
    expect(interest).toBeGreaterThan(shortest.interest);
    detours++;
  }
  expect(detours).toBeGreaterThan(20);
});

test("identical points give a walk of 0 m", async () => {
  for (const request of [{}, { gamma: 1 }, { via: pairs[0].from, steps: true, alternatives: 2 }]) {
    const walk = await served.route({ from: pairs[0].from, to: pairs[0].from, ...request });
    expect(walk).toMatchObject({ distance: 0, duration: 0, interest: 0 });
    expect(walk.coordinates).toEqual([walk.snapped[0].location, walk.snapped[0].location]);
  }
});

test("matrix cells equal the shortest routes", async () => {
  await expectMatrixOfRoutes(
    served,
    pairs.slice(0, 12).map(({ from }) => from),
    { time: NOON },
  );
});

test("loops have the asked length, and differ by seed", async () => {
  const starts = pairs.slice(0, 30).map(({ from }) => from);
  expect(await shareOfGoodLoops(served, starts, 2000)).toBeGreaterThanOrEqual(0.9);
  const lines = new Set();
  for (const seed of [1, 2, 3, 4, 1]) {
    lines.add(
      JSON.stringify((await served.json("/v1/loop", { from: starts[0], distance: 2000, seed, time: NOON })).features),
    );
  }
  expect([3, 4]).toContain(lines.size);
});
