import { RamblaError } from "../../tiles/errors.ts";
import { distanceM, type LonLat } from "../../tiles/geo.ts";
import type { MatrixAnswer } from "./answers.ts";
import { findShortest } from "./leg.ts";
import { MAX_SNAP_M, MAX_WALK_M } from "./limits.ts";
import type { Outing } from "./outing.ts";
import type { MatrixQuery } from "./queries.ts";
import { snap } from "./snap.ts";
import type { Ellipse } from "./view.ts";

const LIMIT_CM = 100 * MAX_WALK_M;
/** An ellipse this much longer than the span is about round, and holds most walks among scattered points. */
const SPAN_STRETCH = 1.5;

/** The two points that are furthest apart. */
function spanOf(points: LonLat[]): Ellipse {
  let span = { a: points[0], b: points[0], lengthM: 0 };
  for (const a of points) {
    for (const b of points) {
      const lengthM = distanceM(a[0], a[1], b[0], b[1]);
      if (lengthM > span.lengthM) span = { a, b, lengthM };
    }
  }
  return span;
}

/** The shortest legal walks from every source to every destination: the same that `route` gives with no detour. */
export function matrix(outing: Outing, query: MatrixQuery): MatrixAnswer {
  const { graph, passage, pieces, view, context, dark, timeS } = outing;
  const points = [...query.sources, ...query.destinations].map(({ point }) => point);
  const span = spanOf(points);
  if (span.lengthM > MAX_WALK_M) {
    throw new RamblaError("TooFar", `The points of a matrix must lie within ${MAX_WALK_M / 1000} km of each other.`);
  }
  view.forecast = (): Ellipse[] => [{ ...span, lengthM: SPAN_STRETCH * span.lengthM + 2 * MAX_SNAP_M }];
  const sources = query.sources.map((waypoint, index) => snap(outing, waypoint, `source ${index + 1}`));
  const destinations = query.destinations.map((waypoint, index) => snap(outing, waypoint, `destination ${index + 1}`));
  const junctions = pieces.attach([...sources, ...destinations]);
  let spareS = Infinity;
  const cells = sources.map((from, row) =>
    destinations.map((to, column) => {
      const ends = { from, to, start: junctions[row], end: junctions[sources.length + column] };
      const leg = findShortest(outing, ends, { startS: 0, limitCm: LIMIT_CM, avoidFerries: query.avoidFerries });
      if (typeof leg === "string") return undefined;
      spareS = Math.min(spareS, passage.spareS(leg.arcs, 0));
      return leg.arcs;
    }),
  );
  return {
    sources,
    destinations,
    distancesM: cells.map((row) => row.map((arcs) => (arcs === undefined ? null : graph.lengthCmOf(arcs) / 100))),
    durationsS: cells.map((row) => row.map((arcs) => (arcs === undefined ? null : graph.durationSOf(arcs)))),
    context,
    dark,
    lastDepartureS: timeS + spareS,
  };
}
