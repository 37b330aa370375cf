import { describe, expect, test } from "vitest";
import { parseMap } from "../../build/osm/read.ts";
import { buildNetwork } from "../../build/streets/build.ts";
import { COVERED, LIT, SCRAP, UNLIT } from "../../tiles/way.ts";
import { drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";
import { FOOTWAY, STREET, tagsOf } from "./shortcut.ts";

const networkOf = async (sketch, drawing) =>
  buildNetwork(await parseMap(Buffer.from(drawMap(sketch, drawing).xml), "test"));
const namesIn = ({ edges }, kind) => edges.filter(({ way }) => way.kind === kind).map(({ way }) => way.name);

describe("edges", () => {
  test("join ways that are alike, whichever way they are drawn", async () => {
    const ways = { ab: STREET, cb: STREET, cd: STREET, de: { ...STREET, name: "High Street" } };
    const { edges, junctionCount } = await networkOf("a--b--c--d--e", { ways });
    expect([junctionCount, ...edges.map(({ shape }) => shape.length / 2)]).toEqual([3, 4, 2]);
  });

  test("do not join one-way paths that face each other", async () => {
    const oneWay = { ...FOOTWAY, "oneway:foot": "yes" };
    expect((await networkOf("a--b--c--d", { ways: { ab: oneWay, bc: oneWay, dc: oneWay } })).edges).toHaveLength(2);
  });

  test("cut a ring in two", async () => {
    const { edges } = await networkOf("a--b\nd--c", { ways: { abc: STREET, cda: STREET } });
    expect(edges.map(({ from, to }) => [from, to])).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  test("do not bridge a node that the extract lacks", async () => {
    const { xml } = drawMap("a--b--c--d--e", { ways: { abcde: STREET } });
    const { edges } = buildNetwork(await parseMap(Buffer.from(xml.replace(/<node id="99".*/, "")), "test"));
    expect(edges.map(({ way }) => way.component)).toEqual([0, 1]);
  });

  test("are scraps only beside a much larger network", async () => {
    const { edges } = await networkOf("a-----------b c-d e-----f", { ways: { ab: STREET, cd: STREET, ef: STREET } });
    expect(edges.map(({ way }) => way.flags & SCRAP)).toEqual([0, SCRAP, 0]);
  });

  test.each([
    ["highway=footway", UNLIT],
    ["highway=footway lit=yes", LIT],
    ["highway=residential", 0],
    ["highway=residential lit=no", UNLIT],
    ["highway=residential tunnel=building_passage", COVERED],
  ])("in a park, with %s, have the flags %d", async (tags, flags) => {
    const ways = { ab: tagsOf(tags), PQRSP: { leisure: "park" } };
    expect((await networkOf("P    Q\n a--b\nS    R", { ways })).edges[0].way.flags).toBe(flags);
  });
});

describe("names", () => {
  const sketch = `
    a---------x--b
      c-------y-d|
              | ||
      P   Q     ||
       p-q      ||
      S   R     e|
                 f`;
  const streets = { axb: { ...STREET, name: "North Road" }, bf: { ...STREET, name: "East Road" } };

  test.each(["highway=footway footway=sidewalk", "highway=footway"])("go from each street to %s", async (tags) => {
    const network = await networkOf(sketch, { ways: { ...streets, cyde: tagsOf(tags) } });
    expect([...namesIn(network, "sidewalk"), ...namesIn(network, "footway")]).toEqual(["North Road", "East Road"]);
  });

  test("go to a crossing from the street that it crosses, not the one beside it", async () => {
    const network = await networkOf(sketch, { ways: { ...streets, xy: { ...FOOTWAY, footway: "crossing" } } });
    expect(namesIn(network, "crossing")).toEqual(["North Road"]);
  });

  test("go from a park to its paths", async () => {
    const ways = { ...streets, pq: FOOTWAY, PQRSP: { leisure: "park", name: "Green Park" } };
    expect(namesIn(await networkOf(sketch, { ways }), "footway")).toEqual(["Green Park"]);
  });
});

describe("floors", () => {
  const corridor = (level) => ({ highway: "corridor", level });
  const walkIn = async (drawing, parameters) => {
    const { xml, at } = drawMap("a--b--c--d", drawing);
    return (await serveMap(xml)).route({ from: at.a, to: at.d, detour: 0, ...parameters });
  };

  test.each(["bc", "cb"])("of stairs drawn as %s come from what they join", async (stairs) => {
    const ways = { ab: corridor("0"), [stairs]: { highway: "steps", level: "-1;0" }, cd: corridor("-1") };
    const { levels, duration } = await walkIn({ ways }, { to_level: -1 });
    expect(levels).toEqual([0, 0, -1, -1]);
    expect(duration).toBeGreaterThan(90 * 0.72 + 10);
  });

  test("do not meet at a node that corridors on two of them share", async () => {
    const ways = { ab: corridor("0"), bcd: corridor("1") };
    await expect(walkIn({ ways }, { to_level: 1 })).rejects.toMatchObject({ code: "NoRoute" });
  });

  test("are all served by repeated corridors and stairs", async () => {
    const ways = {
      ab: { ...corridor("0"), repeat_on: "1-3" },
      bc: { highway: "steps", level: "0;1", incline: "up", repeat_on: "1;2" },
      "cb landing": { ...corridor("1"), repeat_on: "2;3" },
      cd: corridor("3"),
    };
    expect((await walkIn({ ways }, { to_level: 3 })).distance).toBeCloseTo(210, 0);
  });

  test("cost one wait for a lift, however many it passes", async () => {
    const ways = { ab: { ...corridor("0"), repeat_on: "1-5" }, bcd: corridor("6") };
    const { duration } = await walkIn({ ways, nodes: { b: { highway: "elevator" } } }, { to_level: 6, avoid: "steps" });
    expect(duration).toBeCloseTo(90 * 0.72 + 30 + 6 * 5, 0);
  });
});
