import { type Clock, DAY_S, fromWallS, HOUR_S, offsetS } from "../../tiles/clock.ts";

/** A time as it was written. Without an offset it is a region's wall time. */
export interface WrittenTime {
  wallS: number;
  offsetS: number | undefined;
}

// The extended or the basic form. A "+" that was not escaped in a URL arrives as a space.
const ISO_8601 =
  /^([12]\d{3})-?(\d\d)-?(\d\d)(?:[T ]([01]\d|2[0-3])(?::?([0-5]\d)(?::?([0-5]\d)(?:[.,]\d+)?)?)?(?:(Z)|([-+ ])([01]\d)(?::?([0-5]\d))?)?)?$/i;

/** Undefined for anything but a date and time that exist. */
export function parseTime(text: string): WrittenTime | undefined {
  const match = ISO_8601.exec(text);
  if (!match) return undefined;
  const [, year, month, day, hour = 0, minute = 0, second = 0, utc, sign, offsetHours = 0, offsetMinutes = 0] = match;
  const dayMs = Date.UTC(+year, +month - 1, +day);
  if (+month < 1 || +month > 12 || +day < 1 || dayMs >= Date.UTC(+year, +month)) return undefined;
  return {
    wallS: dayMs / 1000 + +hour * HOUR_S + +minute * 60 + +second,
    offsetS: utc || sign ? (sign === "-" ? -1 : 1) * (+offsetHours * HOUR_S + +offsetMinutes * 60) : undefined,
  };
}

export function instantOf(time: WrittenTime, clock: Clock): number {
  return time.offsetS === undefined ? fromWallS(clock, time.wallS) : time.wallS - time.offsetS;
}

/** ISO 8601 on the region's clock, with its offset. Written out, because toISOString takes a microsecond. */
export function formatTime(timeS: number, clock: Clock): string {
  // Before standard time an offset could hold seconds, which ISO 8601 cannot write.
  const offsetMinutes = Math.round(offsetS(clock, timeS) / 60);
  const wallS = timeS + offsetMinutes * 60;
  const date = new Date(wallS * 1000);
  const ofDayS = wallS - Math.floor(wallS / DAY_S) * DAY_S;
  const day = `${date.getUTCFullYear()}-${twoDigits(date.getUTCMonth() + 1)}-${twoDigits(date.getUTCDate())}`;
  const offset = (offsetMinutes < 0 ? "-" : "+") + formatMinutes(Math.abs(offsetMinutes));
  return `${day}T${formatMinutes(Math.floor(ofDayS / 60))}:${twoDigits(ofDayS % 60)}${offset}`;
}

/** As HH:MM. */
export function formatMinutes(minutes: number): string {
  return `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

function twoDigits(value: number): string {
  return value < 10 ? `0${value}` : `${value}`;
}
