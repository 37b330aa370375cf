import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { gridTown } from "../support/grid-town.ts";
import { expectDocumented } from "../support/openapi.ts";
import { serveBuilt, serveMap } from "../support/service.ts";

const { built, at } = await gridTown();
const { json, get } = serveBuilt([built]);
const [from, to] = [at(1, 1), at(10, 9)];

test.each([
  ["/v1/route", { from, to, steps: true, alternatives: 2 }],
  ["/v1/route", { from, to, via: at(2, 8), gamma: 0.5, weather: "rain" }],
  ["/v1/route", { from, to: from, steps: true }],
  ["/v1/loop", { from: at(6, 6), distance: 1000, steps: true }],
  ["/v1/isochrone", { from, minutes: 5 }],
  ["/v1/matrix", { points: [from, to] }],
  ["/v1/nearest", { point: from }],
  ["/v1/regions", {}],
  ["/v1/tiles.json", {}],
  ["/health", {}],
  [`/route/v1/foot/${from};${to}`, {}],
])("%s %j is as documented", async (path, parameters) => {
  expectDocumented(path, await json(path, parameters));
});

test("floors, empty cells and errors are as documented, and a wrong reply is not", async () => {
  const ways = {
    ab: { highway: "footway", level: "0" },
    bc: { highway: "steps", level: "0;1" },
    cd: { highway: "footway", level: "1" },
    ef: { highway: "footway" },
  };
  const { xml, at } = drawMap("a--b--c--d          e-----f", { ways, cellM: 30 });
  const service = await serveMap(xml);
  const upstairs = await service.json("/v1/route", { from: at.a, to: at.d, to_level: 1, steps: true });
  expect(upstairs.features[0].properties.levels).toContain(1);
  expectDocumented("/v1/route", upstairs);
  const matrix = await service.json("/v1/matrix", { points: [at.a, at.b, at.f], sources: 0, destinations: [1, 2] });
  expect(matrix.distances).toEqual([[90, null]]);
  expectDocumented("/v1/matrix", matrix);
  expectDocumented("/v1/route", await (await get("/v1/route")).json(), "default");
  expect(() => expectDocumented("/v1/route", matrix)).toThrow();
});

test("the document states each parameter's limits in valid JSON Schema", async () => {
  const { paths } = await json("/openapi.json");
  const ajv = new Ajv2020();
  for (const { get } of Object.values<any>(paths)) {
    for (const { schema } of get.parameters) expect(ajv.validateSchema(schema)).toBe(true);
    expect(new Set(get.parameters.map(({ name }: any) => name)).size).toBe(get.parameters.length);
  }
  const named = Object.fromEntries(paths["/v1/route"].get.parameters.map((entry: any) => [entry.name, entry]));
  expect(named.detour).toMatchObject({ required: false, schema: { type: "number", minimum: 0, maximum: 2000 } });
  expect(named.from).toMatchObject({ required: true, explode: false });
  expect(named.via).toMatchObject({ explode: true, schema: { maxItems: 10 } });
});
