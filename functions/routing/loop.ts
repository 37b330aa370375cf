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
import type { Growth } from "./tree.ts";
import type { Ellipse } from "./view.ts";
import { highlightsOf, walkOf } from "./walk.ts";

// A loop is three lively walks: out from the start to a turning point, across to a meeting point, and home. The
// last two come from one tree each, so every junction in both is a candidate, and its length is known.

/** A walk out's share of the loop. */
const OUT_SHARE_MIN = 0.2;
const OUT_SHARE_MAX = 0.33;
/** Turning points are sought in this many directions, and the search stops after the second that gives a good loop. */
const DIRECTIONS = 6;
const GOOD_LOOPS_WANTED = 2;
const MAX_LEGS_OUT = 3;
/** With nothing nearer the asked length than this, there is no loop. */
const WORST_ERROR = 0.35;
/** For each step of heading, even for a resident: 10 m a right angle keeps a walk on one side of its street. */
const STEADY_CM = 16;
const CANDIDATES = 48;
/** An edge of the way out costs this many times its effort on the way back, and one beside it this many. */
const TAKEN_EFFORT = 6;
const BESIDE_EFFORT = 2.5;

/** What stays the same while one loop is sought. */
interface Round {
  outing: Outing;
  score: Score;
  start: number;
  askedCm: number;
  random: () => number;
}

/** A way out, and the seed's liking for it. */
interface Outset {
  out: number[];
  luck: number;
}

function turningPointOf({ outing, start }: Round, out: number[]): number {
  return out.length === 0 ? start : outing.graph.arcs.head[out[out.length - 1]];
}

/** Ways to go on from the end of a walk out, the liveliest first and at most one in each direction. */
function extend(round: Round, before: number[]): Outset[] {
  const { outing, askedCm, random } = round;
  const { graph, outward } = outing;
  const { lon, lat, firstOut, endOut } = graph.junctions;
  const root = turningPointOf(round, before);
  const startS = graph.durationSOf(before);
  outward.grow(outing, {
    root,
    isBackward: false,
    startS,
    limitCm: OUT_SHARE_MAX * askedCm,
    weigh: weigher(round, before),
  });

  const turned = random();
  const lonScale = cmPerUnitLon(lat[root]);
  const farthestCm = outward.order.lengthCm.subarray(0, outward.size).reduce((most, cm) => Math.max(most, cm));
  const best = Array.from({ length: DIRECTIONS }, () => ({ junction: NONE, rating: 0, luck: 0.2 + random() }));
  for (let rank = 1; rank < outward.size; rank++) {
    const junction = outward.order.junction[rank];
    const outCm = outward.order.lengthCm[rank];
    const isDeadEnd = endOut[junction] - firstOut[junction] < 2;
    if (isDeadEnd || outCm < Math.min(OUT_SHARE_MIN * askedCm, farthestCm / 2)) continue;
    const angle = Math.atan2((lon[junction] - lon[root]) * lonScale, (lat[junction] - lat[root]) * CM_PER_UNIT_LAT);
    const direction = best[Math.floor((angle / (2 * Math.PI) + 1 + turned) * DIRECTIONS) % DIRECTIONS];
    const rating = (outCm / outward.frontier.rows.cost[junction]) * (0.7 + 0.3 * random()) * direction.luck;
    if (rating <= direction.rating) continue;
    direction.junction = junction;
    direction.rating = rating;
  }
  return best
    .filter(({ junction }) => junction !== NONE)
    .sort((a, b) => b.rating - a.rating)
    .map(({ junction, luck }) => ({
      out: before.concat(reversed(arcsToRoot(graph, outward.frontier, junction))),
      luck,
    }));
}

/** An arc's effort, less where it is lively, as in equation 1, and more along the way out. */
function weigher({ outing, score, start }: Round, out: number[]): Growth["weigh"] {
  const { graph, visits, manifest, taken, trail } = outing;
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
function closeLoop(round: Round, out: number[]): Loop | undefined {
  const { outing, score, start, askedCm } = round;
  const { graph, passage, outward, homeward } = outing;
  const turn = turningPointOf(round, out);
  const outCm = graph.lengthCmOf(out);
  const limitCm = askedCm * (1 + TOLERANCE) - outCm;
  const weigh = weigher(round, out);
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

/** Where no way out closes well, as on a map that is small for the length, the most promising goes on for another leg. */
function searchLoop(round: Round): Loop | undefined {
  let best: Loop | undefined;
  let goodLoops = 0;
  let stem: number[] | undefined = [];
  for (let leg = 0; leg < MAX_LEGS_OUT && stem !== undefined && goodLoops === 0; leg++) {
    const outsets = extend(round, stem);
    stem = outsets[0]?.out;
    let bestOfLeg: Loop | undefined;
    for (const { out, luck } of leg === 0 ? [...outsets, { out: [], luck: 1 }] : outsets) {
      const found = closeLoop(round, out);
      if (found === undefined) continue;
      found.rating *= luck;
      if (isBetter(found, best)) best = found;
      if (found.isGood && ++goodLoops === GOOD_LOOPS_WANTED) break;
      if (out.length === 0 || !isBetter(found, bestOfLeg)) continue;
      bestOfLeg = found;
      stem = out;
    }
  }
  return best;
}

/** The most interesting round walk of about the asked length. */
export function loop(outing: Outing, query: LoopQuery): WalkAnswer {
  const { passage, pieces, view, context, dark, timeS } = outing;
  view.forecast = (): Ellipse[] => [{ a: query.from.point, b: query.from.point, lengthM: 0.8 * query.distanceM }];
  const snapped = snap(outing, query.from, "the start");
  const [start] = pieces.attach([snapped]);
  passage.beginLeg(snapped.way.zone, snapped.way.zone, false);
  const askedCm = 100 * query.distanceM;
  const best = searchLoop({ outing, score: new Score(outing), start, askedCm, random: seededRandom(query.seed) });
  if (best === undefined)
    throw new RamblaError("NoRoute", `There is no round walk of about ${query.distanceM} m from here.`);
  const walk = walkOf(outing, [best.arcs], snapped, query.strides);
  walk.highlights = highlightsOf(outing, best.arcs, []);
  const lastDepartureS = timeS + passage.spareS(best.arcs, 0);
  return { walks: [walk], shortest: walk, snapped: [snapped, snapped], context, dark, lastDepartureS };
}
