import { DAY_S, HOUR_S } from "./clock.ts";

export const SLOT_START_HOURS = [0, 7, 9, 11, 12, 14, 16, 18, 19, 21] as const;

export const WEATHERS = [
  "clear",
  "partly-cloudy",
  "scattered-clouds",
  "mostly-cloudy",
  "overcast",
  "fog",
  "rain",
  "snow",
  "unknown",
] as const;
export type Weather = (typeof WEATHERS)[number];

/** The routing paper's context, in local time. */
export interface Context {
  /** An index into SLOT_START_HOURS. */
  slot: number;
  /** 0 is Monday. */
  weekday: number;
  /** 0 is January. */
  month: number;
  /** Undefined asks for the average over all weather. */
  weather: Weather | undefined;
}

export function contextAt(wallS: number, weather: Weather | undefined): Context {
  const day = Math.floor(wallS / DAY_S);
  const hour = (wallS - day * DAY_S) / HOUR_S;
  return {
    slot: SLOT_START_HOURS.findLastIndex((start) => start <= hour),
    // 1 January 1970 was a Thursday.
    weekday: (((day + 3) % 7) + 7) % 7,
    month: new Date(wallS * 1000).getUTCMonth(),
    weather,
  };
}
