import type { RegionEntry } from "../../tiles/catalog.ts";
import { RamblaError } from "../../tiles/errors.ts";
import { distanceM, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, unwrapLon } from "../../tiles/geo.ts";
import { MAX_DETOUR_M, MAX_SNAP_M, MAX_WALK_M } from "../routing/limits.ts";

/** The point with the region's continuous longitude. */
export function pointIn({ bounds }: RegionEntry, [lon, lat]: LonLat): LonLat {
  return [unwrapLon(lon, (bounds[0] + bounds[2]) / 2), lat];
}

/**
 * The regions that may hold all the points, the best first. Near its border a region lacks the streets that a walk
 * could need, so room around the points comes first. With room enough, the smaller region is the more specific.
 */
export function regionsCovering(entries: RegionEntry[], points: LonLat[]): RegionEntry[] {
  const covering = entries.filter((entry) => covers(entry, points));
  if (covering.length < 2) return covering;
  const room = (entry: RegionEntry): number => Math.min(MAX_DETOUR_M, ...points.map((point) => depthM(entry, point)));
  return covering.sort((a, b) => room(b) - room(a) || squareDegrees(a) - squareDegrees(b));
}

/** Says why no region covers the points. */
export function coverageError(entries: RegionEntry[], points: LonLat[]): RamblaError {
  const isCovered = (point: LonLat): boolean => entries.some((entry) => covers(entry, [point]));
  const outside = points.find((point) => !isCovered(point));
  if (outside) {
    const hint = isCovered([outside[1], outside[0]]) ? " Write longitude first, then latitude." : "";
    return new RamblaError("OutsideCoverage", `The point ${outside} lies outside every region.${hint}`);
  }
  const [[firstLon, firstLat]] = points;
  return points.some(([lon, lat]) => distanceM(firstLon, firstLat, unwrapLon(lon, firstLon), lat) > MAX_WALK_M)
    ? new RamblaError("TooFar", `The points lie in different regions, more than ${MAX_WALK_M / 1000} km apart.`)
    : new RamblaError("NoRoute", "The points lie in different regions, and a walk stays within one.");
}

function covers(entry: RegionEntry, points: LonLat[]): boolean {
  return points.every((point) => depthM(entry, point) >= -MAX_SNAP_M);
}

/** How far the point lies inside the region's bounds; negative outside. */
function depthM(entry: RegionEntry, point: LonLat): number {
  const { bounds } = entry;
  const [lon, lat] = pointIn(entry, point);
  return Math.min(
    Math.min(lon - bounds[0], bounds[2] - lon) * metresPerDegreeLon(lat),
    Math.min(lat - bounds[1], bounds[3] - lat) * METRES_PER_DEGREE,
  );
}

function squareDegrees({ bounds: [west, south, east, north] }: RegionEntry): number {
  return (east - west) * (north - south);
}
