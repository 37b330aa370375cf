import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { gridTown } from "../support/grid-town.ts";
import { fakeMet } from "../support/met.ts";
import { serveBuilt } from "../support/service.ts";

const { built, at } = await gridTown();
const START_MS = Date.parse("2026-05-13T10:00Z");
const HOURS: [string, number][] = [
  ["lightrainshowers_day", 60],
  ["lightssnowshowersandthunder_night", 90],
  ["sleet", 90],
  ["fog", 100],
  ["clearsky_day", 2],
  ["fair_day", 20],
  ["partlycloudy_day", 50],
  ["partlycloudy_day", 80],
  ["cloudy", 99],
];
const atMinute = (minute: number) => vi.setSystemTime(START_MS + minute * 60_000);

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: START_MS }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function setUp() {
  const met = await fakeMet(START_MS, HOURS);
  const deferred: Promise<unknown>[] = [];
  const weather = { contact: "maps@example.org", url: met.url };
  const service = serveBuilt([built], { weather, refreshS: 7200, defer: (work) => deferred.push(work) });
  async function ask(parameters = {}) {
    const response = await service.get("/v1/route", { from: at(1, 1), to: at(3, 3), ...parameters });
    const { features, attribution } = await response.json();
    await Promise.all(deferred);
    return {
      weather: features[0].properties.context.weather,
      attribution,
      cache: response.headers.get("Cache-Control"),
    };
  }
  return { met, ask, warn: vi.spyOn(console, "warn").mockImplementation(() => {}) };
}

test("the first request does not wait, and later ones get the forecast with its credit", async () => {
  const { met, ask } = await setUp();
  expect(await ask()).toEqual({ weather: "average", attribution: built.entry.attribution, cache: "public, max-age=0" });
  expect(await ask()).toEqual({
    weather: "rain",
    attribution: expect.stringContaining("MET Norway"),
    cache: "public, max-age=1800",
  });
  const [lon, lat] = built.entry.centre;
  expect(met.requests.map(({ url }) => url)).toEqual([`/?lat=${lat.toFixed(2)}&lon=${lon.toFixed(2)}`]);
  expect(met.requests[0].headers["user-agent"]).toBe("Rambla maps@example.org");
});

test("each time gets its own period's class, and the average outside the forecast", async () => {
  const { ask } = await setUp();
  await ask();
  const found = [];
  for (const hour of [-1, ...HOURS.keys(), 14, 15]) {
    found.push((await ask({ time: new Date(START_MS + (hour + 0.5) * 3_600_000).toISOString() })).weather);
  }
  expect(found.join(" ")).toBe(
    "average rain snow snow fog clear partly-cloudy scattered-clouds mostly-cloudy overcast rain average",
  );
});

test("a named weather asks nothing of MET Norway", async () => {
  const { met, ask } = await setUp();
  expect([(await ask({ weather: "fog" })).weather, (await ask({ weather: "average" })).weather]).toEqual([
    "fog",
    "average",
  ]);
  expect(met.requests).toEqual([]);
});

test("asks again only after Expires, with If-Modified-Since", async () => {
  const { met, ask } = await setUp();
  await ask();
  atMinute(29);
  await ask();
  expect(met.requests).toHaveLength(1);
  atMinute(50);
  await ask();
  expect(met.requests.map(({ headers }) => headers["if-modified-since"])).toEqual([undefined, met.lastModified]);
  expect(await ask()).toMatchObject({ weather: "rain", cache: "public, max-age=600" });
  atMinute(70);
  await ask();
  expect(met.requests).toHaveLength(2);
});

test.each([
  { status: 429, body: "" },
  { status: 403, body: "" },
  { status: 200, body: "<html>" },
  { status: 200, body: '{"properties":{}}' },
])("%j falls back to the average, is logged, and is left alone for ten minutes", async (reply) => {
  const { met, ask, warn } = await setUp();
  Object.assign(met, reply);
  await ask();
  atMinute(9);
  expect((await ask()).weather).toBe("average");
  expect([met.requests.length, warn.mock.calls.length]).toEqual([1, 1]);
  atMinute(11);
  await ask();
  expect(met.requests).toHaveLength(2);
});

test("a 203 is used, with a warning", async () => {
  const { met, ask, warn } = await setUp();
  met.status = 203;
  await ask();
  expect((await ask()).weather).toBe("rain");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("retiring"));
});
