import { expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";

const { xml, at } = drawMap(
  `
  a----------b--------c------d
  e-------------------f`,
  { ways: { abcd: { highway: "residential" }, cfe: { highway: "residential" } }, cellM: 1000 },
);
const { route, json } = await serveMap(xml);
const tooFar = { status: 422, code: "TooFar" };

test("a walk may be 25 km long, all legs together", async () => {
  expect((await route({ from: at.a, to: at.c })).distance).toBeCloseTo(20_000, -1);
  await expect(route({ from: at.a, to: at.d })).rejects.toMatchObject(tooFar);
  await expect(route({ from: at.a, to: at.e })).rejects.toMatchObject(tooFar);
  await expect(route({ from: at.a, via: at.c, to: at.b })).rejects.toMatchObject(tooFar);
});

test("with gamma it may be 12 km", async () => {
  expect((await route({ from: at.a, to: at.b, gamma: 1 })).distance).toBeCloseTo(11_000, -1);
  await expect(route({ from: at.a, to: at.c, gamma: 1 })).rejects.toMatchObject(tooFar);
});

test("a matrix spans at most 25 km, and a longer walk within it is null", async () => {
  expect((await json("/v1/matrix", { points: [at.a, at.e] })).distances.flat()).toEqual([0, null, null, 0]);
  await expect(json("/v1/matrix", { points: [at.a, at.d] })).rejects.toMatchObject(tooFar);
});
