import { NONE } from "./frontier.ts";
import { SECONDS_PER_CM, TIMED } from "./graph.ts";
import type { Outing } from "./outing.ts";
import { CM_PER_UNIT_LAT, cmPerUnitLon } from "./plane.ts";
import { NO_TURN_YET, type Score } from "./score.ts";

export interface Stroll {
  start: number;
  end: number;
  startS: number;
  maxLengthCm: number;
  maxUnlitCm: number;
  /** What a centimetre of effort costs, in visits. Without it the walk is chosen by effort alone. */
  visitsPerCm?: number;
  /** Whether the edges in `outing.taken` should be shunned. */
  shunsTaken: boolean;
}

/** A stretch may waste this much for each centimetre between its ends, and a little more. */
const WASTE_PER_CM = 4;
const WASTE_ALLOWED_CM = 2500;
/** A walk that comes back into a vicinity entered it at most this long before. */
const RETURN_CM = 25_000;
/** Junctions times buckets, which bounds the work. From 6 buckets to 30 gains five points, and to 200 one more. */
const SLOTS = 12_000;
const MIN_BUCKETS = 3;
const MAX_BUCKETS = 32;
/**
 * With this many junctions in reach for each metre of the way, a walk is dropped once it trails the best at its stage by
 * the price of the whole way; with more, sooner. That halves the slowest searches in Midtown for a few points of gain.
 */
const BEAM_JUNCTIONS_PER_M = 0.9;
const NARROWEST_BEAM = 0.25;
/** A longer way counts as this long. That saves a tenth on walks of 3 to 6 km, and moves their gain by under 2%. */
const BEAM_WAY_CM = 250_000;
const STAGE_CM = 4000;
/** A taken edge costs this many times its effort. */
const TAKEN_EFFORT = 2.5;
/** Above any distance to the end, so that a bucket is finished before the next begins. */
const BUCKET_KEY = 2 ** 23;

/**
 * Whether going on to a junction would revisit it, or come back near to where the walk has been: a spur, a loop round
 * a block, or up one side of a street and down the other. A bend that the shortest walk needs wastes nothing.
 */
function doublesBack(
  outing: Outing,
  label: number,
  junction: number,
  lengthCm: number,
  slackCm: number,
  lonScale: number,
): boolean {
  const { rows } = outing.labels;
  const { lon, lat } = outing.graph.junctions;
  const progressCm = lengthCm - slackCm;
  for (let at = label; at !== NONE; at = rows.parent[at]) {
    const before = rows.junction[at];
    if (before === junction) return true;
    // Once the walk has gained more than its slack could undo, nothing earlier is near.
    if (progressCm - (rows.lengthCm[at] - rows.slackCm[at]) > slackCm / 2) return false;
    const excessCm = slackCm - rows.slackCm[at] - WASTE_ALLOWED_CM;
    if (excessCm <= 0) continue;
    const east = (lon[before] - lon[junction]) * lonScale;
    const north = (lat[before] - lat[junction]) * CM_PER_UNIT_LAT;
    if (excessCm * excessCm > WASTE_PER_CM ** 2 * (east * east + north * north)) return true;
  }
  return false;
}

/**
 * Candidates for the best walk within a length. `outing.homeward` must hold the exact distance to the end from every
 * junction that such a walk can reach, so a walk's slack, the extra length it has committed to, is known at each step.
 *
 * The budget is cut into buckets of slack. Each junction keeps the walk of greatest worth (visits less the price of
 * its effort) in each bucket, if that beats the buckets below. A bucket is swept from the start towards the end.
 */
export function searchStrolls(outing: Outing, score: Score, stroll: Stroll): number[][] {
  const { graph, passage, visits, labels, homeward, taken } = outing;
  const { start, end, startS, maxLengthCm, maxUnlitCm, visitsPerCm, shunsTaken } = stroll;
  const { firstOut, endOut, lat } = graph.junctions;
  const { head, flags } = graph.arcs;
  const edgeCm = graph.edges.lengthCm;
  const outs = graph.outs.arc;
  const { rank } = homeward.junctions;
  const toGoCm = homeward.order.lengthCm;
  const leastCm = toGoCm[rank[start]];
  const buckets = Math.max(MIN_BUCKETS, Math.min(MAX_BUCKETS, Math.floor(SLOTS / homeward.size)));
  const bucketsPerCm = buckets / (maxLengthCm - leastCm + 1);
  const lonScale = cmPerUnitLon(lat[start]);
  const { rows, heap } = labels;
  labels.renew(homeward.size, buckets, Math.ceil(maxLengthCm / STAGE_CM) + 1);
  const slots = labels.slots.label;
  const extended = labels.extended.worth;

  const root = labels.add();
  rows.arc[root] = rows.parent[root] = NONE;
  rows.junction[root] = start;
  rows.chief[root] = NONE;
  rows.straightCm[root] = NO_TURN_YET;
  rows.lengthCm[root] = rows.slackCm[root] = rows.unlitCm[root] = rows.worth[root] = 0;
  slots[rank[start] * buckets] = root;
  heap.push(rank[start] * buckets, 0);
  const found: number[][] = [];
  const price = visitsPerCm ?? 1;
  const leaders = labels.leaders.prospect;
  const sparseness = (BEAM_JUNCTIONS_PER_M * maxLengthCm) / 100 / homeward.size;
  const beam = price * Math.min(leastCm, BEAM_WAY_CM) * Math.max(NARROWEST_BEAM, sparseness ** 2);

  while (heap.size > 0) {
    const slot = heap.pop();
    const label = slots[slot];
    slots[slot] = NONE;
    const junction = rows.junction[label];
    const worth = rows.worth[label];
    if (worth <= extended[rank[junction]]) continue;
    extended[rank[junction]] = worth;
    if (junction === end) {
      found.push(labels.arcsOf(label));
      continue;
    }
    const stage = (toGoCm[rank[junction]] / STAGE_CM) | 0;
    const prospect = worth - toGoCm[rank[junction]] * price;
    if (prospect > leaders[stage]) leaders[stage] = prospect;
    else if (prospect < leaders[stage] - beam) continue;

    const arrival = rows.arc[label];
    const straightCm = rows.straightCm[label];
    for (let out = firstOut[junction]; out < endOut[junction]; out++) {
      const arc = outs[out];
      const next = head[arc];
      if (arc === (arrival ^ 1) || !homeward.has(next)) continue;
      const lengthCm = rows.lengthCm[label] + edgeCm[arc >> 1];
      const place = rank[next];
      if (lengthCm + toGoCm[place] > maxLengthCm) continue;
      const isUnlit = (flags[arc] & score.unlitFlag) !== 0;
      const unlitCm = rows.unlitCm[label] + (isUnlit ? edgeCm[arc >> 1] : 0);
      if (unlitCm > maxUnlitCm) continue;

      const isTaken = shunsTaken && taken.has(arc >> 1);
      const turn = score.turn(arrival, arc);
      const costCm = score.effortCm(arc, turn) * (isTaken ? TAKEN_EFFORT : 1) + score.hassleCm(arc, turn, straightCm);
      const earned = visitsPerCm === undefined || isUnlit || isTaken ? 0 : visits.entering(arc);
      const slackCm = Math.max(0, lengthCm + toGoCm[place] - leastCm);
      const bucket = (slackCm * bucketsPerCm) | 0;
      let target = slots[place * buckets + bucket];
      const toBeat = target === NONE ? extended[place] : Math.max(extended[place], rows.worth[target]);
      let nextWorth = worth + earned - costCm * price;
      if (nextWorth <= toBeat) continue;
      const chief = earned > 0 ? visits.chiefOf(arc) : NONE;
      if (chief !== NONE && labels.hasCounted(label, chief, rows.lengthCm[label] - RETURN_CM)) {
        nextWorth -= visits.ofVenue(chief);
        if (nextWorth <= toBeat) continue;
      }
      const leftAfterS = flags[arc] & TIMED ? startS + lengthCm * SECONDS_PER_CM : 0;
      if ((flags[arc] & passage.mask) !== 0 && !passage.allows(arc, leftAfterS)) continue;
      if (doublesBack(outing, label, next, lengthCm, slackCm, lonScale)) continue;

      if (target === NONE) {
        target = slots[place * buckets + bucket] = labels.add();
        heap.push(place * buckets + bucket, bucket * BUCKET_KEY - toGoCm[place]);
      }
      rows.arc[target] = arc;
      rows.junction[target] = next;
      rows.parent[target] = label;
      rows.lengthCm[target] = lengthCm;
      rows.slackCm[target] = slackCm;
      rows.straightCm[target] = score.straightAfterCm(arc, turn, straightCm);
      rows.chief[target] = chief;
      rows.unlitCm[target] = unlitCm;
      rows.worth[target] = nextWorth;
    }
  }
  return found;
}
