import { describe, expect, test } from "vitest";
import { CATALOG_KEY, FORMAT_VERSION } from "../../tiles/catalog.ts";
import { seededRandom } from "../../tiles/random.ts";
import { type Fault, FaultySource, memoryCache, mutatePacks } from "../support/faults.ts";
import { gridTown } from "../support/grid-town.ts";
import { NOON, serveBuilt } from "../support/service.ts";

const { built, at } = await gridTown();
const walk = { from: at(1, 1), to: at(10, 9), time: NOON, steps: true };
const expected = await serveBuilt([built]).json("/v1/route", walk);
const never = () => new Promise<never>(() => {});

const FAULTS: [name: string, fault: Fault, message: RegExp][] = [
  ["missing", async () => null, /is missing/],
  ["slow", never, /took more than/],
  ["failing", () => Promise.reject(new Error("internal detail")), /^Storage failed to read [^ ]+$/],
  ["cut off", async (bytes) => bytes!.subarray(0, -1), /cut off/],
  ["corrupt", async (bytes) => bytes!.map((byte, i) => (i === 20 ? ~byte : byte)), /corrupt/],
];
const PARTS = {
  catalog: (key: string) => key === CATALOG_KEY,
  manifest: (_: string, offset = -1) => offset === built.entry.manifest.offset,
  tiles: (_: string, offset = Infinity) => offset < built.entry.manifest.offset,
};

describe.each(Object.entries(PARTS))("the %s", (_, isHit) => {
  test.each(FAULTS)("%s gives a 503 that says so, and leaves nothing behind", async (_, fault, message) => {
    const source = new FaultySource([built]);
    const service = serveBuilt([], { source, cache: memoryCache(), timeoutMs: 30 });
    source.fault = async (bytes, key, range) => (isHit(key, range?.offset) ? fault(bytes, key, range) : bytes);
    const response = await service.get("/v1/route", walk);
    expect(response.status).toBe(503);
    expect(response.headers.get("Cache-Control")).toBe("no-store");
    expect(await response.json()).toEqual({ code: "StorageUnavailable", message: expect.stringMatching(message) });
    await expect(service.router.route(walk)).rejects.toMatchObject({ code: "StorageUnavailable" });

    source.fault = undefined;
    expect(await service.json("/v1/route", walk)).toEqual(expected);
  });
});

test("a pack in a newer format is refused, and the other regions answer", async () => {
  const newer = await gridTown({ name: "newer", blocks: 2, origin: [2, 41] });
  newer.built.entry.formatVersion = FORMAT_VERSION + 1;
  const service = serveBuilt([built, newer.built]);
  const refusal = service.route({ from: newer.at(0, 0), to: newer.at(1, 1) });
  await expect(refusal).rejects.toMatchObject({ status: 503, message: expect.stringContaining("Upgrade Rambla") });
  expect(await service.json("/v1/route", walk)).toEqual(expected);
  expect((await service.get("/health")).status).toBe(503);
});

test("a read that fails once is tried again", async () => {
  const source = new FaultySource([built]);
  const seen = new Set<string>();
  source.fault = async (bytes, key, range) => {
    if (seen.has(`${key}${range?.offset}`)) return bytes;
    seen.add(`${key}${range?.offset}`);
    throw new Error("try again");
  };
  expect(await serveBuilt([], { source }).json("/v1/route", walk)).toEqual(expected);
});

test("a request whose reads never return, as after a disconnect, holds up no other", async () => {
  for (const isHit of Object.values(PARTS)) {
    const source = new FaultySource([built]);
    const service = serveBuilt([], { source });
    const { promise: isStuck, resolve } = deferred();
    source.fault = async (bytes, key, range) => {
      if (!isHit(key, range?.offset)) return bytes;
      resolve();
      return never();
    };
    void service.get("/v1/route", walk);
    await isStuck;
    source.fault = undefined;
    expect(await service.json("/v1/route", walk)).toEqual(expected);
  }
});

function deferred() {
  let resolve = () => {};
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

test("interleaved requests on a flaky store and a tiny tile cache get the right walk or a 503", async () => {
  const random = seededRandom(5);
  const point = () => at(12 * random(), 12 * random());
  const requests = Array.from({ length: 120 }, () => ({ from: point(), to: point() }));
  const sound = serveBuilt([built]);
  const source = new FaultySource([built]);
  const flaky = serveBuilt([], { source, cacheBytes: 1 });
  source.fault = async (bytes, key, range) => {
    await new Promise((resolve) => setTimeout(resolve, 5 * random()));
    return random() < 0.1 ? FAULTS[random() < 0.5 ? 3 : 4][1](bytes, key, range) : bytes;
  };
  const results = await Promise.allSettled(requests.map((request) => flaky.route(request)));
  for (const [i, result] of results.entries()) {
    if (result.status === "fulfilled") expect(result.value).toEqual(await sound.route(requests[i]));
    else expect(result.reason.status).toBe(503);
  }
  expect(new Set(results.map(({ status }) => status)).size).toBe(2);
});

describe("the range cache", () => {
  test("spares a new isolate every read but the catalog's", async () => {
    const [source, cache] = [new FaultySource([built]), memoryCache()];
    await serveBuilt([], { source, cache }).json("/v1/route", walk);
    source.reads.length = 0;
    expect(await serveBuilt([], { source, cache }).json("/v1/route", walk)).toEqual(expected);
    expect(source.reads.map(({ key }) => key)).toEqual([CATALOG_KEY]);
  });

  test("is mended when it holds wrong bytes", async () => {
    const cache = memoryCache();
    await serveBuilt([built], { cache }).json("/v1/route", walk);
    const sound = structuredClone(cache.held);
    for (const bytes of cache.held.values()) bytes.fill(7);
    expect(await serveBuilt([built], { cache }).json("/v1/route", walk)).toEqual(expected);
    expect(cache.held).toEqual(sound);
  });

  test.each([
    ["fails", () => Promise.reject(new Error("too many subrequests"))],
    ["hangs", never],
  ])("is passed over when it %s", async (_, call) => {
    expect(await serveBuilt([built], { cache: { get: call, put: call } }).json("/v1/route", walk)).toEqual(expected);
  });

  test("does not hide a lost pack from /health", async () => {
    const service = serveBuilt([built], { cache: memoryCache() });
    await service.json("/v1/route", walk);
    expect(await service.json("/health")).toEqual({ status: "ok", regions: 1 });
    service.source.objects.delete(built.entry.pack);
    await expect(service.json("/health")).rejects.toMatchObject({ status: 503 });
  });
});

test("mutated packs give the right walk or a 503", async () => {
  const { right, refused } = await mutatePacks(built, [walk, { ...walk, to: at(2, 2) }], 80);
  expect(Math.min(right, refused)).toBeGreaterThan(5);
});
