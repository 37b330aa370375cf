import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { scratchFolders } from "../support/scratch.ts";
import { serveMap } from "../support/service.ts";

const folder = scratchFolders();
const street = (name) => ({ highway: "residential", name });
const cafe = (name, more = {}) => ({ amenity: "cafe", name, ...more });

/** 5 m a character. The walk goes east from a and turns left at b. */
const CORNER = `
                      d



               1    2    3   4
                 v        p
                 w
               5    6    7   8
           q     x    .  y   u
  a   .    .    .     b    .    .    c
                  r   s   t

                             o
                      e
                      .
                      .
                      .
                      .
                  f
`;

async function corner(nodes, ways = {}, options = {}) {
  const streets = { abc: street("Main Street"), dbe: street("Side Street") };
  const { xml, at } = drawMap(CORNER, { cellM: 5, nodes, ways: { ...streets, ...ways } });
  const { route } = await serveMap(xml, options);
  const turn = async (more = {}) => (await route({ from: at.a, to: at.d, detour: 0, steps: true, ...more })).steps![1];
  return { at, turn };
}

describe("at a turn", () => {
  test.each([
    ["x", "after the Fazer café (on your left)"],
    ["r", "after the Fazer café (on your right)"],
    ["s", "at the Fazer café (on your right)"],
    ["y", "before the Fazer café (on your left)"],
  ])("a café at %s gives: %s", async (letter, words) => {
    const { at, turn } = await corner({ [letter]: cafe("Fazer") });
    const { instruction, landmark } = await turn();
    expect(instruction).toContain(words);
    expect(landmark).toMatchObject({ name: "Fazer", category: "cafe" });
    expect(landmark!.location[0]).toBeCloseTo(at[letter][0], 5);
  });

  test("the side and the order follow the direction of walking", async () => {
    const { at, turn } = await corner({ x: cafe("Fazer") });
    expect((await turn({ from: at.c })).instruction).toContain("before the Fazer café (on your right)");
  });

  test.each([
    ["is over 40 m away", { q: cafe("Fazer") }],
    ["is on another floor", { x: cafe("Fazer", { level: "1" }) }],
    ["has a namesake there", { x: cafe("Joe's"), t: cafe("Joes") }],
    ["has a namesake in another language", { x: cafe("Joe"), t: cafe("Джо", { "name:en": "Joe" }) }],
    ["is one of two fountains", { x: { amenity: "fountain" }, t: { amenity: "fountain" } }],
    ["is a shop without a name", { x: { shop: "clothes" } }],
    ["has closed down", { x: { shop: "vacant", name: "Gone" } }],
    ["is a plaque", { x: { historic: "memorial", memorial: "plaque" } }],
  ])("nothing is named that %s", async (_, nodes) => {
    const { landmark, instruction } = await (await corner(nodes)).turn();
    expect(instruction).toMatch(/^Turn left onto Side Street/);
    expect(landmark).toBeUndefined();
  });

  test("a building hides what stands behind it", async () => {
    const nodes = { p: cafe("Fazer") };
    expect((await (await corner(nodes)).turn()).landmark?.name).toBe("Fazer");
    const walled = await corner(nodes, { "12651": { building: "yes" }, "23762": { building: "yes" } });
    expect((await walled.turn()).landmark).toBeUndefined();
  });

  test("a café shows through the front of its own building, but a clock in there does not", async () => {
    const house = { "12651": { building: "yes" } };
    expect((await (await corner({ w: cafe("Fazer") }, house)).turn()).landmark?.name).toBe("Fazer");
    expect((await (await corner({ w: { amenity: "clock" } }, house)).turn()).landmark).toBeUndefined();
  });

  test("a place mapped both as a point and as its building is one landmark", async () => {
    const { turn } = await corner({ w: cafe("Fazer") }, { "12651": { building: "yes", name: "Fazer" } });
    expect((await turn()).landmark).toMatchObject({ name: "Fazer", category: "cafe" });
  });

  test("a park is no landmark inside it", async () => {
    const { turn } = await corner({}, { "14of1": { leisure: "park", name: "Green" } });
    expect((await turn()).landmark).toBeUndefined();
  });

  test("a well-known church beats a plain shop that stands as near", async () => {
    const church = { amenity: "place_of_worship", religion: "christian", name: "St Anne", wikidata: "Q1" };
    const { turn } = await corner({
      x: { shop: "shoes", name: "Soles" },
      r: church,
      t: { shop: "shoes", name: "Heels" },
    });
    for (const familiarity of [0, 1]) expect((await turn({ familiarity })).landmark?.name).toBe("St Anne");
  });

  test("names and nouns come in the walker's language, and a resident needs no noun", async () => {
    const { turn } = await corner({ x: cafe("Kulma", { "name:de": "Ecke" }) });
    expect((await turn({ lang: "de" })).instruction).toContain("dem Café Ecke");
    expect((await turn({ lang: "es" })).instruction).toContain("del café Kulma");
    expect((await turn({ familiarity: 0.5 })).instruction).toContain("after Kulma (");
    expect((await (await corner({ x: { amenity: "fountain" } })).turn({ lang: "es" })).instruction).toContain(
      "de la fuente",
    );
  });
});

describe("the operator's files", () => {
  const twins = { x: { amenity: "library", name: "Left" }, r: { amenity: "library", name: "Right" } };
  const file = (text) => {
    const path = join(folder(), "table.csv");
    writeFileSync(path, text);
    return path;
  };

  test.each([
    ["x", "Left"],
    ["r", "Right"],
  ])("measured values that favour %s decide", async (letter, name) => {
    const rows = ["x", "r"].map((it) => `node/${it.charCodeAt(0)}${(it === letter ? ",9" : ",1").repeat(4)}`);
    const landmarkMeasures = file(`osm,brightness,visibility,uniqueness,entrance\n${rows.join("\n")}`);
    expect((await (await corner(twins, {}, { landmarkMeasures })).turn()).landmark?.name).toBe(name);
  });

  test("a role table replaces the roles, and the role changes the landmark", async () => {
    const landmarkRoles = file(
      "role,category,relevance\nreader,library,1\nreader,cinema,0\nviewer,cinema,1\nviewer,library,0",
    );
    const { turn } = await corner(
      { ...twins, r: { amenity: "cinema", name: "Right" } },
      {},
      { landmarkRoles, landmarkModel: join(import.meta.dirname, "version-1.model") },
    );
    expect((await turn({ role: "reader", familiarity: 1 })).landmark?.name).toBe("Left");
    expect((await turn({ role: "viewer", familiarity: 1 })).landmark?.name).toBe("Right");
    await expect(turn({ role: "student" })).rejects.toMatchObject({ status: 400 });
  });

  test("0.5 is the first familiarity that takes the familiar model", async () => {
    const landmarkMeasures = file(`osm,brightness,relevance\nn${"x".charCodeAt(0)},9,1\nn${"r".charCodeAt(0)},1,9`);
    const { turn } = await corner(
      twins,
      {},
      { landmarkMeasures, landmarkModel: join(import.meta.dirname, "version-1.model") },
    );
    expect((await turn({ familiarity: 0.49 })).landmark?.name).toBe("Left");
    expect((await turn({ familiarity: 0.5 })).landmark?.name).toBe("Right");
  });

  test.each([
    [{ landmarkMeasures: "osm,size\nnode/1,3" }, /no row names a landmark of this map/],
    [{ landmarkMeasures: "osm,height\nnode/120,3" }, /no value in a column named/],
    [{ landmarkRoles: "role,category,relevance\nvet,zoo,1" }, /"zoo" is not a landmark category/],
    [{ landmarkModel: "role,category" }, /not a model from rambla train-landmarks/],
  ])("%j is refused with its cause", async (contents, message) => {
    const options = Object.fromEntries(Object.entries(contents).map(([key, text]) => [key, file(text)]));
    await expect(corner(twins, {}, options)).rejects.toMatchObject({
      code: "BadInput",
      message: expect.stringMatching(message),
    });
  });
});

test("a long straight is confirmed by what is passed, and not by what lies beyond the walk's end", async () => {
  const sketch = `
              p           q
    a  s              t       b`;
  const nodes = { p: cafe("Middle"), q: { amenity: "pub", name: "Beyond", wikidata: "Q1" } };
  const { xml, at } = drawMap(sketch, { cellM: 18, nodes, ways: { ab: street("Long Street") } });
  const { route } = await serveMap(xml);
  const first = async (from, to) => (await route({ from, to, detour: 0, steps: true })).steps![0].instruction;
  expect(await first(at.s, at.t)).toContain("the Middle café on your left");
  expect(await first(at.t, at.s)).toContain("the Middle café on your right");
});

test("a building that runs on past the turn is neither before nor after it", async () => {
  const sketch = `
                d

    a           b       c

      1             2
      3             4`;
  const ways = { abc: street("Main Street"), bd: street("Side Street"), "12431": { building: "yes", name: "Arcade" } };
  const { xml, at } = drawMap(sketch, { cellM: 6, ways });
  const { steps } = await (await serveMap(xml)).route({ from: at.a, to: at.d, steps: true });
  expect(steps![1].instruction).toContain("at Arcade (on your right)");
});

test("indoors, a landmark is on the walker's floor and not behind a wall", async () => {
  const sketch = `
              d
        1  2
         h
        3  4
           p
    a         b     c
           q`;
  const corridor = { highway: "corridor", indoor: "yes", level: "1" };
  const ways = { abc: corridor, bd: corridor, "12431": { indoor: "room", level: "1" } };
  const hidden = { h: { amenity: "atm", level: "1" }, q: cafe("Downstairs", { level: "0" }) };
  const landmarkWith = async (nodes) => {
    const { xml, at } = drawMap(sketch, { cellM: 2, nodes, ways });
    const { steps } = await (await serveMap(xml)).route({
      from: at.a,
      to: at.d,
      from_level: 1,
      to_level: 1,
      steps: true,
    });
    return steps!.flatMap((step) => step.landmark?.name ?? []);
  };
  expect(await landmarkWith({ ...hidden, p: { amenity: "toilets", level: "1" } })).toEqual(["toilets"]);
  expect(await landmarkWith(hidden)).toEqual([]);
});
