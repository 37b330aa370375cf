import type { Weather } from "../../../tiles/context.ts";
import { skyOf } from "../../../tiles/sky.ts";
import { BadRow, type Row } from "./row.ts";
import type { Table } from "./table.ts";

function withUnits(names: string[], units: string[]): string[] {
  return names.flatMap((name) => [name, ...units.map((unit) => `${name}_${unit}`)]);
}

export const MEASUREMENT_FIELDS = {
  precipitation: withUnits(
    ["precipitation", "precip", "prcp", "rain", "rainfall", "hourly_precipitation", "p01i", "p01m"],
    ["mm", "in", "inches", "1h", "m", "i"],
  ),
  snowfall: withUnits(["snowfall"], ["mm", "cm", "in", "1h"]),
  temperature: withUnits(
    ["temperature", "temp", "temperature_2m", "air_temperature", "tmp", "hourly_dry_bulb_temperature"],
    ["c", "f", "k", "celsius", "fahrenheit"],
  ),
  visibility: withUnits(["visibility", "visib", "vis", "vsby", "hourly_visibility"], ["m", "km", "mi", "miles", "ft"]),
  clouds: withUnits(
    ["cloud_cover", "clouds", "cloud", "clouds_all", "cloudiness", "total_cloud_cover"],
    ["percent", "pct", "oktas"],
  ),
};
type MeasurementField = keyof typeof MEASUREMENT_FIELDS;

/** In the file's own units; NaN where it has none. */
export type Measurement = Record<MeasurementField, number>;

const SNOW_BELOW_C = 1;
/** The WMO's definition. */
const FOG_BELOW_M = 1000;
const METRES_IN = { km: 1000, mi: 1609, miles: 1609, ft: 0.3048, m: 1 };

export function readMeasurement<Field extends string>(row: Row<Field | MeasurementField>): Measurement {
  const read = (field: MeasurementField): number => {
    // NOAA writes T for a trace and M for a missing value; others write -999 or 9999.
    if (row.text(field) === "T") return Number.MIN_VALUE;
    const value = row.has(field) && row.text(field) !== "M" ? row.number(field) : Number.NaN;
    const isSentinel = field === "visibility" ? value < 0 : value <= -99 || value >= 999;
    return isSentinel ? Number.NaN : value;
  };
  const measurement = {
    precipitation: read("precipitation"),
    snowfall: read("snowfall"),
    temperature: read("temperature"),
    visibility: read("visibility"),
    clouds: read("clouds"),
  };
  if (Object.values(measurement).every(Number.isNaN)) throw new BadRow("it has no condition and no measurement");
  return measurement;
}

/** Classes measurements. A unit comes from the column's name, or else from the range of its values, and is announced. */
export function classify<Field extends string>(table: Table<Field | MeasurementField>, all: Measurement[]): Weather[] {
  const most = (field: MeasurementField, among = all): number =>
    among.reduce((most, { [field]: value }) => (Number.isNaN(value) ? most : Math.max(most, value)), -Infinity);
  const unitOf = (field: MeasurementField, named: RegExp, likely: string): string => {
    const unit = named.exec((table.header(field) ?? "").toLowerCase().replace(/[^a-z]+$/, ""))?.[1];
    if (!unit && most(field) > -Infinity) {
      table.warn(`reading ${field} in ${likely}, going by its values. To say otherwise, name the column ${field}_UNIT`);
    }
    return unit ?? likely;
  };

  // Air is hardly ever above 52 °C, nor above 35 °C in the rain.
  const isTooHot =
    most("temperature") > 52 ||
    most(
      "temperature",
      all.filter((each) => each.precipitation > 0),
    ) > 35;
  const likelyScale = most("temperature") > 200 ? "K" : isTooHot ? "F" : "C";
  const scale = unitOf("temperature", /([cfk])(?:elsius|ahrenheit|elvin)?$/, likelyScale).toUpperCase();
  const snowBelow = scale === "K" ? SNOW_BELOW_C + 273.15 : scale === "F" ? SNOW_BELOW_C * 1.8 + 32 : SNOW_BELOW_C;
  const likelyLength = most("visibility") > 200 ? "m" : scale === "F" ? "mi" : "km";
  const length = unitOf("visibility", /(km|miles|mi|ft|m)$/, likelyLength) as keyof typeof METRES_IN;
  const likelyCover = most("clouds") > 9 ? "percent" : most("clouds") > 1 ? "oktas" : "fraction";
  const isPercent = table.header("clouds")?.includes("%");
  const cover = isPercent ? "percent" : unitOf("clouds", /(percent|pct|oktas|fraction)$/, likelyCover);
  const wholeSky = cover === "fraction" ? 1 : cover === "oktas" ? 8 : 100;

  return all.map(({ precipitation, snowfall, temperature, visibility, clouds }): Weather => {
    if (snowfall > 0) return "snow";
    if (precipitation > 0) return temperature < snowBelow ? "snow" : "rain";
    if (visibility * METRES_IN[length] < FOG_BELOW_M) return "fog";
    if (Number.isNaN(clouds)) return "clear";
    return skyOf(clouds / wholeSky);
  });
}
