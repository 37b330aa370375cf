import * as v from "valibot";
import { WEATHERS } from "../../tiles/context.ts";
import { WAY_KINDS } from "../../tiles/way.ts";
import { MONTHS, SLOTS, WEEKDAYS } from "./present.ts";

// These schemas give replies their types and their entries in /openapi.json. No request runs them.

const noted = <Value>(schema: v.GenericSchema<Value>, text: string): v.GenericSchema<Value> =>
  v.pipe(schema, v.description(text));

const position = noted(v.strictTuple([v.number(), v.number()]), "Longitude and latitude");
const metres = noted(v.number(), "Metres");
const seconds = noted(v.number(), "Seconds");
const floor = noted(v.number(), "A floor as OpenStreetMap numbers it");
const attribution = noted(v.string(), "The credit to show with the reply");

const context = v.strictObject({
  time: noted(v.string(), "The departure on the region's clock, in ISO 8601"),
  slot: noted(v.picklist(SLOTS), "The part of the day that holds it"),
  weekday: v.picklist(WEEKDAYS),
  month: v.picklist(MONTHS),
  weather: v.picklist([...WEATHERS, "average"]),
  dark: v.boolean(),
});

const snapped = v.strictObject({ location: position, distance: noted(v.number(), "Metres from the asked point") });

const totals = v.strictObject({
  distance: metres,
  duration: seconds,
  interest: noted(v.number(), "Expected visits a kilometre"),
});

const step = v.strictObject({
  instruction: v.string(),
  type: noted(v.string(), "One of OSRM's maneuver types"),
  modifier: v.optional(noted(v.string(), "One of OSRM's maneuver modifiers")),
  name: v.string(),
  distance: metres,
  duration: seconds,
  location: position,
  level: v.optional(floor),
  landmark: v.optional(v.strictObject({ name: v.string(), category: v.string(), location: position })),
});

const walk = v.strictObject({
  type: v.literal("Feature"),
  geometry: v.strictObject({ type: v.literal("LineString"), coordinates: v.array(position) }),
  properties: v.strictObject({
    ...totals.entries,
    shortest: totals,
    context,
    snapped: v.array(snapped),
    highlights: noted(
      v.array(v.strictObject({ name: v.optional(v.string()), category: v.string(), location: position })),
      "The places that earned the detour",
    ),
    levels: v.optional(noted(v.array(floor), "A floor for each vertex, if the walk leaves the ground")),
    cost: v.optional(noted(v.number(), "The total that gamma minimises")),
    steps: v.optional(v.array(step)),
  }),
});

const area = v.strictObject({
  type: v.literal("Feature"),
  geometry: v.strictObject({ type: v.literal("MultiPolygon"), coordinates: v.array(v.array(v.array(position))) }),
  properties: v.strictObject({ minutes: v.number(), context, snapped: v.array(snapped) }),
});

const spot = v.strictObject({
  type: v.literal("Feature"),
  geometry: v.strictObject({ type: v.literal("Point"), coordinates: position }),
  properties: v.strictObject({
    ...snapped.entries,
    name: v.optional(v.string()),
    kind: v.picklist(WAY_KINDS),
    level: floor,
    context,
  }),
});

const collection = { type: v.literal("FeatureCollection"), attribution };
export const walkReply = v.strictObject({ ...collection, features: v.array(walk) });
export const isochroneReply = v.strictObject({ ...collection, features: v.array(area) });
export const nearestReply = v.strictObject({ ...collection, features: v.array(spot) });

export const matrixReply = v.strictObject({
  distances: noted(v.array(v.array(v.nullable(metres))), "By source, then destination; null where there is no walk"),
  durations: v.array(v.array(v.nullable(seconds))),
  sources: v.array(snapped),
  destinations: v.array(snapped),
  context,
  attribution,
});

export const regionsReply = v.strictObject({
  regions: v.array(
    v.strictObject({
      name: v.string(),
      bounds: noted(
        v.strictTuple([v.number(), v.number(), v.number(), v.number()]),
        "West, south, east and north. Across the antimeridian, west is greater than east",
      ),
      centre: position,
      timeZone: v.string(),
      date: noted(v.nullable(v.string()), "The date of the map that the region was built from, if the map states one"),
      attribution,
    }),
  ),
});

export const healthReply = v.strictObject({
  status: v.literal("ok"),
  regions: noted(v.number(), "How many regions the catalog names"),
});

export const errorReply = v.strictObject({ code: v.string(), message: v.string() });

export type ContextReply = v.InferOutput<typeof context>;
export type SnappedReply = v.InferOutput<typeof snapped>;
export type TotalsReply = v.InferOutput<typeof totals>;
export type StepReply = v.InferOutput<typeof step>;
export type WalkFeature = v.InferOutput<typeof walk>;
export type WalkReply = v.InferOutput<typeof walkReply>;
export type IsochroneReply = v.InferOutput<typeof isochroneReply>;
export type NearestReply = v.InferOutput<typeof nearestReply>;
export type MatrixReply = v.InferOutput<typeof matrixReply>;
export type RegionsReply = v.InferOutput<typeof regionsReply>;
export type HealthReply = v.InferOutput<typeof healthReply>;
