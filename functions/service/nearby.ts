import { RamblaError } from "../../tiles/errors.ts";
import { distanceM, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, nearestShare } from "../../tiles/geo.ts";
import type { Answer, Snapped } from "../routing/answers.ts";
import { MAX_SNAP_M } from "../routing/limits.ts";
import { pointIn } from "../storage/coverage.ts";
import type { ParsedNearest } from "./parameters.ts";
import type { Outcome, Session } from "./session.ts";

/** Points closer than this are one: ways that meet at a junction are often all nearest there. */
const SAME_POINT_M = 0.1;
/** Bounds the work where most ways around are closed or on other floors. */
const MAX_TRIES = 500;

/** Where a point snaps, then the nearest points of up to `count - 1` farther ways on which a walk could start. */
export function findNearby(
  session: Session,
  parameters: ParsedNearest,
  count: number,
): Promise<Outcome<Answer & { spots: Snapped[] }>> {
  const { level } = parameters;
  return session.ask([parameters.point], parameters, async (engine, region, conditions) => {
    const point = pointIn(region.entry, parameters.point);
    const answer = await engine.nearest(region, { point, level, ...conditions });
    const spots = [answer.snapped];
    if (count === 1) return { ...answer, spots };

    const [lon, lat] = point;
    const [width, height] = [MAX_SNAP_M / metresPerDegreeLon(lat), MAX_SNAP_M / METRES_PER_DEGREE];
    const { streets } = await engine.survey(region, {
      bounds: [lon - width, lat - height, lon + width, lat + height],
      ...conditions,
    });
    const candidates = streets
      .map(({ coordinates }) => nearestOnLine(point, coordinates))
      .filter(({ awayM }) => awayM >= answer.snapped.distanceM - SAME_POINT_M && awayM <= MAX_SNAP_M)
      .sort((a, b) => a.awayM - b.awayM || a.location[0] - b.location[0] || a.location[1] - b.location[1]);
    for (const { location, awayM } of candidates.slice(0, MAX_TRIES)) {
      if (spots.length === count) break;
      if (spots.some((spot) => distanceM(...spot.location, ...location) < SAME_POINT_M)) continue;
      // Snapping knows which ways are usable: it leaves a point on one where it is.
      const found = await engine.nearest(region, { point: location, level, ...conditions }).catch(unlessOutside);
      if (!found || found.snapped.distanceM >= SAME_POINT_M) continue;
      spots.push({ ...found.snapped, distanceM: awayM });
      answer.lastDepartureS = Math.min(answer.lastDepartureS, found.lastDepartureS);
    }
    return { ...answer, spots };
  });
}

function unlessOutside(error: unknown): undefined {
  if (!(error instanceof RamblaError && error.code === "OutsideCoverage")) throw error;
}

function nearestOnLine([lon, lat]: LonLat, line: LonLat[]): { location: LonLat; awayM: number } {
  const aspect = metresPerDegreeLon(lat) / METRES_PER_DEGREE;
  let nearest = { location: line[0], awayM: Infinity };
  for (let i = 1; i < line.length; i++) {
    const [[lonA, latA], [lonB, latB]] = [line[i - 1], line[i]];
    const share = nearestShare((lonA - lon) * aspect, latA - lat, (lonB - lon) * aspect, latB - lat);
    const location: LonLat = [lonA + share * (lonB - lonA), latA + share * (latB - latA)];
    const awayM = distanceM(lon, lat, ...location);
    if (awayM < nearest.awayM) nearest = { location, awayM };
  }
  return nearest;
}
