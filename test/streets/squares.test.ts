import { describe, expect, test } from "vitest";
import { parseMap } from "../../build/osm/read.ts";
import { buildNetwork } from "../../build/streets/build.ts";
import { distanceM, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { seededRandom } from "../../tiles/random.ts";
import { type Drawing, drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";
import { FOOTWAY } from "./shortcut.ts";

const SQUARE = { highway: "pedestrian", area: "yes" };

async function serve(ascii: string, drawing: Drawing) {
  const { xml, at } = drawMap(ascii, drawing);
  const service = await serveMap(xml);
  const walk = (from: string, to: string, more = {}) =>
    service.route({ from: at[from], to: at[to], detour: 0, ...more });
  const lengthOf = (letters: string) =>
    [...letters].slice(1).reduce((sum, letter, i) => sum + distanceM(...at[letters[i]], ...at[letter]), 0);
  /** The walk between the first and the last letter is as long as the straight lines through them all. */
  const expectWalk = async (letters: string, more = {}) => {
    const { distance } = await walk(letters[0], letters[letters.length - 1], more);
    expect(Math.abs(distance - lengthOf(letters)), `${distance} m for ${letters}`).toBeLessThan(2);
  };
  return { walk, expectWalk, xml };
}

const PLAZA = `
     a---------b
     |   i-j   |
  s--e   | |   f--t
  z  |   l-k   |
     |         |
     | m       |
     d----g----c
  y       u`;
const APPROACHES = { se: FOOTWAY, ft: FOOTWAY, gu: FOOTWAY };

describe("a square", () => {
  test.each([
    ["highway=pedestrian area=yes", SQUARE],
    ["a platform", { railway: "platform" }],
    ["a pier", { man_made: "pier" }],
  ])("mapped as %s is crossed in a straight line", async (_, tags) => {
    const { expectWalk } = await serve(PLAZA, { ways: { abfcgdea: tags, ...APPROACHES } });
    await expectWalk("seft");
    await expectWalk("segu");
  });

  test("is only a ring without area=yes", async () => {
    const { expectWalk } = await serve(PLAZA, { ways: { abfcgdea: { highway: "pedestrian" }, ...APPROACHES } });
    await expectWalk("sedgu");
  });

  test.each([
    [{ building: "yes" }, "seijft"],
    [{ natural: "water" }, "seijft"],
    [{ barrier: "hedge" }, "seijft"],
    [{ building: "roof" }, "seft"],
    [{ building: "yes", layer: "-1" }, "seft"],
  ])("with %o standing in it is walked %s", async (tags, letters) => {
    await (await serve(PLAZA, { ways: { abfcgdea: SQUARE, ijkli: tags, ...APPROACHES } })).expectWalk(letters);
  });

  test("is crossed round its hole, when its outline comes in pieces", async () => {
    const { expectWalk } = await serve(PLAZA, {
      ways: { eabf: {}, edgcf: {}, ijkli: {}, ...APPROACHES },
      relations: [
        {
          members: { eabf: "outer", ijkli: "inner", edgcf: "outer" },
          tags: { type: "multipolygon", highway: "pedestrian" },
        },
      ],
    });
    await expectWalk("seijft");
  });

  test("has a line near a point that no crossing passes", async () => {
    const { walk } = await serve(PLAZA, { cellM: 20, ways: { abfcgdea: SQUARE, se: FOOTWAY } });
    for (const letter of "mkb") expect((await walk("s", letter)).snapped[1].distance).toBeLessThan(25);
  });

  test("is no through route when it is private or shut", async () => {
    for (const rule of [{ access: "private" }, { opening_hours: "18:00-20:00" }]) {
      const { walk } = await serve(PLAZA, { ways: { abfcgdea: { ...SQUARE, ...rule }, ...APPROACHES, sut: FOOTWAY } });
      expect((await walk("s", "t")).distance).toBeGreaterThan(180);
    }
  });

  test("is joined by a way that crosses it without a node, but not by a tunnel or a bridge", async () => {
    const ways = { abfcgdea: SQUARE, gu: FOOTWAY };
    await (await serve(PLAZA, { ways: { ...ways, st: FOOTWAY } })).expectWalk("segu");
    for (const tags of [{ tunnel: "yes" }, { bridge: "yes" }, { layer: "1" }]) {
      const { expectWalk } = await serve(PLAZA, {
        ways: { ...ways, sit: { ...FOOTWAY, ...tags }, zs: FOOTWAY, tu: FOOTWAY },
      });
      await expectWalk("zsitu");
    }
  });

  test("lets a walk past a locked gate on its rim, but not through it", async () => {
    const { expectWalk, walk } = await serve(PLAZA, {
      ways: { abfcgdea: SQUARE, gu: FOOTWAY, dyu: FOOTWAY, ct: FOOTWAY },
      nodes: { g: { barrier: "gate", locked: "yes" } },
    });
    await expectWalk("dc");
    expect((await walk("c", "u")).distance).toBeGreaterThan(200);
  });

  test("with a fence across it is passed at the gate, while that is open", async () => {
    const { expectWalk, walk } = await serve(
      `
         a---i---b
      s--e   |   f--t
         |   x   |
         d---j---c`,
      {
        ways: { aibfcjdea: SQUARE, ixj: { barrier: "fence" }, se: FOOTWAY, ft: FOOTWAY },
        nodes: { x: { barrier: "gate", opening_hours: "08:00-18:00" } },
      },
    );
    await expectWalk("sexft");
    await expect(walk("s", "t", { time: "2026-05-13T22:00" })).rejects.toMatchObject({ code: "NoRoute" });
  });
});

describe("two squares", () => {
  const PAIR = `
    s-a-----b-----c
      |     |     |
      |   p q     |
      |   r |     |
      d-----e-----f-t`;
  const ways = { sa: FOOTWAY, ft: FOOTWAY, abeda: { ...SQUARE, name: "West" } };

  test.each([
    ["share a side", "bcfeb"],
    ["overlap", "pcfrp"],
  ])("that %s are crossed as one", async (_, outline) => {
    const { expectWalk, walk } = await serve(PAIR, { ways: { ...ways, [outline]: { ...SQUARE, name: "East" } } });
    await expectWalk("saft");
    const [there, back] = [await walk("s", "t", { steps: true }), await walk("t", "s", { steps: true })];
    expect([there, back].map(({ steps }) => steps?.find(({ name }) => name)?.name)).toEqual(["West", "East"]);
  });

  test("that touch at a corner are joined there", async () => {
    await (await serve(PAIR, { ways: { ...ways, ecfe: SQUARE } })).expectWalk("saeft");
  });
});

describe("a generated square", () => {
  /** A ring of corners round the origin, in metres, and a path leading out from some of them. */
  function ringXml(corners: number[][], entries: number[]) {
    const at = ([x, y]: number[]): LonLat => [9 + x / metresPerDegreeLon(48), 48 + y / METRES_PER_DEGREE];
    const node = (id: number, spot: number[]) =>
      `<node id="${id}" lon="${at(spot)[0].toFixed(7)}" lat="${at(spot)[1].toFixed(7)}"/>`;
    const way = (id: number, nodes: number[], tags: string) =>
      `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref + 1}"/>`).join("")}${tags}</way>`;
    const parts = [
      ...corners.map((corner, i) => node(i + 1, corner)),
      ...entries.map((entry, i) =>
        node(
          corners.length + i + 1,
          corners[entry].map((metres) => metres * 1.05),
        ),
      ),
      way(1, [...corners.keys(), 0], '<tag k="highway" v="pedestrian"/><tag k="area" v="yes"/>'),
      ...entries.map((entry, i) => way(i + 2, [entry, corners.length + i], '<tag k="highway" v="footway"/>')),
    ];
    return { xml: `<osm version="0.6">${parts.join("")}</osm>`, at };
  }

  const ring = (count: number, radiusM: () => number) =>
    Array.from({ length: count }, (_, i) => {
      const radius = radiusM();
      return [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * i) / count));
    });

  /** All shortest lines inside a star-shaped ring: two corners see each other if none between them is nearer the middle. */
  function shortestInside(corners: number[][]) {
    const { length } = corners;
    const side = (a: number[], b: number[], c: number[]) =>
      (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    const lengths = corners.map(() => corners.map(() => Infinity));
    for (const [i, a] of corners.entries()) {
      for (let span = 1; 2 * span <= length; span++) {
        const j = (i + span) % length;
        const passed = Array.from({ length: span - 1 }, (_, k) => corners[(i + k + 1) % length]);
        if (passed.some((corner) => side(a, corners[j], corner) > 0)) continue;
        lengths[i][j] = lengths[j][i] = Math.hypot(a[0] - corners[j][0], a[1] - corners[j][1]);
      }
    }
    for (const k of corners.keys()) {
      for (const row of lengths) for (const j of corners.keys()) row[j] = Math.min(row[j], row[k] + lengths[k][j]);
    }
    return lengths;
  }

  test.each([1, 2, 3, 4, 5, 6])("with ragged outline %i is crossed within 2% of the shortest line", async (seed) => {
    const random = seededRandom(seed);
    const corners = ring(31, () => 30 + 120 * random());
    const entries = [0, 4, 9, 15, 20, 26];
    const { xml, at } = ringXml(corners, entries);
    const { route } = await serveMap(xml);
    const shortest = shortestInside(corners);
    for (const from of entries) {
      for (const to of entries.filter((entry) => entry > from)) {
        const { distance } = await route({ from: at(corners[from]), to: at(corners[to]), detour: 0 });
        expect(distance).toBeGreaterThan(shortest[from][to] - 0.5);
        expect(distance).toBeLessThan(shortest[from][to] * 1.02);
      }
    }
  });

  test("with 100 entries gets far fewer edges than it has pairs", async () => {
    const corners = ring(100, () => 100);
    const { edges } = buildNetwork(await parseMap(Buffer.from(ringXml(corners, [...corners.keys()]).xml), "ring"));
    expect(edges.length).toBeLessThan((100 * 99) / 2 / 3);
  });

  test("too ragged to cross in bounded time is walked round, and counted", async () => {
    const random = seededRandom(1);
    const corners = ring(21_000, () => 1500 + random());
    const { xml, at } = ringXml(corners, [0, 100]);
    const { built, route } = await serveMap(xml);
    expect(built.counts["areas too detailed to cross"]).toBe(1);
    expect((await route({ from: at(corners[0]), to: at(corners[100]), detour: 0 })).distance).toBeLessThan(100);
  });
});
