import { RamblaError } from "../../tiles/errors.ts";
import type { Outing } from "./outing.ts";
import { arcsToRoot, type Found, reversed, searchShortest } from "./shortest.ts";
import type { Snap } from "./snap.ts";

/** Two waypoints, as snapped and as junctions of the graph. */
export interface Ends {
  from: Snap;
  to: Snap;
  start: number;
  end: number;
}

/** A leg with its shortest legal walk. */
export interface ShortestLeg extends Ends {
  byFerry: boolean;
  arcs: number[];
}

export function beginLeg({ passage }: Outing, { from, to }: Ends, byFerry: boolean): void {
  passage.beginLeg(from.way.zone, to.way.zone, byFerry);
}

/** A backward search has no clock, so if its walk meets a closed way a forward search with the clock decides. */
function searchLegal(outing: Outing, { start, end }: Ends, startS: number, limitCm: number): Found {
  const found = searchShortest(outing, start, end, limitCm);
  if (typeof found === "string" || outing.passage.spareS(found, startS) >= 0) return found;
  const tree = outing.outward;
  tree.grow(outing, {
    root: start,
    isBackward: false,
    startS,
    limitCm,
    goal: end,
    isDone: (junction) => junction === end,
  });
  return tree.has(end) ? reversed(arcsToRoot(outing.graph, tree.frontier, end)) : "NoRoute";
}

/** The shortest legal walk, on foot if there is one within the limit and otherwise by ferry. */
export function findShortest(
  outing: Outing,
  ends: Ends,
  { startS, limitCm, avoidFerries }: { startS: number; limitCm: number; avoidFerries: boolean },
): ShortestLeg | "NoRoute" | "TooFar" {
  const { from, to, start, end } = ends;
  const mayFerry = outing.manifest.hasFerries && !avoidFerries && from.way.component === to.way.component;
  let failure: "NoRoute" | "TooFar" = "NoRoute";
  for (const byFerry of [false, true]) {
    if (byFerry ? !mayFerry : from.way.island !== to.way.island && start !== end) continue;
    beginLeg(outing, ends, byFerry);
    const found = searchLegal(outing, ends, startS, limitCm);
    if (typeof found !== "string") return { from, to, start, end, byFerry, arcs: found };
    if (found === "TooFar") failure = found;
  }
  return failure;
}

export function refusal(code: "NoRoute" | "TooFar", limitM: number): RamblaError {
  const tooFar = `There is no walk of up to ${limitM / 1000} km between these points.`;
  return new RamblaError(code, code === "TooFar" ? tooFar : "No walk joins these points at that time.");
}
