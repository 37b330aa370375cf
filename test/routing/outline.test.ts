import { expect, test } from "vitest";
import { outlineOf } from "../../functions/routing/outline.ts";
import { traceMask } from "../../functions/routing/outline-trace.ts";
import { type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, wrapLon } from "../../tiles/geo.ts";
import { seededRandom } from "../../tiles/random.ts";
import { covers, faultsOf } from "../support/polygon.ts";

/** Outlines segments given in metres from an origin. */
function outline(reached: number[][], beyond: number[][] = [], [lon, lat]: LonLat = [9, 45]) {
  const at = (x: number, y: number): LonLat => [lon + x / metresPerDegreeLon(lat), lat + y / METRES_PER_DEGREE];
  const pack = (list: number[][]) => Float64Array.from(list.flatMap(([a, b, c, d]) => [...at(a, b), ...at(c, d)]));
  const polygons = outlineOf({ segments: pack(reached), beyond: pack(beyond) });
  return { polygons, holds: (x: number, y: number) => covers(polygons, [wrapLon(at(x, y)[0]), at(x, y)[1]]) };
}

const BLOCK = [
  [0, 0, 400, 0],
  [400, 0, 400, 400],
  [400, 400, 0, 400],
  [0, 400, 0, 0],
];

test("a block enclosed by reached streets is filled", () => {
  const { polygons, holds } = outline(BLOCK);
  expect(polygons.map((rings) => rings.length)).toEqual([1]);
  expect([holds(200, 200), holds(-30, 200), holds(-70, 200)]).toEqual([true, true, false]);
});

test("a way that is not reached makes a hole in its block", () => {
  const { polygons, holds } = outline(BLOCK, [[150, 200, 250, 200]]);
  expect(polygons.map((rings) => rings.length)).toEqual([2]);
  expect(holds(200, 200)).toBe(false);
});

test("the border runs midway to a street across the tracks, and stops where time runs out", () => {
  const { holds } = outline(
    [[0, 0, 300, 0]],
    [
      [300, 0, 600, 0],
      [0, 40, 600, 40],
    ],
  );
  expect([holds(100, 12), holds(100, 28), holds(300, 0), holds(312, 0)]).toEqual([true, false, true, false]);
});

test("a single point has an outline", () => {
  const { polygons, holds } = outline([[0, 0, 0, 0]]);
  expect(faultsOf(polygons)).toEqual([]);
  expect(holds(0, 0)).toBe(true);
});

test.each([180, -180])("an outline across longitude %d is cut in two", (lon) => {
  const { polygons, holds } = outline([[-300, 0, 300, 0]], [], [lon, -16.8]);
  expect(polygons).toHaveLength(2);
  expect(faultsOf(polygons)).toEqual([]);
  expect([holds(-200, 0), holds(-1, 0), holds(1, 0), holds(200, 0)]).toEqual([true, true, true, true]);
});

test("random segments give valid polygons that hold every reached one", () => {
  const origins: LonLat[] = [
    [9, 45],
    [-74, -40],
    [179.999, 70],
    [180.2, 0],
  ];
  for (let seed = 0; seed < 60; seed++) {
    const random = seededRandom(seed);
    const spanM = 100 + random() ** 2 * 5000;
    const scatter = () =>
      Array.from({ length: 1 + random() * 150 }, () => {
        const [x, y] = [random() * spanM, random() * spanM];
        return [x, y, x + (random() - 0.5) * 400, y + (random() - 0.5) * 400];
      });
    const reached = scatter();
    const { polygons, holds } = outline(reached, scatter(), origins[seed % origins.length]);
    expect(faultsOf(polygons), `seed ${seed}`).toEqual([]);
    const missed = reached.filter(([ax, ay, bx, by]) =>
      [0, random(), 1].some((share) => !holds(ax + share * (bx - ax), ay + share * (by - ay))),
    );
    expect(missed, `seed ${seed}`).toEqual([]);
  }
});

test("tracing noise gives valid polygons that hold exactly the inside nodes", () => {
  const columns = 20;
  for (let seed = 0; seed < 100; seed++) {
    const random = seededRandom(seed);
    const density = random();
    const nodes = Array.from({ length: columns ** 2 }, (_, i): LonLat => [i % columns, Math.floor(i / columns)]);
    const inside = nodes.map((node) => node.every((at) => at > 0 && at < columns - 1) && random() < density);
    const polygons = traceMask({ columns, inside: Uint8Array.from(inside, Number) }, (x, y) => [x, y]);
    expect(faultsOf(polygons), `seed ${seed}`).toEqual([]);
    expect(nodes.map((node) => covers(polygons, node))).toEqual(inside);
  }
});
