import OpeningHours from "opening_hours";
import { describe, expect, test } from "vitest";
import { compileHours } from "../../build/streets/hours.ts";
import { fromWallS, tabulateClock } from "../../tiles/clock.ts";
import { seededRandom } from "../../tiles/random.ts";
import { openForS } from "../../tiles/schedule.ts";
import { FOOTWAY, serveShortcut } from "./shortcut.ts";

const BERLIN = { clock: tabulateClock("Europe/Berlin"), lon: 13.4, lat: 52.5 };

/** In hours. A time ending in Z is UTC; any other is on Berlin's clock. */
function openFor(text: string, time: string, place = BERLIN) {
  const timeS = time.endsWith("Z") ? Date.parse(time) / 1000 : fromWallS(place.clock, Date.parse(`${time}Z`) / 1000);
  return openForS(compileHours(text), { ...place, timeS }) / 3600;
}

describe("a schedule", () => {
  // 15 May 2026 is a Friday. In 2026 the clocks change on 29 March and 25 October.
  test.each([
    ["24/7", "2026-05-15T12:00", 24],
    ["Mo-Fr 08:00-18:00", "2026-05-15T08:00", 10],
    ["Mo-Fr 08:00-18:00", "2026-05-15T18:00", 0],
    ["Mon-Fri 9am-5pm", "2026-05-15T12:00", 5],
    ["Fr 20:00-03:00; Sa 10:00-12:00", "2026-05-16T01:00", 2],
    ["Fr 20:00-24:00; Sa 00:00-02:00", "2026-05-15T23:00", 3],
    ["08:00-20:00; 12:00-13:00 off", "2026-05-15T09:00", 3],
    ["Mo-Su 08:00-20:00; PH off", "2026-05-15T09:00", 11],
    ["Jan off", "2026-05-15T09:00", 24],
    ["Fr 18:00+", "2026-05-15T19:00", 3],
    ["Nov-Feb 08:00-16:00; Mar-Oct 08:00-21:00", "2096-02-29T12:00", 4],
    ["Mar Su[-1]-Oct Su[-1] 08:00-20:00", "2031-03-29T12:00", 0],
    ["Mar Su[-1]-Oct Su[-1] 08:00-20:00", "2031-03-30T12:00", 8],
    ["20:00-06:00", "2026-03-28T22:00", 7],
    ["20:00-06:00", "2026-10-24T22:00", 9],
    ["20:00-02:45", "2026-10-25T01:15Z", 0.5],
    ["16:30-sunset", "2026-12-21T17:00", 0],
  ])("%s at %s stays open for %d h", (text, time, hours) => {
    expect(openFor(text, time)).toBe(hours);
  });

  test("follows the sun, which in Berlin sets at 21:33 in midsummer and rises at 08:15 in midwinter", () => {
    expect(openFor("sunrise-sunset", "2026-06-21T20:33")).toBeCloseTo(1, 1);
    expect(openFor("08:00-(sunset-00:30)", "2026-06-21T20:33")).toBeCloseTo(0.5, 1);
    expect(openFor("sunset-sunrise", "2026-12-21T06:15")).toBeCloseTo(2, 1);
    expect(openFor("sunrise-01:00", "2026-12-21T23:00")).toBe(2);
  });

  test("knows the midnight sun and the polar night", () => {
    const tromso = { ...BERLIN, lon: 19, lat: 69.7 };
    expect(openFor("sunrise-sunset", "2026-06-21T23:00", tromso)).toBe(24);
    expect(openFor("sunrise-sunset", "2026-12-21T12:00", tromso)).toBe(0);
  });

  test.each(["when it rains", '"by appointment"', "week 01-10 08:00-12:00", ""])("is not made of %j", (text) => {
    expect(compileHours(text)).toBeUndefined();
  });

  test("agrees with the opening_hours package on seeded rules and times", () => {
    const random = seededRandom(1);
    const pick = (...choices) => choices[Math.floor(random() * choices.length)];
    const dates = () =>
      pick("", "", "Apr-Sep ", "Nov 15-Feb 10: ", "Dec 24-26 ", "Jan,Jul ", "2031 Mar 01-2032 Jun 30 ");
    const days = () => pick("Mo-Fr ", "Sa,Su ", "Fr-Mo ", "We ", "Su[1] ", "Th[2,-1] ");
    const rule = () => dates() + days() + pick("08:00-18:00", "06:00-12:00,14:00-22:30", "off", "12:00-15:00 off");
    for (let i = 0; i < 150; i++) {
      const text = `Mo-Sa 09:00-17:00; ${rule()}${pick("; ", "; ", ", ")}${rule()}`.replace(/off,/, "off;");
      expect(compileHours(text), text).toBeDefined();
      const reference = new OpeningHours(text);
      for (let j = 0; j < 40; j++) {
        const parts = [2030, 0, Math.floor(random() * 1200), 5 + Math.floor(random() * 19), 15] as const;
        const time = new Date(Date.UTC(...parts)).toISOString().slice(0, 16);
        expect(openFor(text, time) > 0, `${text} at ${time}`).toBe(reference.getState(new Date(...parts)));
      }
    }
  });
});

describe("a short cut is open at noon and closed at night", () => {
  const opening_hours = "07:00-20:00";
  test.each([
    ["by its own hours", { ways: { bcxde: { ...FOOTWAY, opening_hours } } }],
    ["by its park's", { ways: { PQRSP: { leisure: "park", opening_hours } } }],
    [
      "by those of a park in parts",
      {
        ways: { PQR: {}, PSR: {} },
        relations: [
          { members: { PQR: "outer", PSR: "outer" }, tags: { type: "multipolygon", leisure: "park", opening_hours } },
        ],
      },
    ],
    ["by a ban", { ways: { bcxde: { ...FOOTWAY, "access:conditional": "no @ (sunset-sunrise)" } } }],
    [
      "by a permission",
      { ways: { bcxde: { ...FOOTWAY, foot: "no", "foot:conditional": "yes @ (Mo-Fr 8-18; Sa 9-12)" } } },
    ],
    ["by a lock", { nodes: { x: { barrier: "gate", "locked:conditional": "yes @ 22:00-06:00" } } }],
    [
      "by a private gate's public hours",
      {
        nodes: {
          x: { barrier: "gate", access: "private", "access:conditional": "delivery @ 05:00-07:00; yes @ 07:00-20:00" },
        },
      },
    ],
  ])("%s", async (_, drawing) => {
    const { isOpen } = await serveShortcut(drawing);
    expect([await isOpen({ time: "2026-05-13T12:00" }), await isOpen({ time: "2026-05-13T23:00" })]).toEqual([
      true,
      false,
    ]);
  });
});

test("a path needs both its own hours and its park's", async () => {
  const { isOpen } = await serveShortcut({
    ways: {
      bcxde: { ...FOOTWAY, opening_hours: "10:00-22:00" },
      PQRSP: { leisure: "park", opening_hours: "07:00-20:00" },
    },
  });
  const times = ["08:00", "12:00", "21:00"].map((time) => isOpen({ time: `2026-05-13T${time}` }));
  expect(await Promise.all(times)).toEqual([false, true, false]);
});

test.each([
  [
    "a street through a park",
    { ways: { bcxde: { highway: "tertiary" }, PQRSP: { leisure: "park", opening_hours: "07:00-20:00" } } },
  ],
  ["a path along its fence", { ways: { cxdRSc: { leisure: "park", opening_hours: "07:00-20:00" } } }],
  [
    "a way whose foot tag outranks a ban",
    { ways: { bcxde: { ...FOOTWAY, foot: "yes", "access:conditional": "no @ 22:00-06:00" } } },
  ],
  ["a way through a shop's node", { nodes: { x: { shop: "kiosk", opening_hours: "07:00-20:00" } } }],
])("%s stays open at night", async (_, drawing) => {
  expect(await (await serveShortcut(drawing)).isOpen({ time: "2026-05-13T23:00" })).toBe(true);
});

test("hours that cannot be read are counted, and ignored", async () => {
  const { isOpen, built } = await serveShortcut({
    ways: { bcxde: { ...FOOTWAY, "foot:conditional": "no @ wet" } },
    nodes: { x: { barrier: "gate", opening_hours: "ask the porter" } },
  });
  expect(built.counts["unreadable hours on ways, gates and parks"]).toBe(2);
  expect(await isOpen()).toBe(true);
});
