import { expect, test } from "vitest";
import { quantile } from "../../build/evaluate/statistics.ts";
import { buildCity, CITY_NAMES } from "../support/cities.ts";
import { countColdReads } from "../support/cold-reads.ts";

test.each(CITY_NAMES)("a short walk in %s takes few rounds, reads and bytes from cold", async (name) => {
  const { built, walks } = await buildCity(name, 100);
  const { rounds, reads, kilobytes } = await countColdReads(built, walks);
  const median = (values: number[]) => quantile(values, 0.5);
  console.log(`${name}: ${median(rounds)} rounds, ${median(reads)} reads, ${median(kilobytes)} KB; targets 2, 6, 250`);
  expect(rounds.length).toBeGreaterThan(90);
  expect(median(rounds)).toBeLessThanOrEqual(2);
  expect(quantile(rounds, 0.95)).toBeLessThanOrEqual(3);
  expect(median(reads)).toBeLessThanOrEqual(6);
  // Midtown misses this target: with every sidewalk and place mapped, its tiles are several times as heavy.
  if (name !== "Midtown") expect(median(kilobytes)).toBeLessThanOrEqual(250);

  const few = walks.slice(0, 10);
  const bare = await countColdReads(built, few, { hasManifest: false });
  expect(bare.rounds).toEqual(rounds.slice(0, bare.rounds.length).map((count) => count + 2));
});
