import { expect, test } from "vitest";
import { tryMutant } from "./mutation.ts";

const MUTANTS = 10_000;
const MAX_MUTANT_MS = 2000;
const MAX_PROCESS_MB = 1000;

test("10,000 mutated map files give a sound walk or a clear error, in bounded time and memory", async () => {
  const counts: Record<string, number> = {};
  const faults: string[] = [];
  let slowestMs = 0;
  for (let seed = 0; seed < MUTANTS; seed++) {
    const startMs = performance.now();
    const outcome = await tryMutant(seed).catch((error) => faults.push(error.message.slice(0, 200)) && "faulty");
    const tookMs = performance.now() - startMs;
    if (tookMs > MAX_MUTANT_MS) faults.push(`Mutant ${seed} took ${Math.round(tookMs)} ms`);
    slowestMs = Math.max(slowestMs, tookMs);
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  const peakMb = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(`${JSON.stringify(counts)}; the slowest took ${Math.round(slowestMs)} ms; peak memory ${peakMb} MB`);
  expect(faults).toEqual([]);
  expect(peakMb).toBeLessThan(MAX_PROCESS_MB);
});
