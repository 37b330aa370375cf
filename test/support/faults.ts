import { expect } from "vitest";
import type { BuiltRegion } from "../../build/pack/options.ts";
import type { RangeCache } from "../../functions/storage/access.ts";
import { MemorySource } from "../../functions/storage/memory.ts";
import { CATALOG_KEY } from "../../tiles/catalog.ts";
import { seededRandom } from "../../tiles/random.ts";
import type { ByteRange } from "../../tiles/source.ts";
import { serveBuilt } from "./service.ts";

export type Fault = (bytes: Uint8Array | null, key: string, range?: ByteRange) => Promise<Uint8Array | null>;

/** A bucket that records its reads and passes each through a fault, if one is set. */
export class FaultySource extends MemorySource {
  fault: Fault | undefined;
  readonly reads: { key: string; range?: ByteRange }[] = [];

  override async read(key: string, range?: ByteRange) {
    this.reads.push({ key, range });
    const bytes = await super.read(key, range);
    return this.fault ? this.fault(bytes, key, range) : bytes;
  }
}

export function memoryCache(): RangeCache & { held: Map<string, Uint8Array> } {
  const held = new Map<string, Uint8Array>();
  return {
    held,
    get: async (key, { offset, length }) => held.get(`${key} ${offset} ${length}`),
    put: async (key, { offset, length }, bytes) => void held.set(`${key} ${offset} ${length}`, new Uint8Array(bytes)),
  };
}

/** A copy with a flipped bit, a run of noise or zeros, a piece left out, or its end cut off. */
function damage(bytes: Uint8Array, random: () => number): Uint8Array {
  const copy = new Uint8Array(bytes);
  const start = Math.floor(random() * bytes.length);
  const end = Math.min(bytes.length, start + 1 + Math.floor(random() * 64));
  const kind = Math.floor(random() * 5);
  if (kind === 0) copy[start] ^= 1 << Math.floor(random() * 8);
  if (kind === 1) for (let i = start; i < end; i++) copy[i] = random() * 256;
  if (kind === 2) copy.fill(0, start, end);
  if (kind === 3) return copy.copyWithin(start, end).subarray(0, bytes.length - (end - start));
  return kind === 4 ? copy.subarray(0, start) : copy;
}

/** Serves damaged copies of a region, each from cold. Each must give the sound copy's reply or a 503, then heal. */
export async function mutatePacks(built: BuiltRegion, requests: Record<string, unknown>[], count: number) {
  const ask = (service: ReturnType<typeof serveBuilt>, i: number) => service.get("/v1/route", requests[i]);
  const sound = serveBuilt([built]);
  const expected = await Promise.all(requests.map(async (_, i) => (await ask(sound, i)).text()));
  const tally = { right: 0, refused: 0 };
  for (let seed = 0; seed < count; seed++) {
    const random = seededRandom(seed);
    const service = serveBuilt([built], { cache: memoryCache() });
    const key = random() < 0.1 ? CATALOG_KEY : built.entry.pack;
    const original = service.source.objects.get(key)!;
    service.source.objects.set(key, damage(original, random));
    const i = seed % requests.length;
    const response = await ask(service, i);
    if (response.ok) {
      expect(await response.text(), `seed ${seed}`).toBe(expected[i]);
      tally.right++;
      continue;
    }
    expect([response.status, (await response.json()).code], `seed ${seed}`).toEqual([503, "StorageUnavailable"]);
    service.source.objects.set(key, original);
    expect(await (await ask(service, i)).text(), `seed ${seed}, mended`).toBe(expected[i]);
    tally.refused++;
  }
  return tally;
}
