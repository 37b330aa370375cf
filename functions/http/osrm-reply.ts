import { encode } from "@googlemaps/polyline-codec/dist/index.esm.js";
import { distanceM, type LonLat } from "../../tiles/geo.ts";
import type { Walker } from "../directions/landmark.ts";
import { describeLeg, type Step } from "../directions/steps.ts";
import type { Leg, Snapped, Stride, Walk } from "../routing/answers.ts";
import { presentPoint, tenths } from "../service/present.ts";
import { presentStep } from "../service/walks.ts";
import type { RouteOptions } from "./osrm-options.ts";

/** OSRM's precision. Clients look for each waypoint among the line's vertices, so both are rounded alike. */
const PER_DEGREE = 1e6;

export function osrmWaypoint({ location, distanceM, way }: Snapped): object {
  return { location: presentPoint(location, PER_DEGREE), distance: tenths(distanceM), name: way.name ?? "", hint: "" };
}

/** The same walk with legs that end only at these of its points. */
export function joinLegs(walk: Walk, ends: number[]): Walk {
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

/** The legs have steps if there is a walker to word them for. */
export function osrmRoute(walk: Walk, options: RouteOptions, walker: Walker | undefined): object {
  const { geometries = "polyline", overview, annotations = "false" } = options;
  const points = walk.coordinates.map((point) => presentPoint(point, PER_DEGREE));
  const line = (first: number, last: number): object | string =>
    lineOf(first === last ? [points[first], points[first]] : points.slice(first, last + 1), geometries);
  return {
    ...measuresOf(walk.distanceM, walk.durationS),
    weight_name: "duration",
    geometry: overview === "false" ? undefined : line(0, points.length - 1),
    legs: walk.legs.map((leg, index) => {
      const steps = walker ? describeLeg(walk, index, walker) : [];
      return {
        ...measuresOf(leg.distanceM, leg.durationS),
        summary: summaryOf(steps),
        steps: steps.map((step) => ({ ...osrmStep(step, leg), geometry: line(step.firstVertex, step.lastVertex) })),
        annotation: annotations === "false" ? undefined : annotationOf(walk, leg, annotations),
      };
    }),
  };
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
function annotationOf({ coordinates }: Walk, leg: Leg, wanted: string): object {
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
      .filter(([name]) => wanted === "true" || wanted.split(",").includes(name))
      .map(([name, values]) => [name, values.map(tenths)]),
  );
}
