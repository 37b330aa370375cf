import { reserve } from "./columns.ts";
import { type Frontier, NONE } from "./frontier.ts";
import { UNLOADED } from "./graph.ts";
import type { Outing } from "./outing.ts";
import { Beeline, ROUNDING_CM } from "./plane.ts";

export interface Growth {
  root: number;
  /** Whether the tree holds the walks to its root, and not from it. Those see only the closures at departure. */
  isBackward: boolean;
  /** The walker leaves the root this long after the departure. */
  startS: number;
  /** No walk in the tree is longer, counting the beeline on to the goal if there is one. */
  limitCm: number;
  goal?: number;
  /** The cost of an arc after another, both pointing away from the root, if not its length. */
  weigh?: (previous: number, arc: number) => number;
  /** Hears each settled junction, and ends the growth by returning true. */
  isDone?: (junction: number) => boolean;
}

/** The best walks between one junction and all others within a limit: Dijkstra's search, or A* given a goal. */
export class Tree {
  readonly frontier: Frontier;
  /** The settled junctions in order, and by junction the place in that order. */
  readonly order = { junction: new Int32Array(0), lengthCm: new Int32Array(0), durationS: new Float64Array(0) };
  readonly junctions = { rank: new Int32Array(0) };
  size = 0;

  constructor(frontier: Frontier) {
    this.frontier = frontier;
  }

  has(junction: number): boolean {
    return this.frontier.isSettled(junction);
  }

  lengthCmOf(junction: number): number {
    return this.order.lengthCm[this.junctions.rank[junction]];
  }

  durationSOf(junction: number): number {
    return this.order.durationS[this.junctions.rank[junction]];
  }

  grow(outing: Outing, { root, isBackward, startS, limitCm, goal, weigh, isDone }: Growth): void {
    const { graph, passage } = outing;
    const { frontier, order } = this;
    const { firstOut, endOut } = graph.junctions;
    const { head, flags } = graph.arcs;
    const { lengthCm } = graph.edges;
    const outs = graph.outs.arc;
    const { mask } = passage;
    const back = isBackward ? 1 : 0;
    const toGoal = goal === undefined ? undefined : new Beeline(graph, goal);
    reserve(this.junctions, graph.junctionRows);
    frontier.renew(graph.junctionRows);
    frontier.reach(root, 0, NONE, 0);
    const { rank } = this.junctions;
    const { cost, via } = frontier.rows;
    this.size = 0;

    while (frontier.heap.size > 0) {
      const junction = frontier.settle();
      if (junction === NONE) continue;
      const arrival = via[junction];
      const parent = arrival === NONE ? 0 : rank[head[arrival ^ 1]];
      const soFarCm = arrival === NONE ? 0 : order.lengthCm[parent] + lengthCm[arrival >> 1];
      const soFarS = arrival === NONE ? 0 : order.durationS[parent] + graph.durationS(arrival >> 1);
      if (this.size === order.junction.length) reserve(order, this.size + 256);
      rank[junction] = this.size;
      order.junction[this.size] = junction;
      order.lengthCm[this.size] = soFarCm;
      order.durationS[this.size++] = soFarS;
      if (isDone?.(junction)) return;
      if (firstOut[junction] === UNLOADED) outing.view.missJunction(junction, root, goal ?? root);

      for (let out = firstOut[junction]; out < endOut[junction]; out++) {
        const arc = outs[out];
        const next = head[arc];
        if (frontier.isSettled(next)) continue;
        const nextCost = cost[junction] + (weigh === undefined ? lengthCm[arc >> 1] : weigh(arrival, arc));
        if (nextCost >= frontier.costOf(next)) continue;
        const aheadCm = toGoal === undefined ? 0 : toGoal.cmFrom(next);
        if (soFarCm + lengthCm[arc >> 1] + aheadCm > limitCm + ROUNDING_CM) continue;
        if ((flags[arc ^ back] & mask) !== 0) {
          if (!passage.allows(arc ^ back, isBackward ? 0 : startS + soFarS + graph.durationS(arc >> 1))) continue;
        }
        frontier.reach(next, nextCost, arc, weigh === undefined ? nextCost + aheadCm : nextCost);
      }
    }
  }
}
