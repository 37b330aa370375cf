import { describe, expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";
import { FOOTWAY, STREET, serveShortcut, tagsOf } from "./shortcut.ts";

describe("a way", () => {
  test.each([
    ["highway=trunk", true],
    ["highway=trunk motorroad=yes", false],
    ["highway=motorway access=yes", false],
    ["highway=motorway sidewalk=right", true],
    ["highway=cycleway", false],
    ["highway=cycleway foot=designated", true],
    ["highway=cycleway segregated=no", true],
    ["highway=primary foot=use_sidepath", true],
    ["highway=service access=destination", true],
    ["highway=service access=private", false],
    ["highway=service access=customers", false],
    ["highway=track access=agricultural;forestry", false],
    ["highway=track access=no foot=permissive", true],
    ["highway=construction foot=yes", false],
    ["highway=footway construction=yes", false],
    ["highway=constructor", false],
    ["highway=path sac_scale=mountain_hiking", true],
    ["highway=path sac_scale=alpine_hiking foot=yes", false],
    ["man_made=pier", true],
    ["railway=platform", true],
    ["railway=rail", false],
  ])("with %s is a through route: %s", async (tags, isOpen) => {
    expect(await (await serveShortcut({ ways: { bcxde: tagsOf(tags) } })).isOpen()).toBe(isOpen);
  });

  test.each([
    ["highway=steps conveying=forward", true, false],
    ["highway=steps conveying=backward", false, true],
    ["highway=steps conveying=reversible", true, true],
    ["highway=footway oneway=yes", true, false],
    ["highway=footway oneway=yes bicycle=yes", true, true],
    ["highway=path oneway:foot=-1", false, true],
    ["highway=footway foot:backward=no", true, false],
  ])("with %s is walked forwards: %s, backwards: %s", async (tags, forwards, backwards) => {
    const { walk } = await serveShortcut({ ways: { bcxde: tagsOf(tags) } });
    expect([(await walk("a", "f")).distance < 170, (await walk("f", "a")).distance < 170]).toEqual([
      forwards,
      backwards,
    ]);
  });
});

describe("a node", () => {
  test.each([
    ["barrier=gate", true],
    ["barrier=gate access=private", false],
    ["barrier=gate locked=yes", false],
    ["barrier=gate locked=yes foot=yes", true],
    ["barrier=fence", false],
    ["barrier=wall foot=yes", true],
    ["foot=no", false],
    ["amenity=parking access=private", true],
  ])("with %s can be passed: %s", async (tags, isOpen) => {
    expect(await (await serveShortcut({ nodes: { x: tagsOf(tags) } })).isOpen()).toBe(isOpen);
  });

  test.each(["access=no", "access=private", "opening_hours=off"])("with %s is reached from both sides", async (tag) => {
    const { walk } = await serveShortcut({ nodes: { x: tagsOf(`barrier=gate ${tag}`) } });
    expect((await walk("a", "c")).distance).toBeCloseTo(50, 0);
    expect((await walk("f", "d")).distance).toBeCloseTo(50, 0);
    expect((await walk("c", "d")).distance).toBeCloseTo(220, 0);
  });

  test("that closes a path where it leaves a street does not close the street", async () => {
    const { walk } = await serveShortcut({ nodes: { b: tagsOf("barrier=gate access=no") } });
    expect((await walk("a", "f")).distance).toBeCloseTo(200, 0);
  });
});

describe("avoid=steps", () => {
  test.each([
    [{ ways: { bcxde: tagsOf("highway=steps conveying=yes") } }, false],
    [{ ways: { bcxde: tagsOf("highway=steps ramp:wheelchair=yes") } }, true],
    [{ nodes: { x: tagsOf("barrier=kerb kerb=raised") } }, false],
    [{ nodes: { x: tagsOf("barrier=kerb kerb=lowered") } }, true],
    [{ nodes: { x: tagsOf("barrier=stile") } }, false],
  ])("passes %j: %s", async (drawing, isOpen) => {
    const service = await serveShortcut(drawing);
    expect([await service.isOpen(), await service.isOpen({ avoid: "steps" })]).toEqual([true, isOpen]);
  });
});

describe("private ground", () => {
  test("may be walked to and from", async () => {
    const { walk } = await serveShortcut({ ways: { bcxde: tagsOf("highway=service access=private") } });
    expect((await walk("a", "d")).distance).toBeCloseTo(90, 0);
    expect((await walk("c", "f")).distance).toBeCloseTo(90, 0);
  });

  test("takes in the untagged paths between private gates", async () => {
    const gate = tagsOf("barrier=gate access=private");
    const { walk, isOpen } = await serveShortcut({ nodes: { c: gate, d: gate } });
    expect(await isOpen()).toBe(false);
    expect((await walk("a", "x")).distance).toBeCloseTo(70, 0);
  });

  test("does not open the neighbour's, which it meets on the street", async () => {
    const drive = tagsOf("highway=service access=private");
    const { xml, at } = drawMap(
      `
          c-----d
          |     |
      a---b.....e---f`,
      { ways: { ab: drive, be: drive, bcdef: FOOTWAY } },
    );
    expect((await (await serveMap(xml)).route({ from: at.a, to: at.f, detour: 0 })).distance).toBeCloseTo(180, 0);
  });
});

describe("a ferry", () => {
  const sketch = `
    a-b~~~~~~~m~~~~~~~c-d
                         
    e-f~~~~~~~~~~~~~~~g-h`;

  test.each([
    ["00:25", 1500],
    ["25", 1500],
    ["PT1H5M", 3900],
  ])("with duration=%s takes %d s", async (duration, seconds) => {
    const { xml, at } = drawMap(sketch, {
      ways: { ab: STREET, cd: STREET, bmc: { route: "ferry", duration } },
      cellM: 50,
    });
    const { route } = await serveMap(xml);
    expect((await route({ from: at.a, to: at.d })).duration).toBeCloseTo(seconds + 144, -1);
    await expect(route({ from: at.a, to: at.d, avoid: "ferries" })).rejects.toMatchObject({ code: "NoRoute" });
  });

  test("is not changed at sea", async () => {
    const ferry = { route: "ferry" };
    const ways = { ab: STREET, cd: STREET, ef: STREET, gh: STREET, bmc: ferry, fmg: ferry };
    const { xml, at } = drawMap(sketch, { ways, cellM: 100 });
    await expect((await serveMap(xml)).route({ from: at.a, to: at.h })).rejects.toMatchObject({ code: "NoRoute" });
  });
});
