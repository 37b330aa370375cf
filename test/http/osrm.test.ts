import { decode, encode } from "@googlemaps/polyline-codec";
import { expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { gridTown } from "../support/grid-town.ts";
import { NOON, serveBuilt, serveMap } from "../support/service.ts";

const { built, at } = await gridTown();
const { json, get, route } = serveBuilt([built]);
const points = [at(1, 1), at(3, 8), at(10, 9)];
const path = `/route/v1/driving/${points.join(";")}`;
const time = NOON;
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

test("a route is our walk, with our parameters passed through and the client's ignored", async () => {
  const noise = { hints: ";;", bearings: "", continue_straight: "default", access_token: "x" };
  for (const detour of [0, 300]) {
    const { code, routes, waypoints } = await json(`${path}.json`, { ...noise, time, detour });
    const { distance, duration } = await route({ from: points[0], via: points[1], to: points[2], detour });
    expect([code, routes.length, waypoints.length]).toEqual(["Ok", 1, 3]);
    expect(routes[0]).toMatchObject({ distance, duration, legs: [{ steps: [] }, { steps: [] }] });
  }
});

test("steps are as Leaflet Routing Machine needs them", async () => {
  const { routes } = await json(path, { time, steps: true, alternatives: true, overview: false });
  expect(routes[0].geometry).toBeUndefined();
  for (const { steps, distance, summary } of routes[0].legs) {
    const types = steps.map(({ maneuver }: any) => maneuver.type).join();
    expect(types).toMatch(/^depart(,(turn|continue|new name|end of road|fork|notification))*,arrive$/);
    expect(Math.abs(sum(steps.map((step: any) => step.distance)) - distance)).toBeLessThan(1);
    expect(summary).toMatch(/^grid .*, grid /);
    for (const [i, { maneuver, geometry, intersections }] of steps.entries()) {
      expect(`${maneuver.bearing_before} ${maneuver.bearing_after}`).toMatch(/^\d+ \d+$/);
      expect(Math.max(maneuver.bearing_before, maneuver.bearing_after)).toBeLessThan(360);
      expect(intersections[0].location).toEqual(maneuver.location);
      if (i === 0) continue;
      expect(decode(geometry)[0]).toEqual(decode(steps[i - 1].geometry).at(-1));
      if (i < steps.length - 1) expect(maneuver.modifier).toMatch(/left|right|straight|uturn/);
    }
  }
});

test("with geojson and polyline6, each waypoint is exactly a vertex", async () => {
  const plain = await json(path, { time, geometries: "geojson" });
  const packed = await json(path, { time, geometries: "polyline6" });
  const line = plain.routes[0].geometry.coordinates;
  expect(decode(packed.routes[0].geometry, 6).map(([lat, lon]) => [lon, lat])).toEqual(line);
  for (const { location } of plain.waypoints) expect(line).toContainEqual(location);
});

test("coordinates may come as a polyline, escaped, or in a form", async () => {
  const rounded = points.map((point) => point.map((degrees) => Number(degrees.toFixed(6))));
  const expected = await json(`/route/v1/foot/${rounded.join(";")}`, { time });
  const polyline = encode(
    rounded.map(([lon, lat]) => [lat, lon]),
    6,
  );
  expect(await json(`/route/v1/foot/polyline6(${encodeURIComponent(polyline)})`, { time })).toEqual(expected);
  expect(await json(`/route/v1/mapbox/walking/${encodeURIComponent(rounded.join(";"))}`, { time })).toEqual(expected);
  const body = new URLSearchParams({ coordinates: rounded.join(";"), time });
  expect(await (await get("/route/v1/foot", {}, { method: "POST", body })).json()).toEqual(expected);
});

test("waypoints joins legs, and annotations add up", async () => {
  const { routes, waypoints } = await json(path, {
    time,
    waypoints: "0;2",
    annotations: true,
    geometries: "geojson",
    overview: "full",
  });
  const [{ legs, geometry, distance, duration }] = routes;
  expect([legs.length, waypoints.length, legs[0].steps.length]).toEqual([1, 2, 0]);
  expect(legs[0].annotation.distance).toHaveLength(geometry.coordinates.length - 1);
  expect(Math.abs(sum(legs[0].annotation.distance) - distance)).toBeLessThan(2);
  expect(Math.abs(sum(legs[0].annotation.duration) - duration)).toBeLessThan(2);
});

test("table and nearest agree with our endpoints", async () => {
  const { distances, durations } = await json("/v1/matrix", { points, time });
  const table = (options: object) => json(`/table/v1/foot/${points.join(";")}`, { time, ...options });
  expect(await table({ sources: "all" })).toEqual({
    code: "Ok",
    durations,
    sources: expect.any(Array),
    destinations: expect.any(Array),
  });
  expect(await table({ sources: 2, destinations: "1;0", annotations: "distance", skip_waypoints: true })).toEqual({
    code: "Ok",
    distances: [[distances[2][1], distances[2][0]]],
  });
  const { name, distance } = (await json("/v1/nearest", { point: points[0] })).features[0].properties;
  expect((await json(`/nearest/v1/foot/${points[0]}`, {})).waypoints).toMatchObject([{ name, distance }]);
});

test("the overview is simplified unless it is asked for in full", async () => {
  const lineFor = async (overview?: string, url = path) =>
    (await json(url, { time, overview, geometries: "geojson" })).routes[0].geometry.coordinates;
  const [full, simplified] = [await lineFor("full"), await lineFor("simplified")];
  expect(full).toHaveLength((await route({ from: points[0], via: points[1], to: points[2] })).coordinates.length);
  expect(simplified.length).toBeLessThan(full.length);
  expect(full).toEqual(expect.arrayContaining(simplified));
  expect(await lineFor()).toEqual(simplified);
  expect(await lineFor("simplified", `/route/v1/foot/${points[0]};${points[0]}`)).toHaveLength(2);
});

test("number gives further ways, the nearest first, but none that is closed or beyond the radius", async () => {
  const street = (name: string, tags = {}) => ({ highway: "residential", name, ...tags });
  const drawn = drawMap(
    `
    a-------------------b
              x
    |                   |
    c-------------------d
    e-------------------f`,
    {
      ways: {
        ab: street("Near"),
        cd: street("Gated", { highway: "footway", opening_hours: "Mo-Su 08:00-18:00" }),
        ef: street("Far"),
        ace: street("West"),
        bdf: street("East"),
      },
    },
  );
  const served = await serveMap(drawn.xml);
  const names = async (options: object) =>
    (await served.json(`/nearest/v1/foot/${drawn.at.x}`, { time, ...options })).waypoints.map(
      ({ name, distance }: any) => `${name} ${Math.round(distance)}`,
    );
  expect(await names({ number: 3 })).toEqual(["Near 10", "Gated 20", "Far 30"]);
  expect(await names({ number: 2, time: "2026-05-13T23:00" })).toEqual(["Near 10", "Far 30"]);
  expect(await names({ number: 100, radiuses: 25 })).toEqual(["Near 10", "Gated 20"]);
});

test.each([
  ["InvalidUrl", "/route/v1/foot", {}],
  ["InvalidUrl", "/route/v1/foot/%zz", {}],
  ["InvalidService", path.replace("route", "trip"), {}],
  ["InvalidVersion", path.replace("v1", "v2"), {}],
  ["InvalidOptions", `/route/v1/foot/${points[0]}`, {}],
  ["InvalidOptions", path.replace("route", "nearest"), {}],
  ["InvalidValue", `/route/v1/foot/${points[0]};200,0`, {}],
  ["InvalidValue", `/route/v1/foot/${points[0]};;${points[1]}`, {}],
  ["InvalidValue", path, { geometries: "wkt" }],
  ["InvalidValue", path, { annotations: "height" }],
  ["InvalidValue", path, { waypoints: "0;1" }],
  ["NoSegment", `/route/v1/foot/${points[0]};0,0`, {}],
  ["NoSegment", `/route/v1/foot/${points[0]};${at(5.65, 5.65)}`, { radiuses: ";5" }],
  ["TooBig", `/route/v1/foot/${Array(13).fill(points[0]).join(";")}`, {}],
  ["TooBig", `/nearest/v1/foot/${points[0]}`, { number: 101 }],
  ["TooBig", `/table/v1/foot/${Array(26).fill(points[0]).join(";")}`, {}],
])("%s, case %#", async (code, url, parameters) => {
  await expect(json(url, parameters)).rejects.toMatchObject({ status: 400, code });
});

test("a long body is refused", async () => {
  const response = await get("/route/v1/foot", {}, { method: "POST", body: "x".repeat(9000) });
  expect([response.status, response.headers.get("Access-Control-Allow-Origin")]).toEqual([413, "*"]);
});
