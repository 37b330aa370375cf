import { expect, test } from "vitest";
import { mutatePacks } from "../support/faults.ts";
import { gridTown } from "../support/grid-town.ts";
import { mutateRequests } from "../support/mutate-requests.ts";
import { NOON } from "../support/service.ts";

const COUNT = 10_000;
const MAX_MEMORY_BYTES = 2 ** 30;

test("10,000 mutated requests get a sound reply or a clear refusal", { timeout: 120_000 }, async () => {
  const tally = await mutateRequests(COUNT);
  console.log("requests", tally);
  expect(Math.min(tally.answered, tally.refused)).toBeGreaterThan(COUNT / 10);
  expect(process.resourceUsage().maxRSS * 1024).toBeLessThan(MAX_MEMORY_BYTES);
});

test("10,000 mutated packs and catalogs give the right walk or a 503", { timeout: 150_000 }, async () => {
  const { built, at } = await gridTown();
  const requests = [at(2, 2), at(6, 3), at(11, 11)].map((to) => ({ from: at(1, 1), to, time: NOON, steps: true }));
  const tally = await mutatePacks(built, requests, COUNT);
  console.log("packs", tally);
  expect(Math.min(tally.right, tally.refused)).toBeGreaterThan(COUNT / 20);
  expect(process.resourceUsage().maxRSS * 1024).toBeLessThan(MAX_MEMORY_BYTES);
});
