import { RamblaError } from "../../tiles/errors.ts";
import { wrapLon } from "../../tiles/geo.ts";
import { readManifest } from "../storage/atlas.ts";
import { presentPoint } from "./present.ts";
import type { HealthReply, RegionsReply } from "./replies.ts";
import type { Session } from "./session.ts";

/** Bounds the reads of one health check. With more regions, each check draws its own. */
const PROBED_REGIONS = 6;

export async function regions(session: Session): Promise<RegionsReply> {
  const entries = await session.entries();
  return {
    regions: entries.map(({ name, bounds: [west, south, east, north], centre, timeZone, date, attribution }) => ({
      name,
      bounds: [wrapLon(west), south, wrapLon(east), north],
      centre: presentPoint(centre),
      timeZone,
      date,
      attribution,
    })),
  };
}

/** Reads the catalog and manifests from storage itself, and verifies them. */
export async function health({ service, access }: Session): Promise<HealthReply> {
  access.bypassCache();
  const entries = await service.atlas.refresh(access);
  if (entries.length === 0) throw new RamblaError("StorageUnavailable", "The catalog names no region.");
  const first = Math.floor(Math.random() * entries.length);
  const probed = [...entries.slice(first), ...entries.slice(0, first)].slice(0, PROBED_REGIONS);
  await Promise.all(probed.map((entry) => readManifest(access, entry)));
  return { status: "ok", regions: entries.length };
}
