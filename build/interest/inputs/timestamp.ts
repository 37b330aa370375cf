import { DAY_S, HOUR_S } from "../../../tiles/clock.ts";
import { parseNumber } from "./number.ts";

/** A time as it is written: what the clock showed, and that clock's offset from UTC if the text gives it. */
export interface Stamp {
  wallS: number;
  offsetS: number | undefined;
}

export const MONTH_NAMES =
  "january february march april may june july august september october november december".split(" ");

const CLOCK = String.raw`(\d{1,2})(?:[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)? ?(?:([ap])\.?m\.?)?`;
const ZONE = String.raw` ?(z|utc|gmt)? ?(?:([+-])(\d{1,2}):?(\d\d)?)?(?: utc| \(.*\)|\[.*\])?`;
/** Three parts of a date, in whichever order, then the time. */
const WRITTEN = new RegExp(String.raw`^(\w+)([-/. ]) ?(\w+)[-/., ]+(\d+)(?:t|[,.]? +(?:at )?)${CLOCK}${ZONE}$`, "i");
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
/** Foursquare and Twitter put the year last: Jun 16 21:29:30 +0000 2012. */
const YEAR_LAST = /^([a-z]+) +(\d+) (\d+:.*) (\d{4})$/i;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)?(Z|[+-][\d:]+)?$/;
/** The start of a date such as 03/04/2012, which could have the day or the month first. */
export const EITHER_ORDER = /^(?:[a-z]+,? )?(\d\d?)[-/ ](\d\d?)[-/ ](\d\d+)/i;

/** Spreadsheets count days from 30 December 1899. */
const SPREADSHEET_1970_DAYS = 25_569;
const EARLIEST_S = Date.UTC(1980, 0) / 1000;
const LATEST_S = Date.UTC(2100, 0) / 1000;

/** From 0 for a name or its abbreviation, else -1. */
export function indexOfName(names: readonly string[], text: string): number {
  return text.length < 3 ? -1 : names.findIndex((name) => name.startsWith(text.toLowerCase()));
}

function monthNumber(text: string): number {
  return Number(text) || indexOfName(MONTH_NAMES, text) + 1;
}

function parseDateS([first, mark, second, third]: string[], isDayFirst: () => boolean): number {
  let [year, month, day] = [third, second, first];
  if (/^\d{4}$/.test(first)) [year, day] = [first, third];
  else if (/^\D/.test(first) || (/^\d/.test(second) && mark !== "." && !isDayFirst())) [month, day] = [first, second];
  const century = year.length > 2 ? 0 : Number(year) < 80 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), monthNumber(month) - 1, Number(day)));
  return date.getUTCMonth() === monthNumber(month) - 1 ? date.getTime() / 1000 : Number.NaN;
}

function parseClockS([hours, minutes = "0", seconds = "0", half]: (string | undefined)[]): number {
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59 || Number(seconds) > 60) return Number.NaN;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return hour * HOUR_S + Number(minutes) * 60 + Number(seconds);
}

function parseWritten(text: string, isDayFirst: () => boolean): Stamp | undefined {
  const parts =
    WRITTEN.exec(text) ??
    WRITTEN.exec(text.replace(WEEKDAY, "").replace(YEAR_LAST, "$1 $2 $4 $3")) ??
    WRITTEN.exec(text.replace(COMPACT, (_, y, m, d, h, i, s = "00", z = "") => `${y}-${m}-${d}T${h}:${i}:${s}${z}`));
  if (!parts) return undefined;
  const [utc, sign, hours = "0", minutes = "0"] = parts.slice(9);
  if (Number(hours) > 14 || Number(minutes) > 59) return undefined;
  return {
    wallS: parseDateS(parts.slice(1, 5), isDayFirst) + parseClockS(parts.slice(5, 9)),
    offsetS: utc || sign ? (sign === "-" ? -1 : 1) * (Number(hours) * HOUR_S + Number(minutes) * 60) : undefined,
  };
}

export function spreadsheetS(days: number): number {
  return Math.round((days - SPREADSHEET_1970_DAYS) * DAY_S);
}

/** Between 1980 and 2100 a spreadsheet's days, and the epoch's seconds down to nanoseconds, do not overlap. */
function parseCount(text: string): Stamp | undefined {
  // A spreadsheet that shows 1.33391E+09 has thrown away the hours.
  if (/^\d[.,]\d{0,6}e/i.test(text)) return undefined;
  let count = parseNumber(text);
  if (!Number.isFinite(count)) return undefined;
  if (count < 1e5) return { wallS: spreadsheetS(count), offsetS: undefined };
  while (count >= LATEST_S) count /= 1000;
  return { wallS: Math.floor(count), offsetS: 0 };
}

/** Undefined unless the text is a date with a time of day. `isDayFirst` is asked only about 03/04/2012 and the like. */
export function parseStamp(text: string, isDayFirst: () => boolean): Stamp | undefined {
  if (text.length > 100) return undefined;
  const stamp = parseWritten(text, isDayFirst) ?? parseCount(text);
  return stamp && stamp.wallS >= EARLIEST_S && stamp.wallS < LATEST_S ? stamp : undefined;
}
