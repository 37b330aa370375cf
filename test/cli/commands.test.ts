import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { readCatalog } from "../../build/cli/store/folder.ts";
import { type Outcome, rambla, startRambla } from "../support/cli.ts";
import { scratchFolders } from "../support/scratch.ts";
import { listen } from "../support/web-host.ts";
import { ACROSS, ACROSS_FLAGS, cornerAt, GRID_XML } from "./grid.ts";

const newFolder = scratchFolders();
const home = newFolder();
const [map, out] = [join(home, "Grid town.osm"), join(home, "out")];
let built: Outcome;

beforeAll(async () => {
  writeFileSync(map, GRID_XML);
  built = await rambla("build", map, "--out", out);
});

test("build names the region after its map, and reports on standard error", () => {
  expect(built).toMatchObject({ code: 0, stdout: "", stderr: expect.stringContaining("Built Grid town into") });
});

test("route prints what serve answers, and serve follows a rebuild", async () => {
  const dir = newFolder();
  cpSync(out, dir, { recursive: true });
  const server = startRambla(["serve", dir, "--port", "0"], { env: { CATALOG_REFRESH_S: "0.1" } });
  onTestFinished(() => void server.stop());
  const url = await server.printed(/http:\/\/127\.0\.0\.1:\d+/);
  const query = `${new URLSearchParams(ACROSS)}&steps=true&via=${cornerAt(2, 9)}&via=${cornerAt(9, 2)}&from_level=0`;
  const served = await (await fetch(`${url}/v1/route?${query}`)).text();
  const more = ["--steps", `--via=${cornerAt(2, 9)}`, `--via=${cornerAt(9, 2)}`, "--from-level=0"];
  expect(await rambla("route", dir, ...ACROSS_FLAGS, ...more)).toEqual({ code: 0, stdout: `${served}\n`, stderr: "" });
  expect(JSON.parse(served).features[0].properties.snapped).toHaveLength(4);
  expect(await (await fetch(url)).text()).toContain("<title>");

  await rambla("build", map, "--out", dir, "--name", "west", "--bbox=9.1,48.5,9.125,48.6", "--timezone=Asia/Tokyo");
  const regions = async () => (await (await fetch(`${url}/v1/regions`)).json()).regions;
  await vi.waitFor(async () => expect(await regions()).toHaveLength(2), { timeout: 20_000 });
  const west = (await regions())[1];
  expect(west).toMatchObject({ name: "west", timeZone: "Asia/Tokyo" });
  expect(west.bounds[2]).toBeLessThan(9.125);

  server.child.kill("SIGTERM");
  await server.ended;
  await vi.waitFor(() => expect(fetch(url)).rejects.toThrow());
});

test.each([
  ["BadRequest", ["--from=9,48"]],
  ["BadRequest", [...ACROSS_FLAGS, "--detour=far"]],
  ["OutsideCoverage", ["--from", "-73.98,40.75", "--to", "-73.99,40.76"]],
])("route prints the body of a %s and fails", async (code, flags) => {
  const outcome = await rambla("route", out, ...flags);
  expect(JSON.parse(outcome.stdout)).toEqual({ code, message: expect.any(String) });
  expect(outcome.code).toBe(1);
});

test("inspect verifies a folder, and finds one changed byte", async () => {
  expect(await rambla("inspect", out)).toMatchObject({ code: 0, stdout: expect.stringMatching(/verified +yes/) });
  const dir = newFolder();
  cpSync(out, dir, { recursive: true });
  const pack = join(dir, (await readCatalog(dir)).regions[0].pack);
  writeFileSync(
    pack,
    readFileSync(pack).map((byte, index) => (index === 200 ? byte ^ 1 : byte)),
  );
  expect(await rambla("inspect", dir)).toMatchObject({ code: 1, stderr: expect.stringContaining("is corrupt") });
});

test.each([
  [["biuld"], "Did you mean build?"],
  [["build", map], "--out"],
  [["build", "--out", out], "Give a MAP"],
  [["build", join(home, "none.osm"), "--out", out], "does not exist"],
  [["build", map, "--out", map], "not a directory"],
  [["build", map, "--out", out, "--timezone=Mars/Olympus"], "not a time zone"],
  [["build", map, "--out", out, "--checkins", join(home, "none.csv")], "none.csv"],
  [["build", map, "--out", out, "--bbox=9.1,48,9,48.1"], "West must be less"],
  [["serve", home], "holds no region"],
  [["serve", out, "--port=http"], "whole number"],
  [["publish", out, "--bucket=s3://rambla"], "https://"],
])("mistake %#: one message, and the output is untouched", async (args, message) => {
  const before = readFileSync(join(out, "catalog.bin"));
  const { code, stderr } = await rambla(...args);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readFileSync(join(out, "catalog.bin"))).toEqual(before);
});

test("a port that is taken and keys that are missing are named", async () => {
  const other = await listen((_, response) => response.end());
  const { port } = new URL(other);
  expect((await rambla("serve", out, "--port", port)).stderr).toMatch(/^error: Port \d+ is in use/);
  expect((await rambla("publish", out, "--bucket", other)).stderr).toMatch(/^error: Set AWS_ACCESS_KEY_ID/);
});
