import { describe, expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";

const street = { highway: "residential" };
const cafe = (name) => ({ amenity: "cafe", name });
const bar = (name) => ({ amenity: "bar", name });
const NIGHT = "2026-05-15T23:00";

/** A straight way of 600 m from a to d, and a way round of 720 m, with places for venues beside each. */
async function twoWays({ direct = street, round = street, nodes = {} }) {
  const { xml, at } = drawMap(
    `
         p     q
     e-------------------------f
     |                         |
     |                         |
    ab-------------------------cd
               r`,
    { ways: { ab: street, bc: direct, cd: street, befc: round }, nodes, cellM: 20 },
  );
  const { route } = await serveMap(xml);
  return async (request) => {
    const walk = await route({ from: at.a, to: at.d, familiarity: 1, ...request });
    return { ...walk, way: walk.distance > walk.shortest.distance + 100 ? "round" : "direct" };
  };
}

describe("a detour", () => {
  test("is taken for places, which are named as highlights", async () => {
    const walk = await (await twoWays({ nodes: { p: cafe("One"), q: cafe("Two") } }))({});
    expect(walk.way).toBe("round");
    expect(walk.interest).toBeGreaterThan(walk.shortest.interest);
    expect(walk.highlights.map(({ name }) => name)).toEqual(["One", "Two"]);
  });

  test("is not taken where it gains nothing", async () => {
    for (const nodes of [{}, { p: cafe("One"), r: cafe("Two") }]) {
      const walk = await (await twoWays({ nodes }))({ detour: 1000 });
      expect(walk).toMatchObject({ way: "direct", highlights: [] });
    }
  });

  test("is not taken past the budget, or for a place that is closed", async () => {
    const ask = await twoWays({ nodes: { p: { ...cafe("One"), opening_hours: "09:00-12:30" } } });
    expect((await ask({ detour: 119 })).way).toBe("direct");
    expect((await ask({ detour: 121 })).way).toBe("round");
    expect((await ask({ detour: 121, time: "2026-05-13T12:45" })).way).toBe("direct");
  });
});

describe("after dark", () => {
  test("a lit way is preferred, within the budget", async () => {
    const ask = await twoWays({ direct: { ...street, lit: "no" }, round: { ...street, lit: "yes" } });
    expect((await ask({})).way).toBe("direct");
    expect(await ask({ time: NIGHT })).toMatchObject({ way: "round", context: { dark: true } });
    expect((await ask({ time: NIGHT, detour: 50 })).way).toBe("direct");
  });

  test("interest never draws a walk onto an unlit way, or keeps it on one", async () => {
    const unlit = { ...street, lit: "no" };
    const onto = await twoWays({ round: unlit, nodes: { p: bar("One"), q: bar("Two") } });
    expect((await onto({ time: "2026-05-15T19:00" })).way).toBe("round");
    expect((await onto({ time: NIGHT })).way).toBe("direct");
    const along = await twoWays({ direct: unlit, nodes: { r: bar("One") } });
    expect((await along({ time: NIGHT })).way).toBe("round");
  });
});

test("in rain or snow, cover is preferred within the budget", async () => {
  const ask = await twoWays({ round: { highway: "footway", covered: "yes" } });
  expect((await ask({ weather: "clear" })).way).toBe("direct");
  expect((await ask({ weather: "rain" })).way).toBe("round");
  expect((await ask({ weather: "snow" })).way).toBe("round");
  expect((await ask({ weather: "rain", detour: 0 })).way).toBe("direct");
});

test("a visitor walks a little further to turn less", async () => {
  const { xml, at } = drawMap(
    `
    a----b--------------c
         |              |
         d----e         |
              |         |
              f----g    |
                   |    |
                   h---ij`,
    { ways: { abcj: street, bdefghi: street, ij: street } },
  );
  const { route } = await serveMap(xml);
  expect((await route({ from: at.a, to: at.i, familiarity: 1 })).distance).toBeCloseTo(250, 0);
  expect((await route({ from: at.a, to: at.i, familiarity: 0 })).distance).toBeCloseTo(270, 0);
});

test("no walk goes up a dead end, or up one side of a street and down the other", async () => {
  const { xml, at } = drawMap(
    `
               p         q
               e        g-h
               |        | |
               |        | |
               |        | |
               |        | |
               |        | |
               |        | |
               |        | |
    a----------b--------c-f----------d`,
    { ways: { abcfd: street, be: street, cghf: street }, nodes: { p: cafe("One"), q: cafe("Two") } },
  );
  const walk = await (await serveMap(xml)).route({ from: at.a, to: at.d, detour: 500, familiarity: 1 });
  expect(walk.distance).toBe(walk.shortest.distance);
});

test("the legs of a walk share one budget", async () => {
  const { xml, at } = drawMap(
    `
       p         q
    e-----f   g-----h
    |     |   |     |
    |     |   |     |
    a-----b-v-c-----d`,
    { ways: { abvcd: street, aefb: street, cghd: street }, nodes: { p: cafe("One"), q: cafe("Two") }, cellM: 20 },
  );
  const { route } = await serveMap(xml);
  const extraM = async (detour) => {
    const walk = await route({ from: at.a, via: at.v, to: at.d, detour, familiarity: 1 });
    return Math.round(walk.distance - walk.shortest.distance);
  };
  expect([await extraM(100), await extraM(200), await extraM(300)]).toEqual([0, 120, 240]);
});
