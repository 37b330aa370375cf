import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test, vi } from "vitest";
import { bundleWorker } from "../build/cli/package/bundle.ts";
import { COMPATIBILITY_DATE, WORKER_SCRIPT } from "../build/cli/package/dist.ts";
import { CATALOG_KEY, encodeCatalog } from "../tiles/catalog.ts";
import { gridTown } from "./support/grid-town.ts";
import { fakeMet } from "./support/met.ts";
import { NOON, pathOf, serveBuilt, urlOf } from "./support/service.ts";
import { serveRegions } from "./support/workerd.ts";

const { built, at } = await gridTown();
const walk = { from: at(1, 1), to: at(10, 9), time: NOON, steps: true };
const inNode = serveBuilt([built]);
const expected = await inNode.json("/v1/route", walk);

async function start(vars: Record<string, string> = {}) {
  const { url, bucket, close } = await serveRegions([built], { vars });
  onTestFinished(close);
  const get = (path: string, parameters?: Record<string, unknown>, init?: RequestInit) =>
    fetch(url + pathOf(path, parameters), init);
  return { get, bucket };
}

test("the bundle is small, and on workerd gives Node's replies, even to clients that hang up around it", async () => {
  const { get } = await start();
  expect(gzipSync(readFileSync(WORKER_SCRIPT)).length).toBeLessThan(150_000);
  const quitters = Array.from({ length: 12 }, (_, i) =>
    get("/v1/route", walk, { signal: AbortSignal.timeout(1 + 4 * i) }).catch(() => undefined),
  );
  const stayers = await Promise.all(quitters.map(async () => (await get("/v1/route", walk)).json()));
  expect(stayers).toEqual(stayers.map(() => expected));

  const { from, to, time } = walk;
  for (const [path, parameters] of Object.entries({
    "/v1/loop": { from: at(6, 6), distance: 1000, time },
    "/v1/isochrone": { from, minutes: 5, time },
    "/v1/matrix": { points: [from, to], time },
    "/v1/tiles/14/8607/5656.mvt": { time },
    [`/route/v1/foot/${from};${to}`]: { time, steps: true },
    "/openapi.json": {},
    "/health": {},
    "/v1/nowhere": {},
  })) {
    const [ours, theirs] = await Promise.all([get(path, parameters), inNode.get(path, parameters)]);
    expect([ours.status, await ours.text()], path).toEqual([theirs.status, await theirs.text()]);
  }
  const headers = { "If-None-Match": (await get("/v1/route", walk)).headers.get("ETag")! };
  expect((await get("/v1/route", walk, { headers })).status).toBe(304);
  const body = new URLSearchParams({ coordinates: `${from};${to}` });
  expect((await get("/route/v1/foot", {}, { method: "POST", body })).status).toBe(200);
});

test("faults in R2 give a 503 and heal, and a new catalog is picked up", async () => {
  const { get, bucket } = await start({ CATALOG_REFRESH_S: "0.05" });
  const { pack, manifest } = built.entry;
  const sound = new Uint8Array(built.pack);
  for (const damaged of [sound.subarray(0, 100), sound.subarray(0, -1), sound.slice().fill(1, 0, manifest.offset)]) {
    await bucket.put(pack, damaged);
    expect((await get("/v1/route", walk)).status).toBe(503);
  }
  await bucket.put(pack, sound);
  expect(await (await get("/v1/route", walk)).json()).toEqual(expected);

  await bucket.put(CATALOG_KEY, encodeCatalog({ regions: [{ ...built.entry, pack: "packs/absent.pack" }] }));
  await vi.waitFor(
    async () => expect((await (await get("/v1/route", walk)).json()).message).toContain("absent"),
    10_000,
  );
});

test("origins and live weather are settings", async () => {
  const met = await fakeMet(Date.now() - 60_000, [["snow", 100]]);
  const { get } = await start({
    ALLOWED_ORIGINS: "https://a.example, https://b.example",
    WEATHER_CONTACT: "maps@example.org",
    WEATHER_URL: met.url,
  });
  const statusFrom = async (Origin: string) => (await get("/v1/regions", {}, { headers: { Origin } })).status;
  expect([await statusFrom("https://b.example"), await statusFrom("https://c.example")]).toEqual([200, 403]);
  await vi.waitFor(async () => {
    const { features } = await (await get("/v1/nearest", { point: walk.from })).json();
    expect(features[0].properties.context.weather).toBe("snow");
  }, 10_000);
  expect(met.requests).toHaveLength(1);
});

test("a second isolate reads the pack from the Cache API, and the rate-limit binding refuses", async () => {
  await bundleWorker();
  const worker = {
    modules: [{ type: "ESModule" as const, path: WORKER_SCRIPT }],
    compatibilityDate: COMPATIBILITY_DATE,
    r2Buckets: ["BUCKET"],
  };
  const ratelimits = { RATE_LIMITER: { simple: { limit: 2, period: 60 as const } } };
  const miniflare = new Miniflare({
    host: "127.0.0.1",
    cf: false,
    workers: [
      { name: "first", ...worker },
      { name: "second", ...worker, ratelimits },
    ],
  });
  onTestFinished(() => miniflare.dispose());
  const bucket = await miniflare.getR2Bucket("BUCKET");
  for (const [key, bytes] of inNode.source.objects) await bucket.put(key, new Uint8Array(bytes));
  const ask = async (name: string) => (await miniflare.getWorker(name)).fetch(urlOf("/v1/route", walk));

  expect((await ask("first")).headers.get("Server-Timing")).toContain("cached=0");
  await bucket.delete(built.entry.pack);
  const second = await ask("second");
  expect(await second.json()).toEqual(expected);
  expect(second.headers.get("Server-Timing")).toMatch(/reads=1 cached=[1-9]/);
  // Five requests exceed a limit of two even if its period ends among them.
  const later = await Promise.all([1, 2, 3, 4, 5].map(() => ask("second")));
  expect(later.map(({ status }) => status)).toContain(429);
});
