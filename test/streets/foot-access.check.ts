import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { serveMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

test("OSRM's foot table, where OSRM and Valhalla agree", async () => {
  const cases = JSON.parse(readFileSync(sharedPath("reference/foot-access/cases.json"), "utf8"));
  const { route } = await serveMap(sharedPath("reference/foot-access/cases.osm.pbf"));
  const isPassable = async (from, to) => (await route({ from, to, detour: 0 })).distance < 700;
  const differing = [];
  for (const one of cases) {
    const ours = { forw: await isPassable(one.from, one.to), backw: await isPassable(one.to, one.from) };
    if (Object.entries(one.passable).some(([direction, right]) => ours[direction] !== right)) differing.push(one);
  }
  const total = cases.filter(({ consensus }) => consensus).length;
  const passed = total - differing.filter(({ consensus }) => consensus).length;
  const lines = differing.map(({ way, node, consensus }) => JSON.stringify({ ...way, node, consensus }));
  console.log(`${passed} of ${total} consensus cases pass. We differ from OSRM on:\n${lines.join("\n")}`);
  expect(total).toBe(151);
  expect(passed).toBeGreaterThanOrEqual(148);
});
