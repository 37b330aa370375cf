import { expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { gridTown } from "../support/grid-town.ts";
import { buildMap, serveBuilt } from "../support/service.ts";

const west = await gridTown({ name: "west" });
const east = await gridTown({ name: "east", origin: west.at(8, 0) });
const far = await gridTown({ name: "far", blocks: 2, origin: [2.17, 41.39] });
const service = serveBuilt([west.built, east.built, far.built]);
const regionOf = async (from: number[], to: number[]) =>
  (await service.route({ from, to, steps: true })).steps![0].name.split(" ")[0];

test("of two overlapping regions, the one with more room around the walk answers", async () => {
  expect(await regionOf(west.at(8.5, 5), west.at(9, 7))).toBe("west");
  expect(await regionOf(west.at(11.5, 5), west.at(11, 7))).toBe("east");
  expect(await regionOf(west.at(11.5, 5), west.at(1, 7))).toBe("west");
  expect(await regionOf(far.at(0, 0), far.at(2, 2))).toBe("far");
});

test("a region whose box holds the points, but whose streets do not, gives way", async () => {
  const ring = drawMap("a b\n\nd c", { ways: { abcda: { highway: "path" } }, cellM: 3000, origin: [9.09, 48.6] });
  const both = serveBuilt([await buildMap(ring.xml, { name: "ring" }), west.built]);
  const walk = { from: west.at(1, 1), to: west.at(5, 5) };
  expect(await both.route(walk)).toEqual(await service.route(walk));
});

test.each([
  ["OutsideCoverage", [0, 0], /0,0 lies outside every region\.$/],
  ["OutsideCoverage", west.at(5, 5).toReversed(), /longitude first/],
  ["TooFar", far.at(1, 1), /different regions/],
  ["NoRoute", west.at(19, 5), /different regions/],
])("%s for a walk to %j", async (code, to, message) => {
  const refusal = { status: 422, code, message: expect.stringMatching(message) };
  await expect(service.route({ from: west.at(1, 1), to })).rejects.toMatchObject(refusal);
});

test("a region across the antimeridian takes and gives ordinary longitudes", async () => {
  const { built, at } = await gridTown({ origin: [179.996, -16.8] });
  const { route, json } = serveBuilt([built]);
  const walk = await route({ from: at(1, 1), to: at(11, 2), steps: true });
  expect(walk.distance).toBeLessThan(1300);
  const places = [...walk.steps!, ...walk.snapped, ...walk.highlights].map(({ location }) => location);
  for (const [lon] of [...walk.coordinates, ...places])
    expect(Math.abs(Math.abs(lon) - 179.995)).toBeLessThanOrEqual(0.005);
  expect([walk.coordinates[0][0] > 0, walk.coordinates.at(-1)![0] < 0]).toEqual([true, true]);
  const [{ bounds }] = (await json("/v1/regions")).regions;
  expect(bounds[0]).toBeGreaterThan(bounds[2]);
});
