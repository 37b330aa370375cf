import { expect, test } from "vitest";
import { gridTown } from "../support/grid-town.ts";
import { serveBuilt, urlOf } from "../support/service.ts";

const { built, at } = await gridTown();
const { route, json, app, source } = serveBuilt([built]);
const walk = { from: at(1, 1), to: at(10, 9) };
const withQuery = async (query: string) =>
  (await app.fetch(new Request(`${urlOf("/v1/route", walk)}&${query}`), { source })).json();
const naming = (name: string) => ({ code: "BadRequest", message: expect.stringContaining(`"${name}"`) });

test.each(
  Object.entries({
    from: [undefined, "9.1", "9.1,48.5,3", "9.1,", "181,0", "0,91", "a,b", "0x9,48", "NaN,NaN"],
    via: ["1", Array(11).fill(at(2, 2))],
    time: [
      "soon",
      "1700000000",
      "2026-02-29T10:00",
      "2026-04-31",
      "2026-13-01",
      "2026-05-13T24:30",
      "2026-05-13T10:60",
    ],
    weather: ["drizzle", "constructor"],
    familiarity: [-0.1, 1.1, " "],
    detour: [-1, 2001, "1e999", "far"],
    gamma: [-1, "Infinity"],
    avoid: ["tolls", "steps,,"],
    from_level: ["ground", 1000],
    steps: ["maybe"],
    lang: ["tlh"],
    role: ["astronaut"],
    alternatives: [3, 0.5],
    format: ["kml"],
    aviod: ["steps"],
  }).flatMap(([name, values]) => values.map((value) => [name, value] as const)),
)("%s=%s is a 400 that names it", async (name, value) => {
  await expect(route({ ...walk, [name]: value })).rejects.toMatchObject({ status: 400, ...naming(name) });
});

test.each([
  ["/v1/loop", { from: at(5, 5) }, "distance"],
  ["/v1/loop", { from: at(5, 5), distance: 10_001 }, "distance"],
  ["/v1/isochrone", { from: at(5, 5), minutes: 61 }, "minutes"],
  ["/v1/matrix", { points: Array(26).fill(at(5, 5)) }, "points"],
  ["/v1/matrix", { points: [at(5, 5)], sources: 1 }, "sources"],
  ["/v1/nearest", {}, "point"],
])("%s refuses %j before it reads anything", async (path, parameters, name) => {
  const response = await serveBuilt([built]).get(path, parameters);
  expect(await response.json()).toEqual(naming(name));
  expect(response.headers.get("Server-Timing")).toContain("reads=0");
});

test("detour with gamma, a repeat and an inherited name are refused", async () => {
  expect(await withQuery("detour=0&gamma=1")).toEqual(naming("gamma"));
  expect(await withQuery("detour=0&detour=1")).toEqual(naming("detour"));
  expect(await withQuery("constructor=1")).toEqual(naming("constructor"));
});

test("lists repeat or join, and empty or foreign parameters change nothing", async () => {
  const [a, b] = [at(2, 8), at(6, 6)];
  const expected = await json("/v1/route", { ...walk, via: [a, b], time: "2026-05-13" });
  expect(expected.features[0].properties.snapped).toHaveLength(4);
  expect(await withQuery(`via=${a}&via=${b}&time=2026-05-13&detour=&avoid=&minutes=5&_=1`)).toEqual(expected);
});

test.each([
  ["2026-05-13T19:30", "2026-05-13T19:30:00+02:00"],
  ["2026-05-13 19:30:15.999", "2026-05-13T19:30:15+02:00"],
  ["2026-05-13T17:30Z", "2026-05-13T19:30:00+02:00"],
  ["20260513T173000Z", "2026-05-13T19:30:00+02:00"],
  ["2026-05-13T19", "2026-05-13T19:00:00+02:00"],
  ["2026-05-13T23:00+05:30", "2026-05-13T19:30:00+02:00"],
  ["2026-05-13T23:00 0530", "2026-05-13T19:30:00+02:00"],
  ["2025-12-31T19:00-04", "2026-01-01T00:00:00+01:00"],
  ["2024-02-29", "2024-02-29T00:00:00+01:00"],
  ["2026-03-29T02:30", "2026-03-29T03:30:00+02:00"],
  ["2026-10-25T02:30", "2026-10-25T02:30:00+02:00"],
  ["2080-07-01T12:00", "2080-07-01T12:00:00+02:00"],
  ["1965-01-01T12:34:56", "1965-01-01T12:34:56+01:00"],
])("time=%s is %s in Germany", async (time, resolved) => {
  expect((await route({ ...walk, time })).context.time).toBe(resolved);
});

test("the context is spelt out", async () => {
  expect((await route({ ...walk, time: "2026-12-06T23:59", weather: "snow" })).context).toEqual({
    time: "2026-12-06T23:59:00+01:00",
    slot: "21:00-24:00",
    weekday: "sunday",
    month: "december",
    weather: "snow",
    dark: true,
  });
  expect((await route(walk)).context).toMatchObject({ slot: "12:00-14:00", weather: "average", dark: false });
});

test("gamma=0 is the limit of small gammas", async () => {
  expect((await route({ ...walk, gamma: 0 })).cost).toBeCloseTo((await route({ ...walk, gamma: 1e-7 })).cost!);
});
