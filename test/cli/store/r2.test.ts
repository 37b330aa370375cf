import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { prune } from "../../../build/cli/store/prune.ts";
import { rollBack } from "../../../build/cli/store/release.ts";
import type { Bucket } from "../../../build/cli/store/s3.ts";
import type { Workerd } from "../../../build/cli/workerd.ts";
import type { BuiltRegion } from "../../../build/pack/options.ts";
import { serveRegions } from "../../support/workerd.ts";
import { gridRegion } from "../grid.ts";
import { type Gateway, type Interceptor, startGateway } from "./gateway.ts";
import { bucketAt, HOUR_MS, livePacks, publishingSuite, publishTo } from "./suite.ts";

// Retries need not wait here.
vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));

let workerd: Workerd;
let gateway: Gateway;
let bucket: Bucket;
let first: BuiltRegion, second: BuiltRegion, third: BuiltRegion;

beforeAll(async () => {
  [first, second, third] = await Promise.all([1, 2, 3].map((seed) => gridRegion("town", seed)));
  workerd = await serveRegions([first]);
});
beforeEach(async () => {
  gateway = await startGateway(workerd.bucket);
  bucket = bucketAt(gateway.url);
});
afterAll(() => workerd.close());

/** Intercepts only the next request that starts like this. */
function atNext(start: string, intercept: Interceptor) {
  gateway.intercept = (step, perform) => {
    if (!step.startsWith(start)) return perform();
    gateway.intercept = undefined;
    return intercept(step, perform);
  };
}

describe("on Miniflare's R2", () => {
  publishingSuite(() => gateway.url);

  test("verifies the pack before it writes the catalog", async () => {
    const steps: string[] = [];
    gateway.intercept = (step, perform) => {
      steps.push(step.replace(first.entry.pack, "pack"));
      return perform();
    };
    await publishTo(bucket, first);
    expect(steps).toEqual(["GET catalog.bin", "HEAD pack", "PUT pack", "GET pack", "PUT catalog.bin"]);
  });

  test("does not switch to a pack that was stored wrongly", async () => {
    await publishTo(bucket, first);
    atNext("PUT packs/", (_, perform) => perform(Buffer.alloc(second.pack.length)));
    await expect(publishTo(bucket, second)).rejects.toThrow("is corrupt");
    expect(await livePacks(bucket)).toEqual({ town: first.entry.pack });
  });

  test("gets through when each request first meets a dropped connection, a 500 and a 429", async () => {
    let count = 0;
    gateway.intercept = async (_, perform) => {
      const turn = count++ % 4;
      if (turn === 0) throw new Error("dropped");
      return turn === 3 ? perform() : { status: turn === 1 ? 500 : 429, body: "<html><p>Later" };
    };
    await publishTo(bucket, first);
    expect(await livePacks(bucket)).toEqual({ town: first.entry.pack });
  });

  test.each([
    [503, "SlowDown", 6],
    [403, "AccessDenied", 1],
    [404, "NoSuchBucket", 1],
  ])("names a lasting %i %s after %i tries", async (status, code, tries) => {
    const intercept = vi.fn(async () => ({ status, body: `<Error><Code>${code}</Code></Error>` }));
    gateway.intercept = intercept;
    await expect(publishTo(bucket, first)).rejects.toThrow(`${status} ${code}`);
    expect(intercept).toHaveBeenCalledTimes(tries);
  });

  test("a rollback whose reply is lost goes back only once", async () => {
    for (const region of [first, second, third]) await publishTo(bucket, region);
    atNext("PUT catalog.bin", (_, perform) => perform().then(() => Promise.reject()));
    await rollBack(bucket, "town");
    expect(await livePacks(bucket)).toEqual({ town: second.entry.pack });
  });

  test("a publisher whose pack is pruned under it uploads the pack again", async () => {
    await publishTo(bucket, first);
    atNext("PUT catalog.bin", async (_, perform) => {
      expect(await prune(bucket, Date.now() + 25 * HOUR_MS)).toEqual([second.entry.pack]);
      return perform();
    });
    expect(await publishTo(bucket, second)).toHaveLength(2);
    expect(await livePacks(bucket)).toEqual({ town: second.entry.pack });
  });

  test("a pack that an unfinished prune has marked is refused, until the next prune ends", async () => {
    for (const region of [first, second]) await publishTo(bucket, region);
    atNext("DELETE", async () => ({ status: 403 }));
    await expect(prune(bucket, Date.now() + 25 * HOUR_MS)).rejects.toThrow("403");
    await expect(publishTo(bucket, first)).rejects.toThrow("is being pruned");
    expect(await prune(bucket, Date.now())).toEqual([first.entry.pack]);
    await publishTo(bucket, first);
    expect(await livePacks(bucket)).toEqual({ town: first.entry.pack });
  });
});
