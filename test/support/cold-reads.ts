import { setTimeout as sleep } from "node:timers/promises";
import { Engine } from "../../functions/routing/engine.ts";
import { routeParameters } from "../../functions/service/parameters.ts";
import { parse } from "../../functions/service/parse.ts";
import { createService, Session } from "../../functions/service/session.ts";
import { route } from "../../functions/service/walks.ts";
import { Access } from "../../functions/storage/access.ts";
import { folderSource } from "../../functions/storage/folder.ts";
import { RamblaError } from "../../tiles/errors.ts";
import type { ByteRange } from "../../tiles/source.ts";

/** What each walk asks of storage when no tile is cached. Pairs that no walk joins are left out. */
export async function countColdReads(dir: string, walks: object[], { hasManifest = true, delayMs = 0 } = {}) {
  const bucket = folderSource(dir);
  let [rounds, pending] = [0, 0];
  async function read(key: string, range?: ByteRange) {
    if (pending++ === 0) rounds++;
    const [bytes] = await Promise.all([bucket.read(key, range), sleep(delayMs)]);
    pending--;
    return bytes;
  }
  const warm = createService({ refreshS: 3600 });
  const warming = new Access({ source: bucket });
  await warm.atlas.open(warming, (await warm.atlas.refresh(warming))[0]);

  const columns = { rounds: [] as number[], reads: [] as number[], kilobytes: [] as number[], ms: [] as number[] };
  for (const walk of walks) {
    rounds = 0;
    const access = new Access({ source: { read } });
    const service = hasManifest ? { ...warm, engine: new Engine() } : createService();
    const startMs = performance.now();
    try {
      await route(new Session(service, access), parse(routeParameters, Object.entries(walk)));
    } catch (error) {
      if (error instanceof RamblaError && ["NoRoute", "OutsideCoverage"].includes(error.code)) continue;
      throw error;
    }
    columns.ms.push(performance.now() - startMs);
    columns.rounds.push(rounds);
    columns.reads.push(access.reads);
    columns.kilobytes.push(access.bytes / 1000);
  }
  return columns;
}
