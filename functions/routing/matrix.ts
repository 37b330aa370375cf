import { distanceM } from "../../tiles/geo.ts";
import type { MatrixAnswer } from "./answers.ts";
import { findShortest } from "./leg.ts";
import { MAX_WALK_M } from "./limits.ts";
import type { Outing } from "./outing.ts";
import type { MatrixQuery } from "./queries.ts";
import { snap } from "./snap.ts";
import type { Ellipse } from "./view.ts";

const LIMIT_CM = 100 * MAX_WALK_M;

/** The shortest legal walks from every source to every destination: the same that `route` gives with no detour. */
export function matrix(outing: Outing, query: MatrixQuery): MatrixAnswer {
  const { graph, passage, pieces, view, context, dark, timeS } = outing;
  const points = [...query.sources, ...query.destinations].map(({ point }) => point);
  view.forecast = (): Ellipse[] => points.map((point) => ({ a: point, b: point, lengthM: 300 }));
  const sources = query.sources.map((waypoint, index) => snap(outing, waypoint, `source ${index + 1}`));
  const destinations = query.destinations.map((waypoint, index) => snap(outing, waypoint, `destination ${index + 1}`));
  const junctions = pieces.attach([...sources, ...destinations]);
  let spareS = Infinity;
  const cells = sources.map((from, row) =>
    destinations.map((to, column) => {
      const ends = { from, to, start: junctions[row], end: junctions[sources.length + column] };
      if (distanceM(...from.location, ...to.location) > MAX_WALK_M) return undefined;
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
