import { expect, test } from "vitest";
import { writeSampleTown } from "../../build/cli/sample/town.ts";
import { readMap } from "../../build/osm/read.ts";
import { seededPairs } from "../bench/pairs.ts";
import { drawMap } from "../support/draw.ts";
import { scratchFolders } from "../support/scratch.ts";
import { serveMap } from "../support/service.ts";
import { contentOf, expectExact } from "./reference.ts";

const scratch = scratchFolders();
const street = { highway: "residential" };

test("the tiled search equals a plain Dijkstra, whatever the tiles and the cache", async () => {
  const { map: path, checkins, weather } = await writeSampleTown(scratch());
  const map = await readMap(path);
  const pairs = seededPairs(map, { count: 60, minM: 0, offsetM: 15 });
  const timeS = Date.parse("2026-05-13T10:00Z") / 1000;
  expect(
    await expectExact(await contentOf(map, { checkins, weather }), pairs, { timeS, smallTiles: 8 }),
  ).toBeGreaterThan(55);
});

test("a river forces the walk far outside the first tiles read", async () => {
  const north = "abcdefghijkl";
  const south = "ABCDEFGHIJKL";
  const spaced = (letters) => [...letters].join("--");
  const ways = { lL: street };
  for (const bank of [north, south]) {
    for (let at = 1; at < bank.length; at++) ways[bank.slice(at - 1, at + 1)] = { ...street, name: bank[at] };
  }
  const { xml, at } = drawMap(`${spaced(north)}\n~~~\n${spaced(south)}`, { ways, cellM: 100 });
  for (const request of [{ detour: 0 }, {}, { gamma: 1 }]) {
    const { route, source } = await serveMap(xml, { tileJunctions: 1 });
    const reads = [];
    const read = source.read.bind(source);
    source.read = (key, range) => reads.push(range) && read(key, range);
    expect((await route({ from: at.a, to: at.A, ...request })).distance).toBeCloseTo(2 * 3300 + 200, 0);
    expect(reads.length).toBeGreaterThan(4);
  }
});

test("the cost is equation 1, with the turn weighed by familiarity", async () => {
  const { xml, at } = drawMap(
    `
    a---------b-x
              |
              |
              |
              c-----d`,
    { ways: { abx: street, bcd: street } },
  );
  const { route } = await serveMap(xml);
  const cost = async (familiarity) => (await route({ from: at.a, to: at.d, gamma: 1, familiarity })).cost;
  // Segments of 100, 40 and 60 m meet at two right angles, where θ is 0.5.
  expect(await cost(0)).toBeCloseTo(50 + 70 * 1.5 + 50 * 1.5 + 30, 0);
  expect(await cost(0.5)).toBeCloseTo(50 + 70 * 1.25 + 50 * 1.25 + 30, 0);
  expect(await cost(1)).toBeCloseTo(200, 0);
});
