import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startRambla } from "../support/cli.ts";
import { sharedPath } from "../support/shared.ts";

test.each(readdirSync(sharedPath("maps")))("%s builds, and routes over HTTP on workerd", async (name) => {
  const demo = startRambla(["demo", sharedPath("maps", name), "--port=0"]);
  onTestFinished(() => void demo.stop());
  const response = await fetch(`${await demo.printed(/http\S+\/v1\/route\S+/)}&steps=true`);
  expect(response.status).toBe(200);
  const { distance, shortest, steps } = (await response.json()).features[0].properties;
  expect(shortest.distance).toBeGreaterThan(300);
  expect(distance).toBeGreaterThanOrEqual(shortest.distance);
  expect(steps.at(-1).type).toBe("arrive");
  console.log(`${name}: ${distance} m in ${steps.length} steps`);
});
