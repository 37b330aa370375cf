import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { WORKER_SCRIPT } from "../../build/cli/package/dist.ts";
import { countColdReads } from "../support/cold-reads.ts";
import { urlOf } from "../support/service.ts";
import { startIsolates } from "./isolates.ts";
import { heading, quantile, report } from "./report.ts";

const ISOLATES = 11;
const DELAY_MS = 30;
/** Dollars for a million requests, CPU milliseconds and R2 reads on Cloudflare's paid plan. */
const PRICES = { request: 0.3, cpuMs: 0.02, read: 0.36 };

const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

function reportMedian(label: string, values: number[], options: { unit?: string; atMost?: number }) {
  report(label, quantile(values, 0.5), { ...options, note: `p95 ${Number(quantile(values, 0.95).toPrecision(3))}` });
}

async function measureCpu(dir: string, urls: string[]) {
  const { isolates, close } = await startIsolates(dir, ISOLATES);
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

/** What a default walk with steps costs from cold: storage, CPU on workerd, and dollars. */
export async function benchCold(cities: { name: string; dir: string; pairs: object[] }[]) {
  for (const { name, dir, pairs } of cities) {
    const walks = pairs.map((pair) => ({ ...pair, steps: true }));
    heading(`${name}: from cold, medians`);
    const { rounds, reads, kilobytes } = await countColdReads(dir, walks);
    reportMedian("rounds, manifest cached", rounds, { atMost: 2 });
    report("rounds, manifest cached, p95", quantile(rounds, 0.95), { atMost: 3 });
    reportMedian("reads", reads, { atMost: 6 });
    reportMedian("bytes", kilobytes, { unit: "KB", atMost: 250 });
    const delayed = await countColdReads(dir, walks.slice(0, 40), { delayMs: DELAY_MS });
    const bare = await countColdReads(dir, walks.slice(0, 40), { delayMs: DELAY_MS, hasManifest: false });
    reportMedian("rounds, nothing cached", bare.rounds, { atMost: 4 });
    reportMedian(`latency at ${DELAY_MS} ms a read, manifest cached`, delayed.ms, { unit: "ms" });
    reportMedian(`latency at ${DELAY_MS} ms a read, nothing cached`, bare.ms, { unit: "ms" });

    const cpu = await measureCpu(
      dir,
      walks.map((walk) => urlOf("/v1/route", walk)),
    );
    reportMedian("CPU on workerd, an isolate's first request", cpu.first, { unit: "ms" });
    reportMedian("CPU on workerd, cached tiles", cpu.cached, { unit: "ms" });
    reportMedian("CPU on workerd, uncached tiles", cpu.uncached, { unit: "ms" });
    report("CPU on workerd, uncached tiles, p95", quantile(cpu.uncached, 0.95), { unit: "ms", atMost: 10 });
    for (const hits of [0, 0.9, 0.99]) {
      // A hit spares the reads of R2, and still pays for decoding its tiles, as one in the Cache API does.
      const dollars = PRICES.request + PRICES.cpuMs * mean(cpu.uncached) + PRICES.read * (1 - hits) * mean(reads);
      report(`a million routes, ${100 * hits}% from cache`, dollars, {
        unit: "$",
        atMost: hits === 0.9 ? 0.5 : undefined,
      });
    }
  }
  heading("the Worker");
  report("bundle, gzipped", gzipSync(readFileSync(WORKER_SCRIPT)).length / 1000, { unit: "KB", atMost: 150 });
}
