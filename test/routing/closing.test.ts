import { expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";

const street = { highway: "residential" };
const until8pm = { highway: "footway", lit: "yes", opening_hours: "07:00-20:00" };

// The short way from a to d is 1,000 m. Its timed part is left after 900 m, which takes 648 s.
const { xml, at } = drawMap(
  `
   p
  g--h
  |  |
  a--k-b---cd
       |   |
       e---f`,
  {
    ways: { akb: street, aghk: street, bc: until8pm, cd: street, befc: street },
    nodes: { p: { amenity: "bar" } },
    cellM: 100,
  },
);
const served = serveMap(xml);
const distance = async (request) =>
  Math.round((await (await served).route({ from: at.a, to: at.d, ...request })).distance);

test.each([{ detour: 0 }, { gamma: 1e6, familiarity: 1 }])(
  "a way must stay open until it is left (%j)",
  async (request) => {
    expect(await distance({ ...request, time: "2026-05-13T19:49" })).toBe(1000);
    expect(await distance({ ...request, time: "2026-05-13T19:50" })).toBe(1400);
  },
);

test("nobody waits for a way to open", async () => {
  expect(await distance({ detour: 0, time: "2026-05-13T06:59" })).toBe(1400);
  expect(await distance({ detour: 0, time: "2026-05-13T07:00" })).toBe(1000);
});

test("the legs share one clock", async () => {
  expect(await distance({ detour: 0, via: at.b, time: "2026-05-13T19:50" })).toBe(1400);
});

test("the matrix keeps the clock too", async () => {
  const { json } = await served;
  const { distances } = await json("/v1/matrix", { points: [at.a, at.d], time: "2026-05-13T19:50" });
  expect(distances.flat().map(Math.round)).toEqual([0, 1400, 1000, 0]);
});

test("a detour never makes the walker late for a way that closes", async () => {
  const { xml, at } = drawMap(
    `
     p
    g--h
    a--k-b---cd`,
    { ways: { akb: street, aghk: street, bc: until8pm, cd: street }, nodes: { g: { amenity: "bar" } }, cellM: 100 },
  );
  const { route } = await serveMap(xml);
  for (const via of [undefined, at.b]) {
    const ask = async (time) => Math.round((await route({ from: at.a, via, to: at.d, detour: 600, time })).distance);
    expect(await ask("2026-05-13T19:30")).toBe(1200);
    expect(await ask("2026-05-13T19:48")).toBe(1000);
  }
});
