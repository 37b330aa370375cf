import type { Feature, LineString } from "geojson";
import { distanceM, type LonLat, unwrapLon } from "../../tiles/geo.ts";
import type { Walk } from "./api.ts";

const MORPH_POINTS = 160;

/** With continuous longitudes, or a walk across the antimeridian would be drawn round the world. */
export function lineOf({ geometry }: Walk): LonLat[] {
  return geometry.coordinates.map(([lon, lat]) => [unwrapLon(lon, geometry.coordinates[0][0]), lat]);
}

export function lineFeature(coordinates: LonLat[], level = 0, topLevel = level): Feature<LineString> {
  return { type: "Feature", geometry: { type: "LineString", coordinates }, properties: { level, top_level: topLevel } };
}

/** One feature for each stretch on a floor, and for each between two floors. */
export function splitByFloor(walk: Walk): Feature<LineString>[] {
  const line = lineOf(walk);
  const { levels } = walk.properties;
  if (levels === undefined) return [lineFeature(line)];
  const features: Feature<LineString>[] = [];
  for (let first = 0, last = 1; last < line.length; last++) {
    if (levels[first] === levels[last] && levels[last + 1] === levels[last]) continue;
    const [low, high] = [levels[first], levels[last]].sort((a, b) => a - b);
    features.push(lineFeature(line.slice(first, last + 1), low, high));
    first = last;
  }
  return features;
}

/** The lines on the way from one to the other, for shares from 0 to 1. */
export function morph(from: LonLat[], to: LonLat[]): (share: number) => LonLat[] {
  const [starts, ends] = [resample(from), resample(to)];
  return (share: number): LonLat[] => starts.map((start, index) => between(start, ends[index], share));
}

function between(a: LonLat, b: LonLat, share: number): LonLat {
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
}

function resample(line: LonLat[]): LonLat[] {
  const alongM = [0];
  for (let i = 1; i < line.length; i++) alongM.push(alongM[i - 1] + distanceM(...line[i - 1], ...line[i]));
  let next = 1;
  return Array.from({ length: MORPH_POINTS }, (_, index) => {
    const atM = (alongM[line.length - 1] * index) / (MORPH_POINTS - 1);
    while (next < line.length - 1 && alongM[next] < atM) next++;
    return between(line[next - 1], line[next], (atM - alongM[next - 1]) / (alongM[next] - alongM[next - 1] || 1));
  });
}
