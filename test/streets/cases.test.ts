import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { serveMap } from "../support/service.ts";
import cases from "./cases/cases.json" with { type: "json" };

test.each(cases)("$name", async ({ name, why, from, to, query, expect: right }) => {
  const { route } = await serveMap(fileURLToPath(new URL(`cases/${name}.osm`, import.meta.url)));
  const walk = route({ from, to, detour: 0, ...query });
  if (right.noRoute) return expect(walk, why).rejects.toMatchObject({ status: 422 });
  const { distance } = await walk;
  expect(distance, why).toBeGreaterThanOrEqual(right.minMeters);
  expect(distance, why).toBeLessThanOrEqual(right.maxMeters);
});
