import { expect, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { seededPairs } from "../bench/pairs.ts";
import { serveMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";
import { expectMatrixOfRoutes, shareOfGoodLoops } from "./walks.ts";

test.each(["manhattan-midtown", "milan", "monaco", "helsinki-centre"])("loops and matrices on %s", async (name) => {
  const path = sharedPath("maps", `${name}.osm.pbf`);
  const served = await serveMap(path);
  const map = await readMap(path);
  const starts = seededPairs(map, { count: 100, seed: 11 }).map(({ from }) => from);
  for (const distance of [1000, 3000, 5000]) {
    const share = await shareOfGoodLoops(served, starts, distance);
    console.log(`${name}: ${Math.round(100 * share)}% of loops of ${distance} m are good`);
    expect.soft(share).toBeGreaterThanOrEqual(0.9);
  }
  for (const context of [{ time: "2026-05-13T12:00" }, { time: "2026-05-13T19:50", avoid: "steps" }]) {
    await expectMatrixOfRoutes(served, starts.slice(0, 15), context);
  }
});
