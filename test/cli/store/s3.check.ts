import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { rambla, startRambla } from "../../support/cli.ts";
import { scratchFolders } from "../../support/scratch.ts";
import { sharedPath } from "../../support/shared.ts";
import { startSeaweed } from "./seaweed.ts";
import { publishingSuite, TEST_ENV } from "./suite.ts";

const newFolder = scratchFolders();
let server: Awaited<ReturnType<typeof startSeaweed>>;

beforeAll(async () => {
  server = await startSeaweed(newFolder());
});
afterAll(() => server?.close());

function run(args: string[], env = {}) {
  return startRambla(args, { env: { ...TEST_ENV, RAMBLA_BUCKET: server.url, ...env } }).ended;
}

describe("on SeaweedFS", () => {
  publishingSuite(() => server.url);

  test("two commands at once publish two real cities, which inspect then verifies", async () => {
    const folders = [newFolder(), newFolder()];
    await rambla("build", sharedPath("maps/monaco.osm.pbf"), "--out", folders[0]);
    await rambla("build", sharedPath("maps/milan.osm.pbf"), "--out", folders[1]);
    const outcomes = await Promise.all(folders.map((folder) => run(["publish", folder, "--prune"])));
    expect(outcomes).toMatchObject([{ code: 0 }, { code: 0 }]);
    const { code, stdout } = await run(["inspect", server.url]);
    expect(stdout).toMatch(/^milan\n.*verified +yes\nmonaco\n.*verified +yes\n$/s);
    expect(code).toBe(0);

    const mistyped = await run(["publish", folders[0]], { AWS_SECRET_ACCESS_KEY: "mistyped" });
    expect(mistyped).toMatchObject({ code: 1, stderr: expect.stringContaining("403 SignatureDoesNotMatch") });
    const misnamed = await run(["publish", folders[0], "--bucket", `${server.url}s`]);
    expect(misnamed).toMatchObject({ code: 1, stderr: expect.stringContaining("NoSuchBucket") });
  });
});
