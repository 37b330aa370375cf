import { distanceM } from "../../tiles/geo.ts";
import type { Walk, WalkAnswer } from "./answers.ts";
import { chooseWalk, MAX_SHARED, takenShare } from "./choose.ts";
import { Equation, searchEquation } from "./equation.ts";
import { beginLeg, type Ends, findShortest, refusal, type ShortestLeg } from "./leg.ts";
import { MAX_GAMMA_WALK_M, MAX_SNAP_M, MAX_WALK_M } from "./limits.ts";
import type { Outing } from "./outing.ts";
import type { RouteQuery } from "./queries.ts";
import { type Snap, snap } from "./snap.ts";
import type { Ellipse } from "./view.ts";
import { highlightsOf, joined, totalsOf, walkOf } from "./walk.ts";

/** The contract's default detour: this share of the shortest walk, up to a limit. */
const DEFAULT_DETOUR_SHARE = 0.3;
const DEFAULT_DETOUR_M = 500;
/** The first round of reads expects the shortest walk to be this much longer than the straight line. */
const USUAL_STRETCH = 1.3;
const USUAL_EXTRA_M = 60;

function budgetM({ detourM }: RouteQuery, shortestM: number): number {
  return detourM ?? Math.min(DEFAULT_DETOUR_M, DEFAULT_DETOUR_SHARE * shortestM);
}

/** The straight lines between the waypoints. */
function chordsOf({ waypoints }: RouteQuery): Ellipse[] {
  return waypoints.slice(1).map(({ point: b }, leg) => {
    const a = waypoints[leg].point;
    return { a, b, lengthM: distanceM(a[0], a[1], b[0], b[1]) };
  });
}

function widen(chords: Ellipse[], query: RouteQuery, legM: (chordM: number, leg: number) => number): Ellipse[] {
  const lengthsM = chords.map(({ lengthM }, leg) => legM(lengthM, leg));
  const totalM = lengthsM.reduce((sum, lengthM) => sum + lengthM);
  const stretch = 1 + budgetM(query, totalM) / (totalM || 1);
  return chords.map(({ a, b }, leg) => ({ a, b, lengthM: lengthsM[leg] * stretch }));
}

function nameOf(index: number, count: number): string {
  return index === 0 ? "the start" : index === count - 1 ? "the end" : `via point ${index}`;
}

function endsOf(snaps: Snap[], junctions: number[], leg: number): Ends {
  return { from: snaps[leg], to: snaps[leg + 1], start: junctions[leg], end: junctions[leg + 1] };
}

/** The legs share one clock and one limit. */
function shortestLegs(outing: Outing, { avoidFerries }: RouteQuery, snaps: Snap[], limitM: number): ShortestLeg[] {
  const junctions = outing.pieces.attach(snaps);
  let startS = 0;
  let limitCm = 100 * limitM;
  return snaps.slice(1).map((_, index) => {
    const leg = findShortest(outing, endsOf(snaps, junctions, index), { startS, limitCm, avoidFerries });
    if (typeof leg === "string") throw refusal(leg, limitM);
    startS += outing.graph.durationSOf(leg.arcs);
    limitCm -= outing.graph.lengthCmOf(leg.arcs);
    return leg;
  });
}

/** How much later than by its shortest walk a leg may end, for the shortest walks after it to stay legal. */
function spareAfterS({ graph, passage }: Outing, legs: ShortestLeg[], index: number, startS: number): number {
  const later = legs.slice(index + 1).flatMap(({ arcs }) => arcs);
  return passage.spareS(later, startS + graph.durationSOf(legs[index].arcs));
}

/** Each leg gets a share of the budget by its length, and leaves what it does not use to the next. */
function strollLegs(outing: Outing, legs: ShortestLeg[], totalBudgetCm: number, mustDiffer: boolean): number[][] {
  const { graph } = outing;
  let leftCm = totalBudgetCm;
  let aheadCm = legs.reduce((sum, { arcs }) => sum + graph.lengthCmOf(arcs), 0);
  let seen: number[] = [];
  return legs.map((leg, index) => {
    const shortestCm = graph.lengthCmOf(leg.arcs);
    const startS = graph.durationSOf(seen);
    const budgetCm = shortestCm === 0 ? 0 : Math.floor((leftCm * shortestCm) / aheadCm);
    const spareS = spareAfterS(outing, legs, index, startS);
    const arcs = chooseWalk(outing, leg, { startS, spareS, budgetCm, seen, mustDiffer });
    leftCm -= graph.lengthCmOf(arcs) - shortestCm;
    aheadCm -= shortestCm;
    seen = seen.concat(arcs);
    return arcs;
  });
}

/** The recommended walk and then its alternatives, each as the arcs of its legs. */
function chooseWalks(outing: Outing, query: RouteQuery, legs: ShortestLeg[], budgetCm: number): number[][][] {
  const walks = [strollLegs(outing, legs, budgetCm, false)];
  outing.taken.renew(outing.graph.edgeRows);
  while (walks.length <= query.alternatives) {
    for (const arc of joined(walks[walks.length - 1])) outing.taken.add(arc >> 1);
    const next = strollLegs(outing, legs, budgetCm, true);
    if (!(takenShare(outing, joined(next)) <= MAX_SHARED)) break;
    walks.push(next);
  }
  return walks;
}

/** The minimum of equation 1. Each leg is cut at its own ends alone, because a cut changes the equation. */
function cheapestLegs(outing: Outing, equation: Equation, legs: ShortestLeg[]): number[][] {
  const { graph, passage, pieces } = outing;
  let startS = 0;
  return legs.map((leg, index) => {
    const snaps = [leg.from, leg.to];
    const ends = endsOf(snaps, pieces.attach(snaps), 0);
    const maxDurationS = graph.durationSOf(leg.arcs) + spareAfterS(outing, legs, index, startS);
    const isLegal = (arcs: number[] | undefined): arcs is number[] =>
      arcs !== undefined && passage.spareS(arcs, startS) >= 0 && graph.durationSOf(arcs) <= maxDurationS;
    beginLeg(outing, ends, leg.byFerry);
    let arcs = ends.start === ends.end ? [] : searchEquation(outing, equation, ends);
    if (!isLegal(arcs)) arcs = searchEquation(outing, equation, ends, startS);
    const legal = isLegal(arcs) ? arcs : leg.arcs;
    startS += graph.durationSOf(legal);
    return legal;
  });
}

/** Snap, search for the shortest walk, choose a better one, and draw it. */
export function route(outing: Outing, query: RouteQuery): WalkAnswer {
  const { graph, view, passage, context, dark, timeS } = outing;
  const limitM = query.gamma === undefined ? MAX_WALK_M : MAX_GAMMA_WALK_M;
  const chords = chordsOf(query);
  if (chords.reduce((sum, { lengthM }) => sum + lengthM - 2 * MAX_SNAP_M, 0) > limitM) throw refusal("TooFar", limitM);
  view.forecast = (): Ellipse[] => widen(chords, query, (chordM) => chordM * USUAL_STRETCH + USUAL_EXTRA_M);
  const snapped = query.waypoints.map((waypoint, index, all) => snap(outing, waypoint, nameOf(index, all.length)));

  const legs = shortestLegs(outing, query, snapped, limitM);
  const shortestArcs = legs.map(({ arcs }) => arcs);
  const shortest = totalsOf(outing, joined(shortestArcs));
  view.forecast = (): Ellipse[] => widen(chords, query, (_, leg) => graph.lengthCmOf(shortestArcs[leg]) / 100);

  const equation = query.gamma === undefined ? undefined : new Equation(outing, query.gamma);
  const budgetCm = Math.floor(100 * budgetM(query, shortest.distanceM));
  let chosen = [shortestArcs];
  if (equation !== undefined) chosen = [cheapestLegs(outing, equation, legs)];
  else if (budgetCm > 0) chosen = chooseWalks(outing, query, legs, budgetCm);

  let spareS = Infinity;
  const walks = chosen.map((legArcs): Walk => {
    const walk = walkOf(outing, legArcs, snapped[0], query.strides);
    if (legArcs !== shortestArcs) walk.highlights = highlightsOf(outing, joined(legArcs), joined(shortestArcs));
    if (equation !== undefined) walk.cost = legArcs.reduce((sum, arcs) => sum + equation.totalCm(arcs), 0) / 100;
    spareS = Math.min(spareS, passage.spareS(joined(legArcs), 0));
    return walk;
  });
  return { walks, shortest, snapped, context, dark, lastDepartureS: timeS + spareS };
}
