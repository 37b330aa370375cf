import { SLOT_START_HOURS } from "../../tiles/context.ts";
import { type LonLat, UNITS_PER_DEGREE, wrapLon } from "../../tiles/geo.ts";
import type { Snapped } from "../routing/answers.ts";
import type { ContextReply, SnappedReply } from "./replies.ts";
import type { Outcome } from "./session.ts";
import { formatMinutes, formatTime } from "./time.ts";
import { WEATHER_ATTRIBUTION } from "./weather.ts";

export const SLOTS = SLOT_START_HOURS.map(
  (start, slot) => `${formatMinutes(start * 60)}-${formatMinutes((SLOT_START_HOURS[slot + 1] ?? 24) * 60)}`,
);
export const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
export const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** Adding 0 turns -0 into the 0 that JSON would make of it, so the library's replies equal the server's. */
export function roundTo(value: number, perUnit: number): number {
  return Math.round(value * perUnit) / perUnit + 0;
}

/** For metres and seconds. */
export function tenths(value: number): number {
  return roundTo(value, 10);
}

export function presentPoint(point: LonLat, perDegree = UNITS_PER_DEGREE): LonLat {
  return [roundTo(wrapLon(point[0]), perDegree), roundTo(point[1], perDegree)];
}

export function presentSnapped({ location, distanceM }: Snapped): SnappedReply {
  return { location: presentPoint(location), distance: tenths(distanceM) };
}

export function presentContext({ answer: { context, dark }, region, timeS }: Outcome): ContextReply {
  return {
    time: formatTime(timeS, region.manifest.clock),
    slot: SLOTS[context.slot],
    weekday: WEEKDAYS[context.weekday],
    month: MONTHS[context.month],
    weather: context.weather ?? "average",
    dark,
  };
}

export function presentAttribution({ region, live }: Outcome): string {
  return live?.weather ? `${region.entry.attribution}; ${WEATHER_ATTRIBUTION}` : region.entry.attribution;
}
