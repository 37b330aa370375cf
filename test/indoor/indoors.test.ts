import { describe, expect, test } from "vitest";
import { distanceM } from "../../tiles/geo.ts";
import { type Drawing, drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";

const STREET = { highway: "residential" };
const FOOTWAY = { highway: "footway" };
const DOOR = { door: "yes" };
const ENTRANCE = { entrance: "yes" };
const room = (more = {}) => ({ indoor: "room", level: "0", ...more });
const corridor = (more = {}) => ({ indoor: "corridor", level: "0", ...more });

async function serve(ascii: string, drawing: Drawing) {
  const { xml, at } = drawMap(ascii, { cellM: 2, ...drawing });
  const service = await serveMap(xml);
  const walk = (from: string, to: string, more = {}) =>
    service.route({ from: at[from], to: at[to], detour: 0, steps: true, ...more });
  /** Which of the letters the walk passes, and which of the numbered doors it goes through, in order. */
  const passed = async (from: string, to: string, letters: string, more = {}) => {
    const { coordinates } = await walk(from, to, more);
    const near = coordinates.flatMap(([lon, lat]) =>
      [...letters].filter((letter) => distanceM(lon, lat, ...at[letter]) < (/\d/.test(letter) ? 0.1 : 0.8)),
    );
    return [...new Set(near)].join("");
  };
  return { at, walk, passed, built: service.built };
}

describe("one floor", () => {
  const PLAN = `
    a-----b-----c
    |  A p|  B  |
    |     3     |
    d-1---e---2-f
    |    C      |
    g-------h   |
            | D |
            i---j`;
  const ways = { ab3e1da: room({ name: "Office" }), bcf2e3b: room({ ref: "0.12" }), d1e2fjihgd: corridor() };

  test("is walked from room to room by the doors, and names them", async () => {
    const { passed, walk } = await serve(PLAN, { ways, nodes: { 1: DOOR, 2: { door: "no" } } });
    expect(await passed("A", "B", "123")).toBe("12");
    expect((await walk("A", "B")).steps?.map(({ name }) => name).join()).toMatch(/Office.*0\.12/);
  });

  test("does not call a corridor by its code", async () => {
    const wordsWith = async (tags) => {
      const { walk } = await serve(PLAN, { ways: { ...ways, d1e2fjihgd: corridor(tags) }, nodes: { 1: DOOR } });
      return (await walk("D", "A")).steps?.map(({ instruction }) => instruction).join();
    };
    expect(await wordsWith({ ref: "F09" })).not.toContain("F09");
    expect(await wordsWith({ ref: "F09", name: "East Wing" })).toContain("East Wing");
  });

  test("keeps clear of a corner that it turns", async () => {
    const { walk, at } = await serve(PLAN, { ways, nodes: { 1: DOOR } });
    const gapsM = (await walk("g", "i")).coordinates.map(([lon, lat]) => distanceM(lon, lat, ...at.h));
    expect(Math.min(...gapsM)).toBeGreaterThan(0.3);
    expect(Math.min(...gapsM)).toBeLessThan(0.6);
  });

  test("snaps a point beside a wall on its own side", async () => {
    const { walk, at } = await serve(PLAN, { ways, nodes: { 1: DOOR, 2: DOOR } });
    for (const eastward of [-1, 1]) {
      const { snapped } = await walk("C", "C", { to: [at.b[0] + eastward * 1e-6, at.p[1]] });
      expect(Math.sign(snapped[1].location[0] - at.b[0])).toBe(eastward);
    }
  });

  test("passes through a room only if it is the only way to another", async () => {
    expect(await (await serve(PLAN, { ways, nodes: { 1: DOOR, 3: DOOR } })).passed("D", "B", "123")).toBe("13");
    const both = await serve(PLAN, { ways, nodes: { 1: DOOR, 2: DOOR, 3: DOOR } });
    expect(await both.passed("g", "B", "123")).toBe("2");
    expect(await both.passed("D", "p", "123")).toBe("1");
  });

  test("does not pass a locked door", async () => {
    const { passed } = await serve(PLAN, { ways, nodes: { 1: DOOR, 2: DOOR, 3: { ...DOOR, locked: "yes" } } });
    expect(await passed("p", "B", "123")).toBe("12");
  });

  test("counts a room without a door", async () => {
    expect((await serve(PLAN, { ways, nodes: { 1: DOOR } })).built.counts["rooms without a door"]).toBe(1);
  });

  const HALL = `
    a---k-----b---c
    |   |     |   |
    1   |     |   2
    |   l-m   |   |
    |   n-o   |   |
    |         |   |
    d---------e---f`;
  const halls = { akbed1a: corridor(), bc2feb: { indoor: "area", level: "0" } };
  const doors = { 1: ENTRANCE, 2: ENTRANCE };

  test("is open between a corridor and an area, and is walked round a wall and a room standing in it", async () => {
    expect((await (await serve(HALL, { ways: halls, nodes: doors })).walk("1", "2")).distance).toBeCloseTo(28, 0);
    const walled = await serve(HALL, { ways: { ...halls, kl: { indoor: "wall", level: "0" } }, nodes: doors });
    expect(await walled.passed("1", "2", "ln")).toBe("l");
    const ways = { ...halls, kl: { indoor: "wall", level: "0" }, lmonl: room({ access: "no" }) };
    expect(await (await serve(HALL, { ways, nodes: doors })).passed("1", "2", "lno")).toBe("no");
  });

  test("ignores a wall on another floor", async () => {
    const { walk } = await serve(HALL, { ways: { ...halls, kl: { indoor: "wall", level: "1" } }, nodes: doors });
    expect((await walk("1", "2")).distance).toBeCloseTo(28, 0);
  });
});

describe("three floors", () => {
  const PLAN = `
    a---b-----------c---d
    | x 1  P        2 L |
    | y |           |   |
    e---f-----------g---h`;
  const everywhere = { ...DOOR, level: "0", repeat_on: "1;2" };
  const nodes = { 1: everywhere, 2: everywhere };
  const corridors = { bc2gf1b: corridor({ repeat_on: "1-2" }) };
  const stairs = { ab1fea: room({ stairs: "yes", level: "0-2" }) };
  const lift = { cdhg2c: room({ highway: "elevator", level: "0;1;2" }) };
  const UP = { from_level: 0, to_level: 2 };

  test("are joined by a stair polygon, or by a lift polygon for someone who avoids steps", async () => {
    const { passed, walk } = await serve(PLAN, { ways: { ...corridors, ...stairs, ...lift }, nodes });
    expect(await passed("P", "P", "12", UP)).toBe("1");
    expect(await passed("P", "P", "12", { ...UP, avoid: "steps" })).toBe("2");
    const { levels, distance, duration } = await walk("P", "P", UP);
    expect([...new Set(levels)]).toEqual([0, 1, 2]);
    expect(duration).toBeGreaterThan(distance / 1.39 + 20);
  });

  test("are joined by stairwells mapped floor by floor", async () => {
    const each = Object.fromEntries(
      [0, 1, 2].map((level) => [`ab1fea ${level}`, room({ room: "stairs", level: `${level}` })]),
    );
    expect(await (await serve(PLAN, { ways: { ...corridors, ...each }, nodes })).passed("P", "P", "12", UP)).toBe("1");
  });

  test("are joined by a lift node standing in the corridor", async () => {
    const { passed } = await serve(PLAN, { ways: corridors, nodes: { P: { highway: "elevator", level: "0-2" } } });
    expect(await passed("1", "2", "P", UP)).toBe("P");
  });

  test("use the flight that is drawn in a stairwell", async () => {
    const ways = { ...corridors, ...stairs, xy: { highway: "steps", indoor: "yes", level: "0;1", incline: "up" } };
    expect(await (await serve(PLAN, { ways, nodes })).passed("P", "P", "xy", { from_level: 0, to_level: 1 })).toBe(
      "xy",
    );
  });

  test.each([
    ["a room that is two floors high", { ab1fea: room({ level: "0-2" }) }, nodes, undefined],
    ["stairs whose door is not on the top floor", stairs, { 1: { ...DOOR, level: "0;1" }, 2: everywhere }, undefined],
    ["stairs, for someone who avoids steps", stairs, nodes, "steps"],
  ])("are not joined by %s", async (_, more, doors, avoid) => {
    const { walk } = await serve(PLAN, { ways: { ...corridors, ...more }, nodes: doors });
    await expect(walk("P", "P", { ...UP, avoid })).rejects.toMatchObject({ code: "NoRoute" });
  });
});

describe("a building between two streets", () => {
  const PLAN = `
    s-------t-----------------------u
            |                       |
        O   |                       |
    z-a-----1---b                   |
    | 4 R       |                   |
    y-c-----2---d                   |
      |   C     |                   |
      e-----3---f                   |
            |                       |
    v-------w-----------------------x`;
  const streets = { stuxwv: STREET, t1: FOOTWAY, "3w": FOOTWAY };
  const nodes = { 1: ENTRANCE, 2: DOOR, 3: ENTRANCE };

  test("is cut through by its corridors, but never by a room", async () => {
    const through = async (first: Record<string, string>) =>
      (await serve(PLAN, { ways: { ...streets, a1bd2ca: first, c2df3ec: corridor() }, nodes })).passed("s", "v", "2u");
    expect(await through(corridor())).toBe("2");
    expect(await through(room())).toBe("u");
  });

  test("is entered through a room, where that is the only way to its corridor", async () => {
    const ways = { stuxwv: STREET, t1: FOOTWAY, a1bd2ca: room(), c2df3ec: corridor() };
    expect(await (await serve(PLAN, { ways, nodes: { 1: ENTRANCE, 2: DOOR } })).passed("v", "C", "123")).toBe("12");
  });

  test("is not cut through by a room that is also the only way to a corridor", async () => {
    const ways = { ...streets, a1bdf3ec4a: room(), azyc4a: corridor() };
    const { passed } = await serve(PLAN, { ways, nodes: { 1: ENTRANCE, 3: ENTRANCE, 4: DOOR } });
    expect(await passed("s", "v", "13u")).toBe("u");
    expect(await passed("u", "y", "4")).toBe("4");
  });

  test("does not catch a point on the pavement, but keeps one inside", async () => {
    const { walk, at } = await serve(PLAN, { ways: { ...streets, a1bd2ca: room(), c2df3ec: corridor() }, nodes });
    expect((await walk("O", "u")).snapped[0].location[1]).toBe(at.s[1]);
    expect((await walk("R", "u")).snapped[0].location[1]).toBeLessThan(at.a[1]);
  });

  test("is joined to the nearest street at an entrance that no way leads to, unless a fence is between", async () => {
    const ways = { stuxwv: STREET, a1bd2ca: corridor(), c2df3ec: room() };
    const doors = { 1: ENTRANCE, 2: DOOR };
    expect(await (await serve(PLAN, { ways, nodes: doors })).passed("u", "C", "t12")).toBe("t12");
    const fenced = await serve(PLAN, { ways: { ...ways, Ob: { barrier: "fence" } }, nodes: doors });
    expect(fenced.built.counts["entrances joined to the nearest way"]).toBeUndefined();
  });

  test("is entered from a square", async () => {
    const ways = {
      stuxwv: STREET,
      stb1as: { highway: "pedestrian", area: "yes" },
      a1bd2ca: room(),
      c2df3ec: corridor(),
    };
    expect(await (await serve(PLAN, { ways, nodes: { 1: DOOR, 2: DOOR } })).passed("u", "C", "12")).toBe("12");
  });
});
