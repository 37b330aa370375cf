import { existsSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { readCatalog } from "../../build/cli/store/folder.ts";
import { rambla } from "../support/cli.ts";
import { scratchFolders } from "../support/scratch.ts";
import { listen } from "../support/web-host.ts";

const newFolder = scratchFolders();
const BOX = "8.999,47.999,9.003,48.003";
const MAP = {
  osm3s: { timestamp_osm_base: "2026-03-01T10:00:00Z" },
  elements: [
    { type: "way", id: 1, nodes: [1, 2, 3], tags: { highway: "footway" } },
    ...[9, 9.002, 9.01].map((lon, index) => ({ type: "node", id: index + 1, lon, lat: 48 })),
  ],
};

type Answer = (response: ServerResponse) => void;
const whole: Answer = (response) => response.end(JSON.stringify(MAP));
const busy =
  (status: number): Answer =>
  (response) =>
    response.writeHead(status, { "Retry-After": "0" }).end();

/** Builds from a server that gives these answers in turn. */
async function buildFrom(answers: Answer[], box = BOX) {
  const asked: { query: string | null; agent?: string }[] = [];
  const server = await listen(async (request, response) => {
    asked.push({ query: new URLSearchParams(await text(request)).get("data"), agent: request.headers["user-agent"] });
    answers[asked.length - 1](response);
  });
  const folder = newFolder();
  const [out, saved] = [join(folder, "out"), join(folder, "map.json")];
  const outcome = await rambla("build", `--bbox=${box}`, "--overpass", server, "--out", out, "--save-map", saved);
  return { ...outcome, asked, out, saved };
}

test("says who asks, waits out a busy server, clips the reply and keeps it", async () => {
  const { code, asked, out, saved } = await buildFrom([busy(429), busy(504), whole]);
  expect(code).toBe(0);
  expect(asked[2].agent).toMatch(/^rambla\/\d/);
  expect(asked[2].query).toContain("way(47.9990000,8.9990000,48.0030000,9.0030000)");
  const [region] = (await readCatalog(out)).regions;
  expect(region).toMatchObject({ name: BOX, date: expect.stringContaining("2026-03-01"), bounds: [9, 48, 9.002, 48] });
  expect(JSON.parse(readFileSync(saved, "utf8"))).toEqual(MAP);
});

const timedOut = { ...MAP, remark: 'runtime error: Query timed out in "print" at line 1 after 181 seconds.' };

test.each<[string, Answer[], RegExp]>([
  ["a query that timed out", [(response) => response.end(JSON.stringify(timedOut))], /incomplete.*timed out/],
  ["a reply that ends early", [(response) => response.end(JSON.stringify(MAP).slice(0, -2))], /cut off/],
  ["a broken connection", [(response) => response.write("{", () => response.destroy())], /download .* failed/],
  ["a web page", [(response) => response.end("<html><p>Error</p></html>")], /not an OSM map/],
  ["a refusal", [busy(400)], /answered 400/],
  ["a server that stays busy", [busy(429), busy(429), busy(429)], /answered 429/],
])("%s is an error, and leaves nothing behind", async (_, answers, message) => {
  const { code, stderr, asked, out, saved } = await buildFrom(answers);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(message) });
  expect(asked).toHaveLength(answers.length);
  expect([out, saved].filter(existsSync)).toEqual([]);
});

test("does not ask for a whole country", async () => {
  const { code, stderr, asked } = await buildFrom([], "6,47,15,55");
  expect({ code, stderr, asked }).toEqual({ code: 1, stderr: expect.stringContaining("extract"), asked: [] });
});
