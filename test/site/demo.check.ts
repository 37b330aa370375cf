import { readFile } from "node:fs/promises";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, test } from "vitest";
import { parseMap } from "../../build/osm/read.ts";
import { buildRegion } from "../../build/pack/region.ts";
import { launchBrowser } from "../support/browser.ts";
import { drawMap } from "../support/draw.ts";
import { serveRegions } from "../support/workerd.ts";
import { buildTown } from "./town.ts";

const NAMES = ["<script>", 'a&b"', "<img src=x onerror=alert(1)>"];
const village = drawMap(
  `
  a-----------------b
  |                 |
  |                 |
  |                 |
  |                 |
  |                 |
  |        p        |
  c--------e--------d`,
  {
    cellM: 20,
    ways: {
      ab: { highway: "residential", name: "Top Street" },
      bd: { highway: "residential", name: "Side Street" },
      ac: { highway: "residential", name: NAMES[0] },
      ced: { highway: "residential", name: NAMES[1] },
    },
    nodes: { p: { amenity: "cafe", name: NAMES[2] } },
  },
);

const town = await buildTown();
const villageMap = await parseMap(Buffer.from(village.xml), "village.osm");
const worker = await serveRegions([town.region, await buildRegion(villageMap, { name: "village<b>" })]);
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), worker.close()]));

const ACROSS_TOWN = `from=${town.from}&to=${town.to}&time=2026-06-05T14:00`;
const DAY_WALK = [0x14, 0x47, 0x6b];
const NIGHT_WALK = [0x7f, 0xf0, 0xe6];

const settled = (page: Page) => page.locator('body[aria-busy="false"]').waitFor({ state: "attached" });
const stateOf = (page: Page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

async function open(fragment: string, options?: BrowserContextOptions) {
  const page = await browser.newPage(options);
  await page.goto(`${worker.url}/#${fragment}`);
  await settled(page);
  return page;
}

/** Where a colour shows on the screen, in the part of the map that no card covers. */
async function pixelsOf(page: Page, colour: number[]) {
  const png = await page.screenshot({ clip: { x: 400, y: 50, width: 640, height: 490 } });
  const found = await page.evaluate(
    async ([bytes, wanted]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      const pixels = Array.from({ length: data.length / 4 }, (_, pixel) => pixel);
      return pixels.filter((pixel) =>
        wanted.every((value, channel) => Math.abs(data[4 * pixel + channel] - value) < 8),
      );
    },
    [[...png], colour],
  );
  return new Set(found);
}

test("the drawn walk changes with the hour, and a link restores it", async () => {
  const page = await open(ACROSS_TOWN);
  const byDay = await pixelsOf(page, DAY_WALK);
  const dayPlaces = await page.locator("#highlights").innerText();
  await page.getByRole("slider", { name: "Hour" }).press("End");
  await settled(page);
  const byNight = await pixelsOf(page, NIGHT_WALK);
  const moved = [...byNight].filter((pixel) => !byDay.has(pixel)).length;
  console.log(`walk pixels: ${byDay.size} at 14:00, ${byNight.size} at 23:00, ${moved} of them new`);
  // The two markers alone are 1,200 pixels.
  expect(Math.min(byDay.size, byNight.size)).toBeGreaterThan(2500);
  expect(moved).toBeGreaterThan(1000);
  const nightPlaces = await page.locator("#highlights").innerText();
  expect(nightPlaces).not.toBe(dayPlaces);
  expect(await page.locator("#verdict").innerText()).toMatch(/more buys .* street life/);

  await page.reload();
  await settled(page);
  expect(await page.locator("#hour-text").innerText()).toBe("23:00");
  expect(await page.locator("#highlights").innerText()).toBe(nightPlaces);
});

test("the ends move by click, drag and keyboard", async () => {
  const page = await open(ACROSS_TOWN);
  const end = page.getByRole("button", { name: /^End/ });
  const moved = async (action: () => Promise<void>) => {
    const before = stateOf(page);
    await action();
    await settled(page);
    return ["from", "to"].filter((name) => stateOf(page).get(name) !== before.get(name));
  };
  expect(await moved(() => page.mouse.click(600, 300))).toEqual(["from"]);
  expect(await moved(() => page.mouse.click(900, 300))).toEqual(["to"]);
  expect(await moved(() => end.press("ArrowLeft"))).toEqual(["to"]);
  expect(await moved(() => page.locator("#map canvas").press("Enter"))).toEqual(["from"]);
  const drag = async () => {
    await end.hover();
    await page.mouse.down();
    await page.mouse.move(800, 250, { steps: 3 });
    await page.mouse.up();
  };
  expect(await moved(drag)).toEqual(["to"]);
});

test("loops, GPX, reach and floors", async () => {
  const page = await open(`${ACROSS_TOWN}&distance=2000`);
  await page.getByRole("radio", { name: "Loop" }).check();
  await settled(page);
  expect(await page.locator("#distance").innerText()).toMatch(/^(1\.[89]|2\.[012]) km$/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "GPX" }).click(),
  ]);
  expect(await readFile(await download.path(), "utf8")).toContain("<trkpt");
  await page.getByRole("radio", { name: "Reach" }).check();
  await settled(page);
  expect((await pixelsOf(page, DAY_WALK)).size).toBeGreaterThan(1000);
  await page.getByRole("combobox", { name: "Floor" }).selectOption("Floor 2");
  await page.mouse.click(700, 300);
  await settled(page);
  expect(stateOf(page).get("from_level")).toBe("2");
});

test("on a phone, every region opens on a walk, with credit", async () => {
  const page = await open("", { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true });
  expect(await page.locator("#distance").innerText()).toMatch(/km$|^\d{3} m$/);
  await page.getByRole("combobox", { name: "Region" }).selectOption("village<b>");
  await page.waitForURL(/from=9\.1/);
  await settled(page);
  expect(await page.locator("#distance").innerText()).toMatch(/^\d{3} m$/);
  await page.getByRole("link", { name: /OpenStreetMap/ }).click({ trial: true });
  expect(await page.locator("#controls").evaluate((form) => form.scrollWidth)).toBeLessThanOrEqual(360);
});

test("errors are in plain words", async () => {
  const page = await open(`from=${town.from}&to=5.1,41.5`);
  expect(await page.getByRole("alert").innerText()).toBe(
    "There is no street or path near that point. Move it closer to one.",
  );
  await page.route("**/v1/route?*", (route) => route.abort());
  await page.getByRole("button", { name: "Reverse" }).click();
  await settled(page);
  expect(await page.getByRole("alert").innerText()).toMatch(/^The server did not answer/);
});

test("names from the map stay text", async () => {
  const page = await open(`from=${village.at.a}&to=${village.at.d}&time=2026-06-05T14:00`);
  const text = await page.locator("#panel").textContent();
  for (const name of NAMES) expect(text).toContain(name);
  expect(await page.locator("body script, #panel img, b").count()).toBe(0);
});
