import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { PACKAGE_ROOT, WORKER_SCRIPT } from "../../build/cli/package/dist.ts";
import { QUIET_WRANGLER, wranglerConfig } from "../../build/cli/wrangler.ts";
import { rambla, start } from "../support/cli.ts";

const MAX_GZIPPED_BYTES = 150_000;

test("wrangler deploy --dry-run passes in a checkout", async () => {
  const options = { cwd: PACKAGE_ROOT, env: QUIET_WRANGLER };
  const { code, stdout, stderr } = await start("npx", ["--no", "--", "wrangler", "deploy", "--dry-run"], options).ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toMatch(/env\.BUCKET \(rambla\)/);
  const gzippedBytes = gzipSync(readFileSync(WORKER_SCRIPT)).length;
  expect(gzippedBytes).toBeLessThan(MAX_GZIPPED_BYTES);
  console.log(`The Worker is ${gzippedBytes} bytes gzipped`);
});

test("rambla deploy passes its settings on", async () => {
  const settings = ["--bucket-name=walks", "--allowed-origins=https://example.com", "--rate-limit=600"];
  const { code, stdout, stderr } = await rambla("deploy", "--dry-run", ...settings);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain("env.BUCKET (walks)");
  expect(stdout).toContain('env.ALLOWED_ORIGINS ("https://example.com")');
  expect(stdout).toContain("env.RATE_LIMITER (600 requests/60s)");
});

test("wrangler.toml and rambla deploy describe the same Worker", () => {
  const file = unstable_readConfig({ config: join(PACKAGE_ROOT, "wrangler.toml") });
  const assets = { directory: join(PACKAGE_ROOT, file.assets.directory) };
  const generated = JSON.stringify(wranglerConfig({ name: "rambla", bucketName: "rambla" }));
  expect({ ...file, assets }).toMatchObject(JSON.parse(generated));
});
