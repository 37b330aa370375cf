import findZone from "@photostructure/tz-lookup";
import { type Clock, tabulateClock } from "../../tiles/clock.ts";
import { RamblaError } from "../../tiles/errors.ts";
import { wrapLon } from "../../tiles/geo.ts";
import { estimateInterest } from "../interest/estimate.ts";
import { findSightings } from "../landmarks/sight.ts";
import type { OsmMap } from "../osm/map.ts";
import { buildNetwork } from "../streets/build.ts";
import { type BuildOptions, type BuiltRegion, DEFAULT_SPREAD } from "./options.ts";
import { packRegion } from "./pack.ts";

/** Enough nodes for a median. */
const ZONE_SAMPLE = 1000;

/** The given zone's clock, or that of the map's median point, which a far-flung ferry route does not move. */
export function clockOf(map: OsmMap, timeZone?: string): Clock {
  if (map.lon.length === 0) throw new RamblaError("BadInput", "The map has no nodes.");
  const stride = Math.ceil(map.lon.length / ZONE_SAMPLE);
  const median = (column: Float64Array): number => {
    const sample = column.filter((_, node) => node % stride === 0).sort();
    return sample[sample.length >> 1];
  };
  const zone = timeZone ?? findZone(median(map.lat), wrapLon(median(map.lon)));
  try {
    return tabulateClock(zone);
  } catch (cause) {
    throw new RamblaError("BadInput", `"${zone}" is not a time zone. Give an IANA name such as Europe/Madrid.`, {
      cause,
    });
  }
}

/** Turns a map, and whatever else the options name, into a pack. */
export async function buildRegion(map: OsmMap, options: BuildOptions): Promise<BuiltRegion> {
  const { name, progress, tileJunctions } = options;
  const {
    vicinityM = DEFAULT_SPREAD.vicinityM,
    sigmaM = DEFAULT_SPREAD.sigmaM,
    lambda = DEFAULT_SPREAD.lambda,
  } = options;
  const clock = clockOf(map, options.timeZone);
  progress?.("Finding where people can walk");
  const network = buildNetwork(map);
  progress?.("Estimating visits");
  const interest = await estimateInterest(map, clock, options);
  progress?.("Scoring landmarks");
  const landmarks = await findSightings(map, network, options);
  progress?.("Packing tiles");
  const spread = { vicinityM, sigmaM, lambda };
  const built = packRegion({ name, date: map.date, clock, network, interest, landmarks, spread, tileJunctions });
  return { ...built, counts: { ...network.counts, ...interest.counts, ...landmarks.counts, ...built.counts } };
}
