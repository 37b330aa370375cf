import { HALF_TURN, turnBetween } from "../../tiles/axial.ts";
import { COVERED, LIT, UNLIT } from "../../tiles/way.ts";
import { NONE } from "./frontier.ts";
import { CROSSING, type Graph, SECONDS_PER_CM } from "./graph.ts";
import type { Outing } from "./outing.ts";

/**
 * Every walk is granted the visits of this much street at the region's unit of interest, so a detour must earn its
 * metres. Less gains more but lengthens the median default walk by over 10%, on a split of New York's check-ins.
 */
const BASE_M = 85;
/** A first-time visitor would walk this much further to save a right angle. */
const RIGHT_ANGLE_CM = 2000;
/** Up to 14° a junction is straight on. */
const STRAIGHT_ON = 10;
/** A turn of over 45° this soon after another is a jog, such as a hop to the other sidewalk. */
const SHARP = HALF_TURN / 4;
const JOG_WITHIN_CM = 4000;
export const NO_TURN_YET = JOG_WITHIN_CM;
/** Enough to end the hopping in drawn walks through Midtown, for under two points of gain. */
const JOG_CM = 7000;
const CROSSING_HASSLE = 0.5;
/** After dark, a metre that is not known to be lit feels longer, and an unlit one much longer. */
const MAYBE_LIT = 1.2;
const DARK = 3;
/** So does a metre in the rain or snow. */
const WET = 1.7;

/** What the score needs to know of a walk. */
export interface Tally {
  lengthCm: number;
  effortCm: number;
  hassleCm: number;
  unlitCm: number;
  visits: number;
}

/**
 * The one score that ranks walks:
 *
 *     (visits + base) / (effort + extra hassle)
 *
 * Effort is length, weighted for darkness and rain, plus turns. Hassle is jogs, crossings, stairs and lifts; it counts only
 * where it exceeds the shortest walk's, so it can rule a detour out but never cause one.
 */
export class Score {
  /** After dark, arcs with this flag earn no visits and are counted in `unlitCm`. */
  readonly unlitFlag: number;
  readonly isWet: boolean;
  readonly baseVisits: number;
  private readonly graph: Graph;
  private readonly outing: Outing;
  private readonly cmPerTurn: number;
  /** By an arc's LIT, UNLIT and COVERED flags. */
  private readonly feel = new Float64Array((LIT | UNLIT | COVERED) + 1);

  constructor(outing: Outing) {
    const { dark, context, familiarity, manifest } = outing;
    this.isWet = context.weather === "rain" || context.weather === "snow";
    this.graph = outing.graph;
    this.outing = outing;
    this.unlitFlag = dark ? UNLIT : 0;
    this.baseVisits = BASE_M * manifest.interestUnit;
    this.cmPerTurn = ((1 - familiarity) * RIGHT_ANGLE_CM) / (HALF_TURN / 2 - STRAIGHT_ON);
    for (let flags = 0; flags < this.feel.length; flags += LIT) {
      const light = flags & UNLIT ? DARK : flags & LIT ? 1 : MAYBE_LIT;
      this.feel[flags] = (dark ? light : 1) * (this.isWet && !(flags & COVERED) ? WET : 1);
    }
  }

  /** The angle from one arc, or from NONE, to the next. */
  turn(previous: number, arc: number): number {
    const { heading } = this.graph.arcs;
    return previous === NONE ? 0 : turnBetween(heading[previous ^ 1] ^ HALF_TURN, heading[arc]);
  }

  effortCm(arc: number, turn: number): number {
    const { arcs, edges } = this.graph;
    const effortCm = edges.lengthCm[arc >> 1] * this.feel[arcs.flags[arc] & (LIT | UNLIT | COVERED)];
    return effortCm + (Math.max(0, turn - STRAIGHT_ON) + edges.innerTurn[arc >> 1] / 2) * this.cmPerTurn;
  }

  /** `straightCm` is how far the walk has come since its last sharp turn. */
  hassleCm(arc: number, turn: number, straightCm: number): number {
    const { arcs, edges } = this.graph;
    const jogCm = turn > SHARP && straightCm < JOG_WITHIN_CM ? JOG_CM : 0;
    const crossingCm = arcs.flags[arc] & CROSSING ? edges.lengthCm[arc >> 1] * CROSSING_HASSLE : 0;
    const delayS = edges.delayS[arc >> 1];
    return jogCm + crossingCm + (delayS > 0 ? delayS / SECONDS_PER_CM : 0);
  }

  straightAfterCm(arc: number, turn: number, straightCm: number): number {
    return (turn > SHARP ? 0 : straightCm) + this.graph.edges.lengthCm[arc >> 1];
  }

  /** Counts each venue once, exactly. The venues along `seen` count for nothing. */
  tally(arcs: number[], seen: number[] = []): Tally {
    const { graph } = this;
    const { visits } = this.outing;
    visits.beginCount();
    visits.passedBy(seen);
    const tally = { lengthCm: 0, effortCm: 0, hassleCm: 0, unlitCm: 0, visits: visits.passedBy(arcs, this.unlitFlag) };
    let previous = NONE;
    let straightCm = NO_TURN_YET;
    for (const arc of arcs) {
      const lengthCm = graph.edges.lengthCm[arc >> 1];
      tally.lengthCm += lengthCm;
      const turn = this.turn(previous, arc);
      tally.effortCm += this.effortCm(arc, turn);
      tally.hassleCm += this.hassleCm(arc, turn, straightCm);
      straightCm = this.straightAfterCm(arc, turn, straightCm);
      if (graph.arcs.flags[arc] & this.unlitFlag) tally.unlitCm += lengthCm;
      previous = arc;
    }
    return tally;
  }

  of(walk: Tally, shortest: Tally): number {
    return (walk.visits + this.baseVisits) / (walk.effortCm + Math.max(0, walk.hassleCm - shortest.hassleCm));
  }
}
