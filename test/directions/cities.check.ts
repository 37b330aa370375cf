import { expect, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { seededPairs } from "../bench/pairs.ts";
import { serveMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

test.each([
  ["helsinki-centre.osm.pbf", 9],
  ["manhattan-midtown.osm.pbf", 6],
])("directions on %s have names, and at most %d steps a kilometre", async (file, mostStepsPerKm) => {
  const path = sharedPath("maps", file);
  const { route } = await serveMap(path);
  const stepsPerKm = [];
  let outdoorM = 0;
  let namedM = 0;
  for (const pair of seededPairs(await readMap(path), { count: 500, minM: 300, seed: 3 })) {
    const walk = await route({ ...pair, detour: 0, steps: true }).catch((error) => void expect(error.status).toBe(422));
    if (!walk) continue;
    stepsPerKm.push((1000 * walk.steps.length) / walk.distance);
    // Replies round to a tenth of a metre.
    expect(Math.abs(walk.steps.reduce((left, { distance }) => left - distance, walk.distance))).toBeLessThan(0.11);
    for (const { distance, name, level } of walk.steps) {
      if (level) continue;
      outdoorM += distance;
      if (name) namedM += distance;
    }
  }
  const median = stepsPerKm.sort((a, b) => a - b)[stepsPerKm.length >> 1];
  const named = `${((100 * namedM) / outdoorM).toFixed(1)}% of the distance on the ground named`;
  console.log(`${file}: ${stepsPerKm.length} walks, ${median.toFixed(1)} steps a kilometre, ${named}`);
  expect(stepsPerKm.length).toBeGreaterThan(450);
  expect(namedM / outdoorM).toBeGreaterThanOrEqual(0.9);
  expect(median).toBeLessThanOrEqual(mostStepsPerKm);
});
