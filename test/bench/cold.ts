// Prints what a walk costs from cold: storage, CPU on workerd, and dollars. Name cities to run only those.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { WORKER_SCRIPT } from "../../build/cli/package/dist.ts";
import { quantile } from "../../build/evaluate/statistics.ts";
import type { BuiltRegion } from "../../build/pack/options.ts";
import { buildCity, CITY_NAMES } from "../support/cities.ts";
import { countColdReads } from "../support/cold-reads.ts";
import { urlOf } from "../support/service.ts";
import { startIsolates } from "./isolates.ts";

const WALKS = 200;
const ISOLATES = 11;
const DELAY_MS = 30;
/** Dollars for a million requests, CPU milliseconds and R2 reads on Cloudflare's paid plan. */
const PRICES = { request: 0.3, cpuMs: 0.02, read: 0.36 };

const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
const spread = (values: number[]) =>
  `${+quantile(values, 0.5)!.toFixed(1)} (p95 ${+quantile(values, 0.95)!.toFixed(1)})`;

async function measureCpu(built: BuiltRegion, urls: string[]) {
  const { isolates, close } = await startIsolates(built, ISOLATES);
  const cpu = { first: [] as number[], cached: [] as number[], uncached: [] as number[] };
  try {
    for (const [i, isolate] of isolates.entries()) {
      await isolate.release("first");
      cpu.first.push(await isolate.measure(urls[i]));
    }
    const [isolate] = isolates;
    for (const url of urls) await isolate.measure(url);
    for (const url of urls) cpu.cached.push(await isolate.measure(url));
    for (const [i, url] of urls.entries()) {
      await isolate.release(`release-${i}`);
      // A health check reads the catalog at once.
      await isolate.measure(urlOf("/health"));
      cpu.uncached.push(await isolate.measure(url));
    }
  } finally {
    await close();
  }
  return cpu;
}

const asked = process.argv.slice(2);
for (const name of CITY_NAMES.filter((city) => asked.length === 0 || asked.includes(city))) {
  const { built, walks } = await buildCity(name, WALKS);
  const { rounds, reads, kilobytes } = await countColdReads(built, walks);
  const delayed = await countColdReads(built, walks.slice(0, 40), { delayMs: DELAY_MS });
  const bare = await countColdReads(built, walks.slice(0, 40), { delayMs: DELAY_MS, hasManifest: false });
  const cpu = await measureCpu(
    built,
    walks.map((walk) => urlOf("/v1/route", walk)),
  );
  // A hit spares the reads of R2, and still pays for decoding its tiles, as one in the Cache API does.
  const dollars = (hits: number) =>
    (PRICES.request + PRICES.cpuMs * mean(cpu.uncached) + PRICES.read * (1 - hits) * mean(reads)).toFixed(2);
  console.log(`${name}: default walks with steps, up to 1.5 km, median (p95)
  manifest cached, no tiles
    rounds ${spread(rounds)}, target 2 (p95 3)
    reads ${spread(reads)}, target 6
    kilobytes ${spread(kilobytes)}, target 250
    milliseconds at ${DELAY_MS} a read ${spread(delayed.ms)}
  nothing cached
    rounds ${spread(bare.rounds)}, target 4 (p95 5)
    milliseconds at ${DELAY_MS} a read ${spread(bare.ms)}
  CPU milliseconds on workerd
    an isolate's first request ${spread(cpu.first)}
    uncached tiles ${spread(cpu.uncached)}, target p95 10
    cached tiles ${spread(cpu.cached)}
  dollars a million routes at 0, 90 and 99% hits ${[0, 0.9, 0.99].map(dollars).join(", ")}, target 0.50 at 90%`);
}
console.log(`Worker bundle ${Math.round(gzipSync(readFileSync(WORKER_SCRIPT)).length / 1000)} KB gzipped, target 150`);
