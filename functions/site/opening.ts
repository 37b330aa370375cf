import { type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, unwrapLon } from "../../tiles/geo.ts";
import { ask, type Walk } from "./api.ts";

/** Gives walks of a quarter of an hour or so, which fill a phone's screen at a zoom where the streets show. */
const RADIUS_MINUTES = "7";
const DIRECTIONS = 6;

/**
 * The ends of a walk that shows what Rambla does in a region that the page knows nothing about. It tries crossing the
 * centre in several directions, between points that can be reached from it.
 */
export async function openingEnds(centre: LonLat, time: string): Promise<[LonLat, LonLat]> {
  const reach = await ask("isochrone", { from: String(centre), minutes: RADIUS_MINUTES, time });
  const rim = reach.features[0].geometry.coordinates.flatMap(([shell]) => shell);
  const tries = await Promise.allSettled(
    Array.from({ length: DIRECTIONS }, (_, index) => {
      const angle = (Math.PI * index) / DIRECTIONS;
      const along = ([lon, lat]: LonLat): number =>
        unwrapLon(lon, centre[0]) * metresPerDegreeLon(centre[1]) * Math.cos(angle) +
        lat * METRES_PER_DEGREE * Math.sin(angle);
      const sorted = rim.toSorted((a, b) => along(a) - along(b));
      return ask("route", { from: String(sorted[0]), to: String(sorted.at(-1)), time });
    }),
  );
  const [best] = tries
    .flatMap((result) => (result.status === "fulfilled" ? [result.value.features[0]] : []))
    .sort((a, b) => gain(b) - gain(a) || b.properties.distance - a.properties.distance);
  const line = best?.geometry.coordinates ?? [centre];
  return [line[0], line[line.length - 1]];
}

function gain({ properties }: Walk): number {
  return properties.interest - properties.shortest.interest;
}
