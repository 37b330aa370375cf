import * as v from "valibot";
import { optional } from "../service/parameters.ts";

// OSRM's own options. Those that we share with it, such as steps, are read by our endpoints' schemas.

/** OSRM's own default limit on `number`. */
export const MAX_NEAREST = 100;

const radiuses = optional(
  v.array(v.pipe(v.string(), v.regex(/^(\d+(\.\d*)?|unlimited|)$/))),
  "for each coordinate, the most metres to a way, or unlimited",
);

export const routeOptions = v.object({
  alternatives: optional(v.pipe(v.string(), v.regex(/^(true|false|\d+)$/)), "true, false or a number"),
  geometries: optional(v.picklist(["polyline", "polyline6", "geojson"]), "polyline, polyline6 or geojson"),
  overview: optional(v.picklist(["simplified", "full", "false"]), "simplified, full or false"),
  annotations: optional(
    v.array(v.picklist(["true", "false", "distance", "duration", "speed", "weight", "nodes", "datasources"])),
    "true, false or a list of distance, duration, speed and weight",
  ),
  waypoints: optional(v.array(v.pipe(v.number(), v.integer())), "the indices of the coordinates that end a leg"),
  radiuses,
});

export const tableOptions = v.object({
  annotations: optional(v.array(v.picklist(["duration", "distance"])), "duration, distance or both"),
  scale_factor: optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1000)), "a factor on durations, up to 1000"),
  radiuses,
});

export const nearestOptions = v.object({
  number: optional(v.pipe(v.number(), v.integer(), v.minValue(1)), `how many ways to give, from 1 to ${MAX_NEAREST}`),
  radiuses,
});

export type RouteOptions = v.InferOutput<typeof routeOptions>;
