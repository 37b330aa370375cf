import { type Clock, DAY_S, fromWallS, toWallS } from "../../../tiles/clock.ts";
import { BadRow, type Row } from "./row.ts";
import type { Table } from "./table.ts";
import { quote } from "./text.ts";
import { EITHER_ORDER, parseStamp, spreadsheetS } from "./timestamp.ts";

/** A time stands in one column, or in `date` and `time`, or in `year`, `month`, `day` and `hour`. */
export const TIME_FIELDS = {
  time: [
    ...["utc_time", "time_utc", "utc_timestamp", "timestamp_utc", "datetime_utc", "date_utc", "utc_date", "utc"],
    ...["timestamp", "datetime", "time", "checkin_time", "checkin_at", "created_at", "visited_at", "visit_time"],
    ...["local_time", "time_local", "local_datetime", "unix_s", "unix", "unix_time", "unix_timestamp", "epoch"],
    ...["timestamp_ms", "epoch_ms", "ts", "time_hour", "dt", "dt_iso", "valid", "observed_at", "hour", "date"],
  ],
  date: ["local_date", "checkin_date"],
  year: [],
  month: [],
  day: [],
};
type TimeField = keyof typeof TIME_FIELDS;

const TIME_OF_DAY = /^\d\d?(?::| ?[ap]\.?m|$)/i;
const SPREADSHEET_DAY = /^\d{5}$/;
/** Fewer rows than this could all fall on midnight by chance. */
const MIN_ROWS_TO_JUDGE = 5;

function timeText<Field extends string>(row: Row<Field | TimeField>): string {
  const time = row.text("time");
  if (!TIME_OF_DAY.test(time)) return time;
  const date =
    row.has("year") && !row.has("date")
      ? `${row.text("year")}-${row.text("month")}-${row.text("day")}`
      : row.text("date");
  if (SPREADSHEET_DAY.test(date))
    return `${new Date(spreadsheetS(Number(date)) * 1000).toISOString().slice(0, 10)} ${time}`;
  // Beside a whole timestamp, a bare hour is only a summary of it.
  if (time.length <= 2 && /:/.test(date) && !/[T ]0?0:00(:00)?$/.test(date)) return date;
  return `${date.replace(/[T ]\d+:.*/, "")} ${time}`.trim();
}

/** A day above 12 anywhere in the file settles the order for all of it. */
function findDayFirst<Field extends string>(table: Table<Field | TimeField>): boolean {
  const seen = [new Set<number>(), new Set<number>(), new Set<number>()];
  let example = "";
  table.scan((row) => {
    const parts = EITHER_ORDER.exec(timeText(row));
    if (!parts) return;
    example ||= `line ${row.line}: the date ${quote(parts[0])}`;
    for (const [place, values] of seen.entries()) values.add(Number(parts[place + 1]));
  });
  const [dayFirst, monthFirst] = seen.map((values) => [...values].some((value) => value > 12));
  const mayEndInDay = seen[2].size > Math.max(2, seen[0].size) && [...seen[2]].every((value) => value <= 31);
  if (dayFirst !== monthFirst && !(dayFirst && mayEndInDay)) return dayFirst;
  throw table.error(
    `${example} is ambiguous, as the file's dates do not settle the order of day and month. Write dates as YYYY-MM-DD`,
  );
}

/** The offset that the file states for times without one: in the column's name, or above the header as Open-Meteo does. */
function statedOffsetS<Field extends string>(table: Table<Field | TimeField>): number | undefined {
  const zone = /(?:utc|gmt)(?:([+-])(\d\d?):?(\d\d)?)?/i.exec(table.header("time") ?? "");
  if (zone) return (zone[1] === "-" ? -60 : 60) * (Number(zone[2] ?? 0) * 60 + Number(zone[3] ?? 0));
  const [names = [], values = []] = table.layout.preamble;
  const offsetS = Number.parseInt(values[names.indexOf("utc_offset_seconds")], 10);
  return Number.isNaN(offsetS) ? undefined : offsetS;
}

/** Makes the function that gives a row's instant, in seconds since 1970. */
export function timeReader<Field extends string>(
  table: Table<Field | TimeField>,
  clock: Clock,
): (row: Row<Field | TimeField>) => number {
  const fileOffsetS = statedOffsetS(table);
  let dayFirst: boolean | undefined;
  const isDayFirst = (): boolean => {
    dayFirst ??= findDayFirst(table);
    return dayFirst;
  };
  return (row): number => {
    const text = timeText(row);
    const stamp = parseStamp(text, isDayFirst);
    if (!stamp) {
      if (text === "") throw new BadRow("time is missing");
      throw new BadRow(`time ${quote(text)} is not a date with a time of day, such as 2024-05-31T18:30:00+02:00`);
    }
    const offsetS = stamp.offsetS ?? fileOffsetS;
    return offsetS === undefined ? fromWallS(clock, stamp.wallS) : stamp.wallS - offsetS;
  };
}

/** Dates that were exported as timestamps would put everything into one hour slot. */
export function requireHours<Field extends string>(table: Table<Field>, timesS: number[], clock: Clock): void {
  const isMidnight = (timeS: number): boolean => timeS % DAY_S === 0 || toWallS(clock, timeS) % DAY_S === 0;
  if (timesS.length >= MIN_ROWS_TO_JUDGE && timesS.every(isMidnight)) {
    throw table.error("every time is midnight, so the file holds dates. The time of day is needed too");
  }
}
