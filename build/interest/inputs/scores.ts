import { type Context, SLOT_START_HOURS, WEATHERS } from "../../../tiles/context.ts";
import { groupBy } from "../../math/group-by.ts";
import { mean, sum } from "../../math/statistics.ts";
import { PLACE_FIELDS } from "./checkins.ts";
import { weatherOfName } from "./conditions.ts";
import { plain } from "./header.ts";
import type { InputOptions } from "./options.ts";
import { readPositioned } from "./positions.ts";
import type { Row } from "./row.ts";
import { Table } from "./table.ts";
import { indexOfName, MONTH_NAMES } from "./timestamp.ts";

/** A dimension that is absent matches any context. */
export interface ContextScore extends Partial<Context> {
  score: number;
}

export interface ScoredVenue {
  lon: number;
  lat: number;
  level: number;
  name?: string;
  /** Empty if the file gives none. */
  category: string;
  /** The least specific first, so the last that matches holds. Where none does, the venue scores 0. */
  scores: ContextScore[];
}

const FIELDS = {
  ...PLACE_FIELDS,
  name: [...PLACE_FIELDS.name, "venue", "place"],
  score: ["interest", "weight", "visits", "value", "rating"],
  level: ["floor"],
  hour: ["hours", "start_hour", "time"],
  slot: ["hour_slot"],
  weekday: ["day_of_week", "day", "days", "dow"],
  month: ["months"],
  weather: ["conditions", "condition"],
};
type Field = keyof typeof FIELDS;

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const ANY = /^(any|all|\*)?$/i;
const DIMENSIONS = ["slot", "weekday", "month", "weather"] as const;

/** Reads `Fri`, `Sat-Sun` or `Mon, Wed-Fri` into indices. Blank gives one undefined, for any. */
function readCycle(
  row: Row<Field>,
  field: Field,
  cycle: { length: number; indexOf: (text: string) => number; hint: string; excludesEnd?: boolean },
): (number | undefined)[] {
  if (ANY.test(row.text(field))) return [undefined];
  return row
    .text(field)
    .split(/[,;]/)
    .flatMap((range) => {
      const ends = range.split(/[-–]/).map((text) => cycle.indexOf(text.trim()));
      if (ends.length > 2 || !ends.every((end) => end >= 0 && end < cycle.length))
        throw row.bad(field, `is not ${cycle.hint}`);
      const last = ends.length === 1 ? ends[0] : ends[1] - (cycle.excludesEnd ? 1 : 0);
      const count = ((last - ends[0] + cycle.length) % cycle.length) + 1;
      return Array.from({ length: count }, (_, step) => (ends[0] + step) % cycle.length);
    });
}

function wholeNumber(text: string): number {
  return Number(/^(\d+)(?:[.:]0+)*$/.exec(text)?.[1] ?? -1);
}

function readSlots(row: Row<Field>): (number | undefined)[] {
  if (row.has("slot")) {
    return readCycle(row, "slot", { length: SLOT_START_HOURS.length, indexOf: wholeNumber, hint: "from 0 to 9" });
  }
  const indexOf = (text: string): number => (wholeNumber(text) === 24 ? 0 : wholeNumber(text));
  const hours = readCycle(row, "hour", {
    length: 24,
    indexOf,
    hint: "an hour or a range such as 19-24",
    excludesEnd: true,
  });
  return [...new Set(hours.map((hour) => hour && SLOT_START_HOURS.findLastIndex((start) => start <= hour)))];
}

function readScores(row: Row<Field>): ContextScore[] {
  const score = row.number("score");
  if (score < 0) throw row.bad("score", "is negative");
  const weather = weatherOfName(row.text("weather"));
  if (!weather && !ANY.test(row.text("weather"))) throw row.bad("weather", `is not one of ${WEATHERS.join(", ")}`);
  const weekdays = readCycle(row, "weekday", {
    length: 7,
    indexOf: (text) => indexOfName(WEEKDAYS, text),
    hint: "a name such as Mon or Sat-Sun (numbers are ambiguous, as weeks start on different days)",
  });
  const months = readCycle(row, "month", {
    length: 12,
    indexOf: (text) => Math.max(wholeNumber(text) - 1, indexOfName(MONTH_NAMES, text)),
    hint: "a month's name or a number from 1 to 12",
  });
  return readSlots(row).flatMap((slot) =>
    weekdays.flatMap((weekday) => months.map((month) => ({ score, slot, weekday, month, weather }))),
  );
}

/** Rows for the same context, such as two hours of one slot, are averaged. */
function mergeScores(scores: ContextScore[]): ContextScore[] {
  const byContext = groupBy(
    scores.toSorted((a, b) => a.score - b.score),
    (each) => {
      const given = DIMENSIONS.map((dimension) => Number(each[dimension] !== undefined));
      return [sum(given), ...given, ...DIMENSIONS.map((dimension) => each[dimension])].join();
    },
  );
  return [...byContext]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, same]) => ({ ...same[0], score: mean(same.map(({ score }) => score)) }));
}

/** Reads a user's own measure of interest. Rows with the same position, floor and name are one venue. */
export function readVenueScores(
  path: string,
  options: Omit<InputOptions, "clock">,
): { venues: ScoredVenue[]; badRows: number } {
  const table = new Table(path, { ...options, fields: FIELDS, required: ["lat", "lon", "score"] });
  const byKey = new Map<string, ScoredVenue>();
  const { badRows } = readPositioned(table, options.bounds, (row, [lon, lat]) => {
    const scores = readScores(row);
    const level = row.has("level") ? row.number("level") : 0;
    const name = row.text("name");
    const key = [lon, lat, level, plain(name)].join();
    const venue = byKey.get(key) ?? { lon, lat, level, category: "", scores: [] };
    byKey.set(key, venue);
    venue.scores.push(...scores);
    // Of several spellings the last in the alphabet is kept, whatever the order of the rows.
    if (name > (venue.name ?? "")) venue.name = name;
    if (row.text("category") > venue.category) venue.category = row.text("category");
  });
  const venues = [...byKey]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, venue]) => ({ ...venue, scores: mergeScores(venue.scores) }));
  return { venues, badRows };
}
