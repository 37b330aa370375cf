import * as v from "valibot";
import { WEATHERS } from "../../tiles/context.ts";
import { LANGUAGES } from "../directions/steps.ts";
import {
  MAX_ALTERNATIVES,
  MAX_DETOUR_M,
  MAX_LOOP_M,
  MAX_MATRIX_POINTS,
  MAX_REACH_MINUTES,
  MAX_VIA_POINTS,
  MIN_LOOP_M,
} from "../routing/limits.ts";
import { parseTime } from "./time.ts";

// These schemas validate HTTP, library and command-line requests alike, and /openapi.json is made from them.
// Each description completes the sentence "NAME must be ...", because it is also the error message.

/** Above the tallest building's. */
const MAX_LEVEL = 200;
/** The kernel is 1 to the last digit long before this. */
const MAX_GAMMA = 1e100;

const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const wholeBetween = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

function required<Input, Output>(schema: v.GenericSchema<Input, Output>, text: string): v.GenericSchema<Input, Output> {
  return v.pipe(schema, v.description(text));
}

export function optional<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
  text: string,
): v.OptionalSchema<v.GenericSchema<Input, Output>, undefined> {
  return v.optional(required(schema, text));
}

const point = v.strictTuple([between(-180, 180), between(-90, 90)]);
const LON_LAT = "as lon,lat in degrees";

const time = v.pipe(
  v.string(),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const parsed = parseTime(dataset.value);
    if (!parsed) addIssue();
    return parsed ?? NEVER;
  }),
);

const level = between(-MAX_LEVEL, MAX_LEVEL);
const FLOOR = `as OpenStreetMap numbers it, from ${-MAX_LEVEL} to ${MAX_LEVEL}`;

const WEATHER_CHOICES = [...WEATHERS, "average"] as const;

export const contextParameters = v.object({
  time: optional(time, "a real date and time in ISO 8601, such as 2026-05-09T19:30 (local) or 2026-05-09T17:30Z"),
  weather: optional(v.picklist(WEATHER_CHOICES), `one of ${WEATHER_CHOICES.join(", ")}`),
  familiarity: optional(between(0, 1), "a number from 0 (a first visit, few turns) to 1 (a resident)"),
  avoid: optional(v.array(v.picklist(["steps", "ferries"])), "a list of what to avoid, from steps and ferries"),
});

const start = {
  from: required(point, `the start, ${LON_LAT}`),
  from_level: optional(level, `the start's floor, ${FLOOR}`),
};

const presentation = {
  steps: optional(v.boolean(), "true or false: whether to give directions"),
  lang: optional(v.picklist(LANGUAGES), `the language of directions, one of ${LANGUAGES.join(", ")}`),
  role: optional(v.string(), "one of the region's roles, for whom landmarks are chosen"),
  format: optional(v.picklist(["geojson", "gpx"]), "geojson or gpx"),
};

export const routeParameters = v.object({
  ...start,
  to: required(point, `the end, ${LON_LAT}`),
  to_level: optional(level, `the end's floor, ${FLOOR}`),
  via: optional(
    v.pipe(v.array(point), v.maxLength(MAX_VIA_POINTS)),
    `at most ${MAX_VIA_POINTS} points to pass in order, each ${LON_LAT}`,
  ),
  ...contextParameters.entries,
  detour: optional(between(0, MAX_DETOUR_M), `the most extra metres over the shortest walk, from 0 to ${MAX_DETOUR_M}`),
  gamma: optional(between(0, MAX_GAMMA), "a strolling factor of 0 or more, given instead of a detour"),
  alternatives: optional(
    wholeBetween(0, MAX_ALTERNATIVES),
    `the number of further walks wanted, from 0 to ${MAX_ALTERNATIVES}`,
  ),
  ...presentation,
});

export const loopParameters = v.object({
  ...start,
  distance: required(between(MIN_LOOP_M, MAX_LOOP_M), `the loop's metres, from ${MIN_LOOP_M} to ${MAX_LOOP_M}`),
  seed: optional(wholeBetween(0, 2 ** 32 - 1), "a whole number from 0 to 4294967295 that picks among good loops"),
  ...contextParameters.entries,
  ...presentation,
});

export const isochroneParameters = v.object({
  ...start,
  minutes: required(between(1, MAX_REACH_MINUTES), `the walking time, from 1 to ${MAX_REACH_MINUTES} minutes`),
  ...contextParameters.entries,
});

const indices = v.pipe(
  v.array(wholeBetween(0, 2 * MAX_MATRIX_POINTS - 1)),
  v.minLength(1),
  v.maxLength(MAX_MATRIX_POINTS),
);

export const matrixParameters = v.object({
  points: required(
    v.pipe(v.array(point), v.minLength(1), v.maxLength(2 * MAX_MATRIX_POINTS)),
    `points as lon,lat;lon,lat, for at most ${MAX_MATRIX_POINTS} rows and ${MAX_MATRIX_POINTS} columns`,
  ),
  sources: optional(indices, `the rows, as at most ${MAX_MATRIX_POINTS} indices into points, counted from 0`),
  destinations: optional(indices, `the columns, as at most ${MAX_MATRIX_POINTS} indices into points, counted from 0`),
  ...contextParameters.entries,
});

export const nearestParameters = v.object({
  point: required(point, `a point, ${LON_LAT}`),
  level: optional(level, `the point's floor, ${FLOOR}`),
  ...contextParameters.entries,
});

export const PARAMETER_NAMES = new Set(
  [routeParameters, loopParameters, isochroneParameters, matrixParameters, nearestParameters].flatMap((schema) =>
    Object.keys(schema.entries),
  ),
);

export type ParsedContext = v.InferOutput<typeof contextParameters>;
export type ParsedRoute = v.InferOutput<typeof routeParameters>;
export type ParsedLoop = v.InferOutput<typeof loopParameters>;
export type ParsedIsochrone = v.InferOutput<typeof isochroneParameters>;
export type ParsedMatrix = v.InferOutput<typeof matrixParameters>;
export type ParsedNearest = v.InferOutput<typeof nearestParameters>;
