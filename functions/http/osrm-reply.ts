import { encode } from "@googlemaps/polyline-codec/dist/index.esm.js";
import simplify from "simplify-js";
import { distanceM, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import type { Walker } from "../directions/landmark.ts";
import { describeLeg, type Step } from "../directions/steps.ts";
import type { Leg, Snapped, Stride, Walk } from "../routing/answers.ts";
import { presentPoint, tenths } from "../service/present.ts";
import { presentStep } from "../service/walks.ts";
import type { RouteOptions } from "./osrm-options.ts";

/** OSRM's precision. Clients look for each waypoint among the line's vertices, so both are rounded alike. */
const PER_DEGREE = 1e6;
/** An overview strays by at most this share of the walk's length: about a pixel when the walk fills a screen. */
const OVERVIEW_TOLERANCE = 1 / 1000;

export function osrmWaypoint({ location, distanceM, way }: Snapped): object {
  return { location: presentPoint(location, PER_DEGREE), distance: tenths(distanceM), name: way.name ?? "", hint: "" };
}

/** The same walk with legs that end only at these of its points. */
function joinLegs(walk: Walk, ends: number[]): Walk {
  const legs = ends.slice(1).map((end, i) =>
    walk.legs.slice(ends[i], end).reduce((joined, leg) => ({
      firstVertex: joined.firstVertex,
      lastVertex: leg.lastVertex,
      distanceM: joined.distanceM + leg.distanceM,
      durationS: joined.durationS + leg.durationS,
      strides: [...joined.strides, ...leg.strides],
    })),
  );
  return { ...walk, legs };
}

export function isAnnotated({ annotations = [] }: RouteOptions): boolean {
  return annotations.some((name) => name !== "false");
}

/** The legs have steps if there is a walker to word them for. */
export function osrmRoute(found: Walk, ends: number[], options: RouteOptions, walker: Walker | undefined): object {
  const { geometries = "polyline", overview = "simplified", annotations = [] } = options;
  const walk = joinLegs(found, ends);
  const points = walk.coordinates.map((point) => presentPoint(point, PER_DEGREE));
  const line = (first: number, last: number): object | string =>
    lineOf(first === last ? [points[first], points[first]] : points.slice(first, last + 1), geometries);
  const shown = overview === "simplified" ? overviewOf(found).map((vertex) => points[vertex]) : points;
  return {
    ...measuresOf(walk.distanceM, walk.durationS),
    weight_name: "duration",
    geometry: overview === "false" ? undefined : lineOf(shown, geometries),
    legs: walk.legs.map((leg, index) => {
      const steps = walker ? describeLeg(walk, index, walker) : [];
      return {
        ...measuresOf(leg.distanceM, leg.durationS),
        summary: summaryOf(steps),
        steps: steps.map((step) => ({ ...osrmStep(step, leg), geometry: line(step.firstVertex, step.lastVertex) })),
        annotation: isAnnotated(options) ? annotationOf(walk, leg, annotations) : undefined,
      };
    }),
  };
}

/** The vertices of a simplified line. Each leg is simplified alone, so that every waypoint stays on it. */
function overviewOf({ coordinates, legs, distanceM: lengthM }: Walk): number[] {
  const lonScale = metresPerDegreeLon(coordinates[0][1]);
  const points = coordinates.map(([lon, lat], vertex) => ({ x: lon * lonScale, y: lat * METRES_PER_DEGREE, vertex }));
  const kept = legs.flatMap(({ firstVertex, lastVertex }) =>
    simplify(points.slice(firstVertex, lastVertex + 1), OVERVIEW_TOLERANCE * lengthM, true),
  ) as typeof points;
  return [...new Set([...kept.map(({ vertex }) => vertex), coordinates.length - 1])];
}

function measuresOf(metres: number, seconds: number): object {
  return { distance: tenths(metres), duration: tenths(seconds), weight: tenths(seconds) };
}

function lineOf(coordinates: LonLat[], geometries: RouteOptions["geometries"]): object | string {
  if (geometries === "geojson") return { type: "LineString", coordinates };
  const latLons = coordinates.map(([lon, lat]) => [lat, lon]);
  return encode(latLons, geometries === "polyline6" ? 6 : 5);
}

/** The two names that are walked longest, in the order they come. */
function summaryOf(steps: Step[]): string {
  const metres = new Map<string, number>();
  for (const { name, distance } of steps) if (name) metres.set(name, (metres.get(name) ?? 0) + distance);
  const longest = [...metres].sort((a, b) => b[1] - a[1]).slice(0, 2);
  return [...metres.keys()].filter((name) => longest.some(([kept]) => kept === name)).join(", ");
}

function osrmStep(step: Step, leg: Leg): object {
  const { instruction, type, modifier, name, level, landmark } = presentStep(step);
  const location = presentPoint(step.location, PER_DEGREE);
  const before = type === "depart" ? undefined : step.bearingBefore;
  const after = type === "arrive" ? undefined : step.bearingAfter;
  const isFerry = ({ way, firstVertex }: Stride): boolean => way.kind === "ferry" && firstVertex === step.firstVertex;
  return {
    ...measuresOf(step.distance, step.duration),
    name,
    mode: leg.strides.some(isFerry) ? "ferry" : "walking",
    driving_side: "right",
    maneuver: { type, modifier, location, bearing_before: before ?? 0, bearing_after: after ?? 0, instruction },
    intersections: [{ location, ...waysAt(before, after) }],
    level,
    landmark,
  };
}

/** An intersection's bearings point away from it, and are listed in rising order. */
function waysAt(before: number | undefined, after: number | undefined): object {
  const back = before === undefined ? undefined : (before + 180) % 360;
  const bearings = [back, after].filter((bearing) => bearing !== undefined).sort((a, b) => a - b);
  return {
    bearings,
    entry: bearings.map((bearing) => bearing === (after ?? back)),
    in: back === undefined ? undefined : bearings.indexOf(back),
    out: after === undefined ? undefined : bearings.lastIndexOf(after),
  };
}

/** A value for each pair of vertices. A stride's time is shared out by length, or evenly in a lift, which has none. */
function annotationOf({ coordinates }: Walk, leg: Leg, wanted: string[]): object {
  const metres = coordinates
    .slice(leg.firstVertex, leg.lastVertex)
    .map((point, i) => distanceM(...point, ...coordinates[leg.firstVertex + i + 1]));
  const seconds = metres.map(() => 0);
  for (const { firstVertex, lastVertex, lengthM, durationS } of leg.strides) {
    for (let i = firstVertex - leg.firstVertex; i < lastVertex - leg.firstVertex; i++) {
      seconds[i] = durationS * (lengthM > 0 ? metres[i] / lengthM : 1 / (lastVertex - firstVertex));
    }
  }
  const speed = metres.map((length, i) => (seconds[i] > 0 ? length / seconds[i] : 0));
  const columns = Object.entries({ distance: metres, duration: seconds, weight: seconds, speed });
  return Object.fromEntries(
    columns
      .filter(([name]) => wanted.includes("true") || wanted.includes(name))
      .map(([name, values]) => [name, values.map(tenths)]),
  );
}
