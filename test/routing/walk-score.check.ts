import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { buildMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";
import { serveRegions } from "../support/workerd.ts";

const inputs = { checkins: sharedPath("walk-score/checkins.csv.gz"), weather: sharedPath("nyc/weather.csv") };
const workerd = await serveRegions([await buildMap(sharedPath("maps/manhattan.osm.pbf"), inputs)]);
afterAll(() => workerd.close());

async function walkScore(detour, familiarity) {
  const args = [sharedPath("walk-score/score.mjs"), workerd.url.replace(/\/$/, ""), detour];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: { FAMILIARITY: familiarity } });
  console.log(`detour ${detour}, familiarity ${familiarity}: ${stdout}`);
  const score = JSON.parse(stdout);
  expect(score.unanswered).toBeLessThanOrEqual(0.01 * score.walks);
  expect(Math.abs(score.shortestVsReferencePercent)).toBeLessThanOrEqual(3);
  expect(score).toMatchObject({ overBudget: 0, retracing: 0, misstatedDistance: 0 });
  return score;
}

test("a detour of 500 m passes far more held-out check-ins, and more in the right context", async () => {
  const { gainPercent, gainWithWrongContextPercent } = await walkScore("500", "1");
  expect(gainPercent).toBeGreaterThanOrEqual(130);
  expect(gainPercent - gainWithWrongContextPercent).toBeGreaterThanOrEqual(25);
});

test("the default detour doubles them for little extra length", async () => {
  const { gainPercent, medianExtraPercent } = await walkScore("default", "1");
  expect(gainPercent).toBeGreaterThanOrEqual(100);
  expect(medianExtraPercent).toBeLessThanOrEqual(10);
});

test.each(["500", "default"])("a visitor's walks count too, at %s", async (detour) => {
  await walkScore(detour, "0");
});
