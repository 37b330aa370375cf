import { beforeAll, beforeEach, expect, test } from "vitest";
import { readLedger } from "../../../build/cli/store/ledger.ts";
import { readPack } from "../../../build/cli/store/packs.ts";
import { prune } from "../../../build/cli/store/prune.ts";
import { publish, removeRegion, rollBack } from "../../../build/cli/store/release.ts";
import { Bucket } from "../../../build/cli/store/s3.ts";
import type { BuiltRegion } from "../../../build/pack/options.ts";
import { MemorySource } from "../../../functions/storage/memory.ts";
import { gridRegion } from "../grid.ts";

export const TEST_KEYS = { accessKeyId: "test-key", secretAccessKey: "test-secret", region: "us-east-1" };
export const TEST_ENV = { AWS_ACCESS_KEY_ID: TEST_KEYS.accessKeyId, AWS_SECRET_ACCESS_KEY: TEST_KEYS.secretAccessKey };
export const HOUR_MS = 3_600_000;

export function bucketAt(url: string): Bucket {
  return new Bucket({ url: new URL(url), ...TEST_KEYS });
}

/** Returns the progress messages. */
export async function publishTo(bucket: Bucket, ...regions: BuiltRegion[]): Promise<string[]> {
  const messages: string[] = [];
  const entries = regions.map(({ entry }) => entry);
  await publish(bucket, new MemorySource(regions), entries, (message) => messages.push(message));
  return messages;
}

/** Each region's pack, after checking that it is whole. */
export async function livePacks(bucket: Bucket): Promise<Record<string, string>> {
  const { regions } = (await readLedger(bucket)).ledger;
  for (const entry of regions) await readPack(bucket, entry);
  return Object.fromEntries(regions.map(({ name, pack }) => [name, pack]));
}

export async function empty(bucket: Bucket): Promise<void> {
  for (const { key } of await bucket.list("")) await bucket.delete(key);
}

/** What publishing does on any S3 server. */
export function publishingSuite(bucketUrl: () => string): void {
  let bucket: Bucket;
  let first: BuiltRegion, second: BuiltRegion, third: BuiltRegion, other: BuiltRegion;
  const storedKeys = async () => (await bucket.list("")).map(({ key }) => key).sort();

  beforeAll(async () => {
    [first, second, third] = await Promise.all([1, 2, 3].map((seed) => gridRegion("town", seed)));
    other = await gridRegion("other", 4);
  });
  beforeEach(async () => {
    bucket = bucketAt(bucketUrl());
    await empty(bucket);
  });

  test("replaces one region and leaves the others alone", async () => {
    await publishTo(bucket, first, other);
    await publishTo(bucket, second);
    expect(await livePacks(bucket)).toEqual({ town: second.entry.pack, other: other.entry.pack });
  });

  test("skips what is there, and mends a pack that has been damaged", async () => {
    await publishTo(bucket, first);
    const { etag } = await readLedger(bucket);
    expect(await publishTo(bucket, first)).toEqual([expect.stringContaining("already in the bucket")]);
    await bucket.put(first.entry.pack, new Uint8Array(first.pack.length));
    expect(await publishTo(bucket, first)).toEqual([expect.stringContaining("uploaded")]);
    expect(await livePacks(bucket)).toEqual({ town: first.entry.pack });
    expect((await readLedger(bucket)).etag).toBe(etag);
  });

  test("each rollback goes one release further back", async () => {
    for (const region of [first, second, third]) await publishTo(bucket, region);
    await rollBack(bucket, "town");
    expect(await livePacks(bucket)).toEqual({ town: second.entry.pack });
    await rollBack(bucket, "town");
    await expect(rollBack(bucket, "town")).rejects.toThrow("no earlier release");
    expect(await livePacks(bucket)).toEqual({ town: first.entry.pack });
  });

  test("removes a region, and a rollback brings it back", async () => {
    await publishTo(bucket, first, other);
    await expect(removeRegion(bucket, "twon")).rejects.toThrow("The regions are: other, town");
    await removeRegion(bucket, "town");
    expect(await livePacks(bucket)).toEqual({ other: other.entry.pack });
    await rollBack(bucket, "town");
    expect(await livePacks(bucket)).toEqual({ town: first.entry.pack, other: other.entry.pack });
  });

  test("prunes only our own packs, a day after their last use", async () => {
    const twin = { ...second, entry: { ...second.entry, name: "twin" } };
    for (const region of [first, second, twin, third]) await publishTo(bucket, region);
    await bucket.put(other.entry.pack, other.pack);
    await bucket.put("packs/notes.txt", Buffer.from("not a pack"));
    expect(await prune(bucket, Date.now() + 23 * HOUR_MS)).toEqual([]);
    const pruned = await prune(bucket, Date.now() + 25 * HOUR_MS);
    expect(pruned.toSorted()).toEqual([first.entry.pack, other.entry.pack].sort());
    expect(await storedKeys()).toEqual(["catalog.bin", "packs/notes.txt", second.entry.pack, third.entry.pack].sort());
    await expect(rollBack(bucket, "town")).rejects.toThrow("no earlier release");
  });

  test("five publishers at once lose no region", async () => {
    const regions = await Promise.all([1, 2, 3, 4, 5].map((seed) => gridRegion(`town ${seed}`, seed)));
    await Promise.all(regions.map((region) => publishTo(bucketAt(bucketUrl()), region)));
    expect(Object.keys(await livePacks(bucket))).toEqual(regions.map(({ entry }) => entry.name));
  });

  test("refuses a damaged pack, and leaves somebody else's catalog.bin alone", async () => {
    const damaged = { ...first, pack: Uint8Array.from(first.pack).fill(0, 100, 110) };
    await expect(publishTo(bucket, damaged)).rejects.toThrow("is corrupt");
    await bucket.put("catalog.bin", Buffer.from("a catalogue of garden furniture"));
    await expect(publishTo(bucket, first)).rejects.toThrow("not a Rambla catalog");
    expect(await storedKeys()).toEqual(["catalog.bin"]);
  });
}
