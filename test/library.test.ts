import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { writeRegion } from "../build/cli/store/folder.ts";
import { openRouter, RamblaError } from "../functions/library.ts";
import { gridTown } from "./support/grid-town.ts";
import { scratchFolders } from "./support/scratch.ts";
import { NOON, serveBuilt } from "./support/service.ts";
import { listen, staticHost } from "./support/web-host.ts";

const { built, at } = await gridTown();
const { json, get, source, router } = serveBuilt([built]);
const walk = { from: at(1, 1), to: at(10, 9), time: NOON, steps: true };
const expected = await json("/v1/route", walk);

const dir = join(scratchFolders()(), "my maps é#");
await writeRegion(dir, built);

test("opens a path, a file URL and a web host", async () => {
  const host = await listen(staticHost(source.objects));
  for (const place of [dir, pathToFileURL(dir), `${host}/maps`, new URL(`${host}/maps/?token=1`)]) {
    expect(await (await openRouter(place)).route(walk)).toStrictEqual(expected);
  }
});

test("every method returns its endpoint's body", async () => {
  const { from, to, time } = walk;
  const calls = {
    route: { ...walk, via: [at(2, 8), at(6, 6)], avoid: ["steps"], alternatives: 2, lang: "es" },
    loop: { from: at(6, 6), distance: 1200, seed: 4, time, steps: true },
    isochrone: { from, minutes: 4, time },
    matrix: { points: [from, to], time },
    nearest: { point: from, time },
    regions: {},
  };
  for (const [name, parameters] of Object.entries(calls)) {
    expect(await (router as any)[name](parameters), name).toStrictEqual(await json(`/v1/${name}`, parameters));
  }
  const gpx = { ...walk, format: "gpx" } as const;
  expect(await router.route(gpx)).toBe(await (await get("/v1/route", gpx)).text());
});

test("takes a Date, and changing a reply changes no later one", async () => {
  const ask = () => router.route({ ...walk, time: new Date("2026-05-13T10:00Z") });
  const [{ geometry, properties }] = (await ask()).features;
  for (const point of [...geometry.coordinates, ...properties.highlights.map(({ location }) => location)])
    point.fill(0);
  expect(await ask()).toEqual(expected);
});

test.each([
  [undefined, "from"],
  [{ ...walk, from: [1] }, "from"],
  [{ ...walk, to: { lon: 1, lat: 2 } }, "to"],
  [{ ...walk, detour: Number.NaN }, "detour"],
  [{ ...walk, time: new Date("nonsense") }, "time"],
  [{ ...walk, fromLevel: 1 }, "fromLevel"],
])("rejects %j, naming %s", async (parameters, name) => {
  const error = await router.route(parameters as any).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RamblaError);
  expect(error).toMatchObject({ code: "BadRequest", message: expect.stringContaining(`"${name}"`) });
});

test("says what is wrong with a place", async () => {
  await expect(openRouter(join(dir, "elsewhere"))).rejects.toThrow(/elsewhere: catalog\.bin is missing/);
  await expect(openRouter(await listen((_, response) => response.end("<!doctype html><p>Hello")))).rejects.toThrow(
    "not a Rambla catalog",
  );
  await expect(openRouter(await listen((_, response) => response.writeHead(403).end()))).rejects.toThrow(
    "answered 403",
  );
});

test.each([
  ["ignores ranges", "does not serve byte ranges", (response: any) => response.end(built.pack)],
  ["drops the connection", "failed to read", (response: any) => response.destroy()],
  ["stalls in the body", "took more than", (response: any) => response.writeHead(206).write("x")],
])("a host that %s gives a clear error", async (_, message, misbehave) => {
  const sound = staticHost(source.objects);
  const host = await listen((request, response) =>
    request.headers.range ? misbehave(response) : sound(request, response),
  );
  const refusal = { code: "StorageUnavailable", message: expect.stringContaining(message) };
  await expect((await openRouter(`${host}/maps`, { timeoutMs: 1000 })).route(walk)).rejects.toMatchObject(refusal);
});
