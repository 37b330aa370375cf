import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { CATALOG_KEY } from "../../tiles/catalog.ts";
import { FaultySource } from "../support/faults.ts";
import { gridTown } from "../support/grid-town.ts";
import { serveBuilt } from "../support/service.ts";

const [old, next] = [await gridTown({ seed: 1 }), await gridTown({ seed: 2 })];
const walk = { from: old.at(1, 1), to: old.at(10, 9) };
const [oldWalk, nextWalk] = await Promise.all([old, next].map(({ built }) => serveBuilt([built]).route(walk)));
const wait = (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

async function warmService() {
  const source = new FaultySource([old.built]);
  const deferred: Promise<unknown>[] = [];
  const service = serveBuilt([], { source, defer: (work) => deferred.push(work) });
  await service.route(walk);
  source.reads.length = 0;
  return { ...service, source, settle: () => Promise.all(deferred) };
}

test("a new release is picked up after a minute, behind a request and with one read", async () => {
  const { route, source, settle } = await warmService();
  expect(nextWalk).not.toEqual(oldWalk);
  source.publish([next.built]);
  wait(59);
  expect(await route(walk)).toEqual(oldWalk);
  expect(source.reads).toEqual([]);
  wait(2);
  expect(await Promise.all([route(walk), route(walk)])).toEqual([oldWalk, oldWalk]);
  await settle();
  expect(source.reads).toEqual([{ key: CATALOG_KEY }]);
  expect(await route(walk)).toEqual(nextWalk);
});

test("after a long rest the catalog is read first", async () => {
  const { route, source } = await warmService();
  source.publish([next.built]);
  wait(3600);
  expect(await route(walk)).toEqual(nextWalk);
});

test.each([61, 3600])("a refresh that fails after %i s keeps the old catalog", async (seconds) => {
  const { route, source, settle } = await warmService();
  source.objects.set(CATALOG_KEY, new Uint8Array(40));
  wait(seconds);
  expect(await route(walk)).toEqual(oldWalk);
  await settle();
  expect(await route(walk)).toEqual(oldWalk);
});

test("a request keeps to its pack when the catalog changes under it", async () => {
  const source = new FaultySource([old.built]);
  const { route, json } = serveBuilt([], { source });
  source.fault = async (bytes, key) => {
    if (key === CATALOG_KEY) return bytes;
    source.fault = undefined;
    source.publish([next.built]);
    await json("/health");
    expect(await route(walk)).toEqual(nextWalk);
    return bytes;
  };
  expect(await route(walk)).toEqual(oldWalk);
});

test("a pack that a rebuild deleted leads to its successor at once", async () => {
  const source = new FaultySource([old.built]);
  const { route, json } = serveBuilt([], { source });
  await json("/v1/regions");
  source.publish([next.built]);
  source.objects.delete(old.built.entry.pack);
  expect(await route(walk)).toEqual(nextWalk);
});

test("manifests beyond the bound are dropped, the least recently used first", async () => {
  const towns = await Promise.all([2, 3, 4].map((lon) => gridTown({ name: `t${lon}`, blocks: 2, origin: [lon, 48] })));
  const source = new FaultySource(towns.map(({ built }) => built));
  const { json } = serveBuilt([], { source, manifestBytes: 2.5 * towns[0].built.entry.manifest.length });
  for (const i of [0, 1, 0, 2, 0, 1]) await json("/v1/nearest", { point: towns[i].at(1, 1) });
  const readsOf = ({ built: { entry } }: (typeof towns)[0]) =>
    source.reads.filter(({ key, range }) => key === entry.pack && range?.offset === entry.manifest.offset).length;
  expect(towns.map(readsOf)).toEqual([1, 2, 1]);
});
