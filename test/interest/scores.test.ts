import { expect, test } from "vitest";
import { serveMap } from "../support/service.ts";
import { at, estimate, filesOf, isoTime, range, streetTaken, town, visits } from "./town.ts";

const MONDAY_NOON = "2026-05-11T12:00";
const SUNDAY_NOON = "2026-05-17T12:00";
const row = (name, [lon, lat], score, context = {}) => ({
  name,
  lon,
  lat,
  score,
  weekday: "",
  weather: "",
  ...context,
});

test("the user's scores replace the map's places, and the most specific one holds", async () => {
  const venues = [row("Mural", at.N, 2), row("Mural", at.N, 0, { weekday: "Sat-Sun" }), row("Fair", at.S, 0.5)];
  const { xml } = town({ T: { amenity: "bar", name: "Tap" } });
  const { visitsAt, names } = await estimate({ venues }, xml);
  expect(names).toEqual(["Fair", "Mural"]);
  expect(visitsAt("Mural", MONDAY_NOON)).toBeCloseTo(2, 2);
  expect(visitsAt("Mural", SUNDAY_NOON)).toBe(0);
  const service = await serveMap(xml, filesOf({ venues }));
  expect([await streetTaken(service, MONDAY_NOON), await streetTaken(service, SUNDAY_NOON)]).toEqual([
    "North",
    "South",
  ]);
});

test("scores by weather are averaged by how common each weather is", async () => {
  const venues = [row("Arcade", at.N, 1), row("Arcade", at.N, 9, { weather: "rain" })];
  const weather = range(40).map((hour) => ({ time: isoTime(0, hour), conditions: hour < 10 ? "Rain" : "Clear" }));
  const { visitsAt } = await estimate({ venues, weather });
  expect(visitsAt("Arcade", MONDAY_NOON, "rain")).toBeCloseTo(9, 1);
  expect(visitsAt("Arcade", MONDAY_NOON, "snow")).toBeCloseTo(1, 2);
  expect(visitsAt("Arcade", MONDAY_NOON)).toBeCloseTo(3, 1);
});

test("weights scale a kind, remove a category, admit an errand and report a misspelling", async () => {
  const { xml } = town({
    N: { amenity: "pub", name: "Anchor" },
    O: { shop: "books", name: "Folio" },
    S: { amenity: "bank", name: "Mint" },
  });
  const weights = Object.entries({ Bar: 3, "shop=books": 0, bank: 1, musuem: 2 }).map(([category, weight]) => ({
    category,
    weight,
  }));
  const [plain, weighted] = [await estimate({}, xml), await estimate({ weights }, xml)];
  expect(weighted.names).toEqual(["Anchor", "Mint"]);
  expect(weighted.visitsAt("Anchor", MONDAY_NOON) / plain.visitsAt("Anchor", MONDAY_NOON)).toBeCloseTo(3, 0);
  expect(weighted.messages).toEqual([expect.stringContaining('"musuem" matches no venue')]);
});

test("weights apply to check-ins too, and * stands for the rest", async () => {
  const checkins = [...visits("Iron", at.N, { category: "Gym" }), ...visits("Tap", at.S, {})];
  const weights = [
    { category: "gym", weight: 1 },
    { category: "*", weight: 0 },
  ];
  expect((await estimate({ checkins, weights })).names).toEqual(["Iron"]);
});
