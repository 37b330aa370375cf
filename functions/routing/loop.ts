import { RamblaError } from "../../tiles/errors.ts";
import { seededRandom } from "../../tiles/random.ts";
import type { WalkAnswer } from "./answers.ts";
import { NONE } from "./frontier.ts";
import { isBetter, type Loop, rateLoop, TOLERANCE } from "./loop-rating.ts";
import type { Outing } from "./outing.ts";
import { CM_PER_UNIT_LAT, cmPerUnitLon } from "./plane.ts";
import type { LoopQuery } from "./queries.ts";
import { NO_TURN_YET, Score } from "./score.ts";
import { arcsToRoot, reversed } from "./shortest.ts";
import { snap } from "./snap.ts";
import type { Growth, Tree } from "./tree.ts";
import type { Ellipse } from "./view.ts";
import { highlightsOf, walkOf } from "./walk.ts";

// A loop is three lively walks: out from the start to a turning point, across to a meeting point, and home. The
// last two come from one tree each, so every junction in both is a candidate, and its length is known.

/** The first walk's share of the loop. */
const OUT_SHARE_MIN = 0.2;
const OUT_SHARE_MAX = 0.33;
/** Turning points are sought in this many directions, and the search stops after the second that gives a good loop. */
const DIRECTIONS = 6;
const GOOD_LOOPS_WANTED = 2;
/** With nothing nearer the asked length than this, there is no loop. */
const WORST_ERROR = 0.35;
/** For each step of heading, even for a resident: 10 m a right angle keeps a walk on one side of its street. */
const STEADY_CM = 16;
const CANDIDATES = 48;
/** An edge of the way out costs this many times its effort on the way back, and one beside it this many. */
const TAKEN_EFFORT = 6;
const BESIDE_EFFORT = 2.5;

/** By rank in the tree, the visits along the walk between that junction and the root. */
function visitsAlong({ graph, visits }: Outing, score: Score, tree: Tree): Float64Array {
  const totals = new Float64Array(tree.size);
  for (let rank = 1; rank < tree.size; rank++) {
    const arc = tree.frontier.rows.via[tree.order.junction[rank]];
    const earned = graph.arcs.flags[arc] & score.unlitFlag ? 0 : visits.entering(arc);
    totals[rank] = totals[tree.junctions.rank[graph.arcs.head[arc ^ 1]]] + earned;
  }
  return totals;
}

/** The walks out, the liveliest first and at most one in each direction. The seed turns and shakes the choice. */
function waysOut(
  outing: Outing,
  score: Score,
  start: number,
  lengthCm: number,
  seed: number,
): { out: number[]; luck: number }[] {
  const { graph, outward } = outing;
  const { lon, lat } = graph.junctions;
  const random = seededRandom(seed);
  const turned = random();
  const totals = visitsAlong(outing, score, outward);
  const farthestCm = outward.order.lengthCm.subarray(0, outward.size).reduce((most, cm) => Math.max(most, cm));
  const best = Array.from({ length: DIRECTIONS }, () => ({ junction: NONE, rating: 0, luck: 0.2 + random() }));
  for (let rank = 1; rank < outward.size; rank++) {
    const junction = outward.order.junction[rank];
    const outCm = outward.order.lengthCm[rank];
    const isDeadEnd = graph.junctions.endOut[junction] - graph.junctions.firstOut[junction] < 2;
    if (isDeadEnd || outCm < Math.min(OUT_SHARE_MIN * lengthCm, farthestCm / 2)) continue;
    const east = (lon[junction] - lon[start]) * cmPerUnitLon(lat[start]);
    const north = (lat[junction] - lat[start]) * CM_PER_UNIT_LAT;
    const direction =
      best[Math.floor((Math.atan2(east, north) / (2 * Math.PI) + 1 + turned) * DIRECTIONS) % DIRECTIONS];
    const rating = ((totals[rank] + score.baseVisits) / outCm) * (0.7 + 0.3 * random()) * direction.luck;
    if (rating <= direction.rating) continue;
    direction.junction = junction;
    direction.rating = rating;
  }
  const found = best.filter(({ junction }) => junction !== NONE).sort((a, b) => b.rating - a.rating);
  const ways = found.map(({ junction, luck }) => ({
    out: reversed(arcsToRoot(graph, outward.frontier, junction)),
    luck,
  }));
  return [...ways, { out: [], luck: 1 }];
}

/** An arc's effort, less where it is lively, as in equation 1, and more along the way out. */
function weigher(
  { graph, visits, manifest, taken, trail }: Outing,
  score: Score,
  start: number,
  out: number[],
): Growth["weigh"] {
  taken.renew(graph.edgeRows);
  trail.renew(graph, start);
  for (const arc of out) {
    taken.add(arc >> 1);
    trail.add(graph.arcs.head[arc]);
  }
  return (previous: number, arc: number): number => {
    const turn = score.turn(previous, arc);
    const effortCm = score.effortCm(arc, turn) + score.hassleCm(arc, turn, NO_TURN_YET);
    if (taken.has(arc >> 1)) return effortCm * TAKEN_EFFORT;
    if (trail.isNear(graph.arcs.head[arc])) return effortCm * BESIDE_EFFORT;
    const b = graph.arcs.flags[arc] & score.unlitFlag ? 0 : visits.perMetre(arc >> 1) / manifest.interestUnit;
    return effortCm * (manifest.kernelFloor + (1 - manifest.kernelFloor) / (1 + 3 * b)) + turn * STEADY_CM;
  };
}

/** The best loop that begins with the given walk out. */
function closeLoop(outing: Outing, score: Score, start: number, out: number[], askedCm: number): Loop | undefined {
  const { graph, passage, outward, homeward } = outing;
  const turn = out.length === 0 ? start : graph.arcs.head[out[out.length - 1]];
  const outCm = graph.lengthCmOf(out);
  const limitCm = askedCm * (1 + TOLERANCE) - outCm;
  const weigh = weigher(outing, score, start, out);
  outward.grow(outing, { root: turn, isBackward: false, startS: graph.durationSOf(out), limitCm, goal: start, weigh });
  homeward.grow(outing, { root: start, isBackward: true, startS: 0, limitCm, goal: turn, weigh });

  // The two walks may meet at a junction or be joined by one more arc, but never turn back on the spot.
  const joints: { arc: number; error: number }[] = [];
  for (let rank = 0; rank < outward.size; rank++) {
    const junction = outward.order.junction[rank];
    for (let at = graph.junctions.firstOut[junction]; at < graph.junctions.endOut[junction]; at++) {
      const arc = graph.outs.arc[at];
      const next = graph.arcs.head[arc];
      if (!homeward.has(next) || arc === (outward.frontier.rows.via[junction] ^ 1)) continue;
      if (arc === homeward.frontier.rows.via[next] || outward.frontier.rows.via[next] === arc) continue;
      const lengthCm =
        outCm + outward.order.lengthCm[rank] + graph.edges.lengthCm[arc >> 1] + homeward.lengthCmOf(next);
      const error = Math.abs(lengthCm / askedCm - 1);
      if (error <= WORST_ERROR && passage.allows(arc, 0)) joints.push({ arc, error });
    }
  }
  const near = joints.filter(({ error }) => error <= TOLERANCE);
  const pool = near.length > 0 ? near : joints;
  let best: Loop | undefined;
  for (let index = 0; index < pool.length; index += Math.ceil(pool.length / CANDIDATES)) {
    const { arc } = pool[index];
    const across = reversed(arcsToRoot(graph, outward.frontier, graph.arcs.head[arc ^ 1]));
    const arcs = out.concat(across, arc, arcsToRoot(graph, homeward.frontier, graph.arcs.head[arc]));
    const loop = rateLoop(outing, score, arcs, askedCm);
    if (isBetter(loop, best) && passage.spareS(arcs, 0) >= 0) best = loop;
  }
  return best;
}

/** The most interesting round walk of about the asked length. */
export function loop(outing: Outing, query: LoopQuery): WalkAnswer {
  const { passage, pieces, view, context, dark, timeS } = outing;
  const askedCm = 100 * query.distanceM;
  view.forecast = (): Ellipse[] => [{ a: query.from.point, b: query.from.point, lengthM: 0.8 * query.distanceM }];
  const snapped = snap(outing, query.from, "the start");
  const [start] = pieces.attach([snapped]);
  const score = new Score(outing);
  passage.beginLeg(snapped.way.zone, snapped.way.zone, false);
  const limitCm = OUT_SHARE_MAX * askedCm;
  outing.outward.grow(outing, {
    root: start,
    isBackward: false,
    startS: 0,
    limitCm,
    weigh: weigher(outing, score, start, []),
  });

  let best: Loop | undefined;
  let goodLoops = 0;
  for (const { out, luck } of waysOut(outing, score, start, askedCm, query.seed)) {
    const found = closeLoop(outing, score, start, out, askedCm);
    if (found === undefined) continue;
    found.rating *= luck;
    if (isBetter(found, best)) best = found;
    if (found.isGood && ++goodLoops === GOOD_LOOPS_WANTED) break;
  }
  if (best === undefined)
    throw new RamblaError("NoRoute", `There is no round walk of about ${query.distanceM} m from here.`);
  const walk = walkOf(outing, [best.arcs], snapped, query.strides);
  walk.highlights = highlightsOf(outing, best.arcs, []);
  const lastDepartureS = timeS + passage.spareS(best.arcs, 0);
  return { walks: [walk], shortest: walk, snapped: [snapped, snapped], context, dark, lastDepartureS };
}
