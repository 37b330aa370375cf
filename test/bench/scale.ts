import { on, once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import autocannon from "autocannon";
import { openRouter } from "rambla";
import WebSocket from "ws";
import { startWorkerd } from "../../build/cli/workerd.ts";
import { createRouter } from "../../functions/service/router.ts";
import { folderSource } from "../../functions/storage/folder.ts";
import { pathOf } from "../support/service.ts";
import { timeBuild, withContexts } from "./cities.ts";
import { writeMetropolis } from "./metropolis.ts";
import { heading, quantile, report } from "./report.ts";
import { timeSideBySide } from "./time.ts";

const LOAD_S = Number(process.env.LOAD_S ?? 60);
const MAX_ISOLATE_MB = 96;
const SAMPLE_MS = 200;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Serves a folder and samples the isolate's heap and buffers through workerd's inspector. */
async function peakMbWhile(dir, collects, work) {
  const port = await freePort();
  const workerd = await startWorkerd(dir, 0, {}, port);
  const socket = new WebSocket(`ws://127.0.0.1:${port}/core:user:rambla`);
  await once(socket, "open");
  /** workerd gets round to a collection only after a request, so an idle Worker is given some. */
  async function call(method) {
    socket.send(JSON.stringify({ id: 1, method }));
    const poke = setInterval(async () => (await fetch(`${workerd.url}/v1/regions`)).arrayBuffer(), SAMPLE_MS);
    try {
      for await (const [data] of on(socket, "message", { signal: AbortSignal.timeout(30_000) })) {
        const { id, result } = JSON.parse(data);
        if (id === 1) return result;
      }
    } finally {
      clearInterval(poke);
    }
  }
  let [peakMb, isWorking] = [0, true];
  async function watch() {
    for (let isLast = false; !isLast; await sleep(SAMPLE_MS)) {
      isLast = !isWorking;
      if (collects) await call("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await call("Runtime.getHeapUsage");
      peakMb = Math.max(peakMb, (usedSize + backingStorageSize) / 2 ** 20);
    }
  }
  try {
    await Promise.all([watch(), work(workerd.url).finally(() => (isWorking = false))]);
    return peakMb;
  } finally {
    socket.close();
    await workerd.close();
  }
}

/** Does the work twice: with a collection before each sample, and with the garbage left to V8. */
async function reportMemory(label, dir, work) {
  for (const collects of [true, false]) {
    const peakMb = await peakMbWhile(dir, collects, work);
    report(`peak heap and buffers ${label}, ${collects ? "in use" : "with garbage"}`, peakMb, {
      unit: "MB",
      atMost: MAX_ISOLATE_MB,
    });
  }
}

async function benchLoad(dir, pairs) {
  let next = 0;
  const setupRequest = (request) => ({ ...request, path: pathOf("/v1/route", pairs[next++ % pairs.length]) });
  await reportMemory("under load", dir, async (url) => {
    const result = await autocannon({
      url,
      connections: 64,
      duration: LOAD_S,
      timeout: 30,
      requests: [{ setupRequest }],
    });
    const refused = result.statusCodeStats[422]?.count ?? 0;
    const note = `of ${result.requests.total}; ${refused} had no walk`;
    report(`failed requests in ${LOAD_S} s with 64 connections`, result.errors + result.non2xx - refused, {
      atMost: 0,
      note,
    });
  });
}

async function benchLongest(dir, pairs) {
  const source = folderSource(dir);
  const reads = [];
  const lengthsKm = [];
  for (const pair of pairs) {
    let count = 0;
    const router = createRouter({ read: (key, range) => ++count && source.read(key, range) });
    lengthsKm.push((await router.route({ ...pair, steps: true })).features[0].properties.distance / 1000);
    reads.push(count);
  }
  const range = `${Math.min(...lengthsKm).toFixed(1)} to ${Math.max(...lengthsKm).toFixed(1)} km`;
  // The free plan allows a request 1,000 reads of R2.
  report(`most reads for a walk of ${range}, from cold`, Math.max(...reads), { atMost: 1000 });
  await reportMemory("over those walks", dir, async (url) => {
    for (const pair of pairs) {
      const reply = await fetch(url + pathOf("/v1/route", { ...pair, steps: true }));
      if (!reply.ok) throw new Error(await reply.text());
      await reply.arrayBuffer();
    }
  });
}

export async function benchScale(root, milan) {
  heading("A synthetic metropolis of ten times Milan, with 100,000 places and a million check-ins");
  const [tenth, whole] = [1, 10].map((scale) => {
    const city = writeMetropolis(root, scale);
    const dir = join(root, `metropolis-${scale}`);
    return { ...city, dir, ...timeBuild(city.map, dir, ["--checkins", city.checkins]) };
  });
  const note = `${whole.buildS.toFixed(1)} s for ${whole.ways} ways, ${(whole.bytes / 1e6).toFixed(1)} MB`;
  report("build time over that of a tenth", whole.buildS / tenth.buildS, { unit: "x", atMost: 12, note });
  report("peak memory over that of a tenth", whole.peakMb / tenth.peakMb, { unit: "x", atMost: 12 });
  report("peak memory", whole.peakMb, { unit: "MB", atMost: 4096 });

  for (const [name, { dir }, pairs] of [
    ["Milan", milan, milan.pairs.slice(0, 100)],
    ["a tenth", tenth, withContexts(tenth.pairs(100, 100, 1500))],
    ["the metropolis", whole, withContexts(whole.pairs(100, 100, 1500))],
  ]) {
    const router = await openRouter(dir);
    const asks = [{ detour: 0 }, {}].map(
      (more) => async (pair) => JSON.stringify(await router.route({ ...pair, ...more })),
    );
    const [shortest, usual] = await timeSideBySide(pairs, asks, { warmUps: 10 });
    report(`a warm short walk in ${name}, detour=0`, quantile(shortest, 0.5), {
      unit: "ms",
      note: `default ${quantile(usual, 0.5).toFixed(2)} ms`,
    });
  }
  await benchLoad(whole.dir, withContexts(whole.pairs(50_000, 100, 1500)));
  await benchLongest(whole.dir, withContexts(whole.pairs(5, 18_000, 18_500)));
}
