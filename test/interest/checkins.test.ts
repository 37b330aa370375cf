import { describe, expect, test } from "vitest";
import { WEATHERS } from "../../tiles/context.ts";
import { serveMap } from "../support/service.ts";
import { at, estimate, filesOf, isoTime, range, streetTaken, town, visits } from "./town.ts";

const NOON = "2024-01-10T12:30";
const NIGHT = "2024-01-10T22:30";
const lunchAndNight = (north, south, days = range(28)) => [
  ...visits("Lunch", at.N, { category: north, hours: [12, 13], days }),
  ...visits("Late", at.S, { category: south, hours: [21, 22, 23], days }),
];
const checkins = lunchAndNight("Café", "Bar");

test("estimates visits an hour", async () => {
  const { visitsAt } = await estimate({ checkins });
  for (const rate of [visitsAt("Lunch", NOON), visitsAt("Late", NIGHT)]) expect(Math.abs(rate - 1)).toBeLessThan(0.25);
  for (const rate of [visitsAt("Lunch", NIGHT), visitsAt("Late", NOON)]) expect(rate).toBeLessThan(0.15);
});

test.each([
  ["categories", checkins],
  ["one category for both", lunchAndNight("Bar", "Bar")],
  ["categories in another language", lunchAndNight("Kahvila", "Baari")],
  ["no user or category", checkins.map(({ user, category, ...rest }) => rest)],
])("the walk follows the hour, given %s", async (_, rows) => {
  const service = await serveMap(town().xml, { ...filesOf({ checkins: rows }), timeZone: "UTC" });
  expect([await streetTaken(service, NOON), await streetTaken(service, NIGHT)]).toEqual(["North", "South"]);
});

test("a month with little or no data is like the others", async () => {
  const { visitsAt } = await estimate({ checkins: lunchAndNight("Café", "Bar", [...range(28), ...range(7, 154)]) });
  for (const time of ["2024-06-12T12:30", "2024-10-09T12:30"]) {
    expect(visitsAt("Lunch", time) / visitsAt("Lunch", NOON)).toBeCloseTo(1, 1);
  }
});

test("a hole in the data is not a quiet hour", async () => {
  const rows = lunchAndNight("Café", "Bar", range(140));
  const { visitsAt } = await estimate({ checkins: rows.filter(({ time }) => new Date(time).getUTCDay() !== 3) });
  expect(visitsAt("Lunch", NOON) / visitsAt("Lunch", "2024-01-09T12:30")).toBeCloseTo(1, 0);
});

test("learns from rare weather, and averages where the weather is omitted or was never seen", async () => {
  const days = range(200);
  const isWet = (day) => day % 5 === 0;
  const weather = days.flatMap((day) =>
    range(24).map((hour) => ({ time: isoTime(day, hour), conditions: isWet(day) ? "Rain" : "Clear" })),
  );
  const hours = range(6, 12);
  const rows = [
    ...visits("Green", at.N, { category: "Park", hours, days: days.filter((day) => !isWet(day)) }),
    ...visits("Arcade", at.S, { category: "Mall", hours, days }),
  ];
  const { visitsAt, model } = await estimate({ checkins: rows, weather });
  expect(visitsAt("Green", NOON, "rain") / visitsAt("Green", NOON, "clear")).toBeLessThan(0.4);
  expect(visitsAt("Arcade", NOON, "rain") / visitsAt("Arcade", NOON, "clear")).toBeCloseTo(1, 0);
  expect(model.weatherShares[WEATHERS.indexOf("rain")]).toBeCloseTo(0.2, 2);
  const average = 0.2 * visitsAt("Green", NOON, "rain") + 0.8 * visitsAt("Green", NOON, "clear");
  for (const asked of [undefined, "snow", "unknown"])
    expect(visitsAt("Green", NOON, asked) / average).toBeCloseTo(1, 1);
});

test("errands, another city's check-ins and the order of rows change nothing", async () => {
  const others = [
    ...visits("Work", at.T, { category: "Office", hours: [9, 10] }),
    ...visits("Abroad", [139.7, 35.7], { hours: [3, 4, 5] }),
  ];
  const plain = await estimate({ checkins });
  const noisy = await estimate({ checkins: [...checkins, ...others].reverse() });
  expect([noisy.venues, noisy.model]).toEqual([plain.venues, plain.model]);
});

test("three check-ins make a venue, with the rhythm of its kind elsewhere", async () => {
  const { visitsAt } = await estimate({ checkins: visits("Tiny", at.N, { days: [2], hours: [9, 10, 11] }) });
  expect(visitsAt("Tiny", NIGHT)).toBeGreaterThan(3 * visitsAt("Tiny", "2024-01-10T10:00"));
});

test("falls back on the map, and says so, when no venue may be published", async () => {
  const { xml } = town({ S: { amenity: "pub", name: "Anchor" } });
  const { names, messages } = await estimate({ checkins: visits("Den", at.N, { people: 2 }) }, xml);
  expect(names).toEqual(["Anchor"]);
  expect(messages.join()).toMatch(/no check-in venue/);
});

test("a check-in venue takes over the map place that it is", async () => {
  const { xml } = town({
    S: { amenity: "pub", name: "Anchor", opening_hours: "18:00-24:00" },
    O: { shop: "books", name: "Folio" },
  });
  const { venues, visitsAt } = await estimate({ checkins: checkins.map(({ name, ...rest }) => rest) }, xml);
  expect(venues.map(({ name }) => name)).toEqual(["Anchor", undefined, "Folio"]);
  expect(venues[0].schedule).toBeDefined();
  expect(Math.abs(visitsAt("Anchor", NIGHT) - 1)).toBeLessThan(0.25);
  // The shop moves to the unit of these check-ins, which are far denser than those behind the shipped figures.
  expect(visitsAt("Folio", NOON)).toBeGreaterThan(10 * (await estimate({}, xml)).visitsAt("Folio", NOON));
  expect(visitsAt("Folio", NOON)).toBeLessThan(0.5);
});

describe("a venue without a name", () => {
  const pub = (name) => ({ amenity: "pub", name, opening_hours: "18:00-24:00" });
  const unnamed = (id, point) => visits(id, point, { name: "", hours: [22] });
  /** The name of each venue from the check-ins, and whether it has hours. */
  const learnedVenues = async (rows, xml) => {
    const { venues } = await estimate({ checkins: rows }, xml);
    return venues.filter(({ traits }) => traits[2] > 0).map(({ name, schedule }) => [name, schedule !== undefined]);
  };
  const twoPubs = town({ v: pub("Anchor"), x: pub("Crown") }).xml;

  test("borrows nothing where two places could be it", async () => {
    expect(await learnedVenues(unnamed("a", at.v), twoPubs)).toEqual([[undefined, false]]);
  });

  test("borrows nothing where another venue could be the place", async () => {
    const rows = [...unnamed("a", at.v), ...unnamed("b", at.x)];
    const found = await learnedVenues(rows, town({ v: pub("Anchor") }).xml);
    expect(found).toEqual([
      [undefined, false],
      [undefined, false],
    ]);
  });

  test("takes the place that a named neighbour leaves", async () => {
    const rows = [...unnamed("a", at.v), ...visits("The Crown", at.x, { hours: [22] })];
    expect(await learnedVenues(rows, twoPubs)).toEqual([
      ["Anchor", true],
      ["The Crown", true],
    ]);
  });
});

test("a map's only place does not outdraw the venues that people check in at", async () => {
  const crowd = range(40).flatMap((index) => visits(`Cafe ${index}`, at.N, { category: "Café" }));
  const { visitsAt } = await estimate({ checkins: crowd }, town({ S: { place: "square", name: "Forecourt" } }).xml);
  expect(visitsAt("Forecourt", NOON)).toBeLessThan(visitsAt("Cafe 0", NOON));
});
