import { copyFile, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { bundleForBrowsers } from "../../build/cli/package/bundle.ts";
import { DIST, PACKAGE_ROOT } from "../../build/cli/package/dist.ts";
import { writeRegion } from "../../build/cli/store/folder.ts";
import { launchBrowser } from "../support/browser.ts";
import { listen } from "../support/web-host.ts";
import { serveRegions } from "../support/workerd.ts";
import { buildTown } from "./town.ts";

const manual = await readFile(join(PACKAGE_ROOT, "docs/site.md"), "utf8");
const snippets = new Map(
  manual.split(/^## /m).flatMap((section) => {
    const snippet = /```html\n(.*?)```/s.exec(section)?.[1];
    return snippet ? [[section.split("\n")[0], snippet] as const] : [];
  }),
);

const town = await buildTown();
const site = await mkdtemp(join(tmpdir(), "rambla-site-"));
await bundleForBrowsers();
await copyFile(join(DIST, "browser.js"), join(site, "rambla.js"));
await symlink(join(PACKAGE_ROOT, "node_modules"), join(site, "modules"));
await writeFile(join(site, "blank.json"), JSON.stringify({ version: 8, sources: {}, layers: [] }));
await writeRegion(join(site, "walks"), town.region);

/** The site author's own host, on another origin than the Worker: files and ranges, nothing more. */
const TYPES: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
const host: RequestListener = async (request, response) => {
  const path = new URL(request.url!, "http://127.0.0.1").pathname;
  const bytes = await readFile(join(site, path)).catch(() => undefined);
  if (!bytes) return response.writeHead(404).end();
  response.setHeader("Content-Type", TYPES[extname(path).replace("mjs", "js")] ?? "application/octet-stream");
  const [first, last] = request.headers.range?.match(/\d+/g)?.map(Number) ?? [];
  if (first === undefined) return response.end(bytes);
  response.writeHead(206, { "Content-Range": `bytes ${first}-${last}/${bytes.length}` });
  response.end(bytes.subarray(first, last + 1));
};
const worker = await serveRegions([town.region]);
const browser = await launchBrowser();

afterAll(async () => {
  await browser.close();
  await worker.close();
  await rm(site, { recursive: true });
});

/** Runs a snippet with only its addresses changed, and its map made visible to the test. */
async function run(heading: string) {
  const html = snippets
    .get(heading)!
    .replaceAll(/https:\/\/unpkg\.com\/(.+?)@[\d.]+\//g, "/modules/$1/")
    .replaceAll("https://tiles.openfreemap.org/styles/liberty", "/blank.json")
    .replaceAll("http://127.0.0.1:8787", worker.url)
    .replace("const map =", "const map = globalThis.shown =");
  await writeFile(join(site, "page.html"), `<!doctype html><meta charset="utf-8">${html}`);
  const page = await browser.newPage();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${await listen(host)}/page.html`);
  return { page, requests };
}

/** The lines that MapLibre has drawn in the layers whose names hold `layer`, once there are any. */
async function drawnLines(page: Page, layer: string) {
  const lines = await page.waitForFunction(`(() => {
    const drawn = globalThis.shown?.loaded() ? shown.queryRenderedFeatures() : [];
    const lines = drawn.filter((feature) => feature.layer.id.includes("${layer}"));
    return lines.length > 0 && lines.map(({ geometry, properties }) => ({ numbers: geometry.coordinates.flat(2), properties }));
  })()`);
  return (await lines.jsonValue()) as { numbers: number[]; properties: Record<string, unknown> }[];
}

async function expectWalkAcrossTown(page: Page, layer: string) {
  const lons = (await drawnLines(page, layer)).flatMap(({ numbers }) => numbers.filter((_, index) => index % 2 === 0));
  expect(Math.min(...lons)).toBeCloseTo(town.from[0], 2);
  expect(Math.max(...lons)).toBeCloseTo(town.to[0], 2);
  expect(new Set(lons).size).toBeGreaterThan(4);
}

async function expectLeafletWalk(page: Page) {
  const line = page.locator(".leaflet-overlay-pane path").first();
  expect((await line.boundingBox())!.width).toBeGreaterThan(250);
  expect((await line.getAttribute("d"))!.split("L").length).toBeGreaterThan(3);
}

test("the manual has five snippets, each of ten lines at most", () => {
  expect([...snippets.values()].map((snippet) => snippet.trim().split("\n").length <= 10)).toEqual(Array(5).fill(true));
});

test("MapLibre draws a reply as it is", async () => {
  await expectWalkAcrossTown((await run("MapLibre")).page, "walk");
});

test("Leaflet Routing Machine draws a route and lists our directions", async () => {
  const { page, requests } = await run("Leaflet Routing Machine");
  await expectLeafletWalk(page);
  const reply = await (await fetch(requests.find((url) => url.startsWith(worker.url))!)).json();
  const listed = await page.locator(".leaflet-routing-alt").first().textContent();
  expect(reply.routes[0].legs[0].steps.length).toBeGreaterThan(2);
  for (const step of reply.routes[0].legs[0].steps) expect(listed).toContain(step.maneuver.instruction);
});

test("maplibre-gl-directions draws a route", async () => {
  await expectWalkAcrossTown((await run("maplibre-gl-directions")).page, "routeline");
});

test("the library routes in the page, with no Worker", async () => {
  const { page, requests } = await run("Without a Worker");
  await expectLeafletWalk(page);
  expect(requests.filter((url) => url.startsWith(worker.url))).toEqual([]);
  expect(requests.filter((url) => url.includes("/walks/")).length).toBeGreaterThan(1);
});

test("the map layers draw streets of differing liveliness", async () => {
  const streets = await drawnLines((await run("Map layers")).page, "streets");
  expect(new Set(streets.map(({ properties }) => properties.liveliness)).size).toBeGreaterThan(3);
});
