import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../package.json" with { type: "json" };
import { RamblaError } from "../../tiles/errors.ts";
import { type Bounds, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { MAX_JSON_BYTES } from "./limits.ts";

/** A large city. Overpass servers are shared, and their operators ask for extracts to be used for more. */
const MAX_AREA_KM2 = 500;
/** Overpass's own default. A query that asks for more is less likely to be admitted. */
const QUERY_TIMEOUT_S = 180;
/** The query's time, and as much again twice over for the queue and the download. */
const DEADLINE_S = 3 * QUERY_TIMEOUT_S;
const ATTEMPTS = 3;
/** What the public server's usage policy asks for. */
const BUSY_PAUSE_S = 30;

function areaKm2([west, south, east, north]: Bounds): number {
  const widthM = ((east - west + 360) % 360 || 360) * metresPerDegreeLon((south + north) / 2);
  return (widthM * (north - south) * METRES_PER_DEGREE) / 1e6;
}

/** Of relations only multipolygons, because a bus route or a border would bring half a country with it. */
function queryFor([west, south, east, north]: Bounds): string {
  const box = `(${[south, west, north, east].map((degrees) => degrees.toFixed(7))})`;
  const objects = `(node${box};way${box};relation["type"="multipolygon"]${box};);`;
  return `[out:json][timeout:${QUERY_TIMEOUT_S}];${objects}(._;>;);out body qt;`;
}

/** Overpass answers 429 while this address has no free slot, and 504 while the server is too busy. */
async function ask(server: URL, query: string, progress: (message: string) => void): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(server, {
      method: "POST",
      headers: { "User-Agent": `rambla/${manifest.version} (builds walking routes; one query a build)` },
      body: new URLSearchParams({ data: query }),
      signal: AbortSignal.timeout(DEADLINE_S * 1000),
    });
    if (response.ok) return response;
    await response.body?.cancel();
    const askedS = Number.parseInt(response.headers.get("Retry-After") ?? "", 10);
    const pauseS = askedS >= 0 ? askedS : BUSY_PAUSE_S;
    const isBusy = response.status === 429 || response.status === 504;
    if (!isBusy || attempt === ATTEMPTS || pauseS > DEADLINE_S) {
      throw new Error(`it answered ${response.status} ${response.statusText}`);
    }
    progress(`${server.host} is busy (${response.status}). Asking again in ${pauseS} s`);
    await sleep(pauseS * 1000);
  }
}

async function bodyOf(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    byteCount += chunk.length;
    if (byteCount > MAX_JSON_BYTES) throw new Error(`its reply is over ${MAX_JSON_BYTES / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * An Overpass server's reply for a box. A query that runs out of time or memory still answers 200, with what it has
 * so far and a remark: `parseMap` refuses such a reply, as it does one that is cut short.
 */
export async function downloadMap(bounds: Bounds, server: URL, progress: (message: string) => void): Promise<Buffer> {
  const sizeKm2 = areaKm2(bounds);
  if (sizeKm2 > MAX_AREA_KM2) {
    throw new RamblaError(
      "BadInput",
      `The box covers ${Math.ceil(sizeKm2)} km², and Overpass is asked for at most ${MAX_AREA_KM2}. ` +
        "Download an .osm.pbf extract and give it as MAP: --bbox then clips it.",
    );
  }
  progress(`Downloading the map from ${server.host}`);
  try {
    return await bodyOf(await ask(server, queryFor(bounds), progress));
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = cause instanceof Error ? cause.message : message;
    throw new RamblaError("BadInput", `The download from the Overpass server ${server.host} failed: ${reason}.`, {
      cause: error,
    });
  }
}
