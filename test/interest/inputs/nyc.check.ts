import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { readCheckins } from "../../../build/interest/inputs/checkins.ts";
import { readWeather } from "../../../build/interest/inputs/weather.ts";
import { WEATHERS } from "../../../tiles/context.ts";
import { sharedPath } from "../../support/shared.ts";
import { NEW_YORK } from "./files.ts";

// The second file repeats six rows.
const CHECKINS = { "checkins.csv.gz": 113_344, "checkins-other-columns.csv": 10_456 };
const WEATHER = ["weather.csv", "weather-measurements.csv"];

it("knows every table in the folder", () => {
  const tables = readdirSync(sharedPath("nyc")).filter((name) => name.includes(".csv"));
  expect(tables.sort()).toEqual([...Object.keys(CHECKINS), ...WEATHER].sort());
});

it.each(Object.entries(CHECKINS))("reads %s", (name, count) => {
  const { timeS, venues, userCount, badRows } = readCheckins(sharedPath("nyc", name), NEW_YORK);
  console.log(`${name}: ${timeS.length} check-ins, ${venues.length} venues, ${userCount} users, ${badRows} bad rows`);
  expect([timeS.length, badRows]).toEqual([count, 0]);
  expect(userCount).toBeGreaterThan(900);
  expect(venues.some(({ category }) => category === "Home (private)")).toBe(true);
  expect(new Date(timeS[0] * 1000).toISOString()).toMatch(/^2012-04/);
});

it("reads both weather files, and they agree on when it rained or snowed", () => {
  const [named, measured] = WEATHER.map((name) => readWeather(sharedPath("nyc", name), NEW_YORK));
  expect([named.badRows, measured.badRows]).toEqual([0, 0]);
  const isWet = (index: number) => WEATHERS[index] === "rain" || WEATHERS[index] === "snow";
  const overlap = [...named.classes.subarray(measured.firstHour - named.firstHour)];
  const wetByMeasure = overlap.filter((_, hour) => isWet(measured.classes[hour]));
  const agreement = wetByMeasure.filter(isWet).length / wetByMeasure.length;
  console.log(
    `${wetByMeasure.length} hours are wet by measurement, and ${Math.round(100 * agreement)}% of them by name`,
  );
  expect(agreement).toBeGreaterThan(0.75);
});
