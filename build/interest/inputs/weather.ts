import { HOUR_S } from "../../../tiles/clock.ts";
import { WEATHERS, type Weather } from "../../../tiles/context.ts";
import { type Bounds, distanceM, unwrapLon } from "../../../tiles/geo.ts";
import { groupBy } from "../../math/group-by.ts";
import { weatherOfCode, weatherOfName } from "./conditions.ts";
import { classify, MEASUREMENT_FIELDS, type Measurement, readMeasurement } from "./measurements.ts";
import { parseNumber } from "./number.ts";
import type { InputOptions } from "./options.ts";
import { POSITION_FIELDS } from "./positions.ts";
import type { Row } from "./row.ts";
import { Table } from "./table.ts";
import { requireHours, TIME_FIELDS, timeReader } from "./times.ts";

export interface WeatherHistory {
  /** In hours since 1970. */
  firstHour: number;
  /** An index into WEATHERS for each hour from then on, so each entry is one hour of exposure. */
  classes: Uint8Array;
  badRows: number;
}

interface Report {
  timeS: number;
  weather: Weather;
  /** How far its station is from the map, or 0 if the file does not say. */
  awayM: number;
}

const FIELDS = {
  ...TIME_FIELDS,
  ...POSITION_FIELDS,
  ...MEASUREMENT_FIELDS,
  conditions: [
    ...["condition", "weather_description", "weather_condition", "weather_conditions", "weather", "conds"],
    ...["weather_main", "condition_text", "summary", "weather_code", "wmo_code", "wmo", "ww", "description", "code"],
  ],
};
type Field = keyof typeof FIELDS;

export const UNKNOWN_WEATHER = WEATHERS.indexOf("unknown");
/** Synoptic stations report every three hours, so a report also stands for the hour before it and the hour after. */
const NEIGHBOURING_HOURS = [1, -1];

export function weatherAt(history: WeatherHistory | undefined, timeS: number): number {
  return history?.classes[Math.floor(timeS / HOUR_S) - history.firstHour] ?? UNKNOWN_WEATHER;
}

function readCondition(row: Row<Field>): Weather {
  const text = row.text("conditions");
  const weather = weatherOfName(text) ?? weatherOfCode(parseNumber(text));
  if (!weather) throw row.bad("conditions", "is neither a known name, such as Light Rain, nor a WMO code from 0 to 99");
  return weather;
}

function stationAwayM(row: Row<Field>, bounds: Bounds | undefined): number {
  if (!bounds || !row.has("lat") || !row.has("lon")) return 0;
  const [west, south, east, north] = bounds;
  return distanceM(unwrapLon(row.number("lon"), west), row.number("lat"), (west + east) / 2, (south + north) / 2);
}

/** The nearest station's reports vote, or all of them if the file has no positions. A tie goes to the worse weather. */
function vote(reports: Report[]): number {
  const nearestM = reports.reduce((least, { awayM }) => Math.min(least, awayM), Infinity);
  const votes = WEATHERS.map(
    (name) =>
      reports.filter(({ weather, awayM }) => name !== "unknown" && weather === name && awayM === nearestM).length,
  );
  // With no vote at all, the last index is that of "unknown".
  return votes.lastIndexOf(Math.max(...votes));
}

function byHour(reports: Report[]): Omit<WeatherHistory, "badRows"> {
  const inOrder = reports.toSorted((a, b) => a.timeS - b.timeS);
  const reportsOfHour = groupBy(inOrder, ({ timeS }) => Math.floor(timeS / HOUR_S));
  const hours = [...reportsOfHour.keys()];
  const firstHour = hours[0];
  const classes = new Uint8Array(hours[hours.length - 1] - firstHour + 1).fill(UNKNOWN_WEATHER);
  for (const [hour, inHour] of reportsOfHour) {
    const weather = vote(inHour);
    classes[hour - firstHour] = weather;
    for (const step of NEIGHBOURING_HOURS)
      if (!reportsOfHour.has(hour + step)) classes[hour + step - firstHour] = weather;
  }
  return { firstHour, classes };
}

export function readWeather(path: string, options: InputOptions): WeatherHistory {
  const table = new Table(path, { ...options, fields: FIELDS, required: ["time"] });
  const hasMeasurements = table.header("precipitation") !== undefined;
  if (!hasMeasurements && !table.header("conditions")) {
    throw table.error(
      "there is no column of conditions (names or WMO codes) and none of precipitation. Call one so, or map it with " +
        "--weather-columns conditions=HEADER",
    );
  }
  const timeOf = timeReader(table, options.clock);
  const reports: Report[] = [];
  const measured: Omit<Report, "weather">[] = [];
  const measurements: Measurement[] = [];
  const { badRows } = table.read((row) => {
    const report = { timeS: timeOf(row), awayM: stationAwayM(row, options.bounds) };
    if (row.has("conditions") || !hasMeasurements) reports.push({ ...report, weather: readCondition(row) });
    else {
      measurements.push(readMeasurement(row));
      measured.push(report);
    }
  });
  for (const [index, weather] of classify(table, measurements).entries()) reports.push({ ...measured[index], weather });
  const timesS = reports.map(({ timeS }) => timeS);
  requireHours(table, timesS, options.clock);
  return { ...byHour(reports), badRows };
}
