import { type Frontier, NONE } from "./frontier.ts";
import { type Graph, UNLOADED } from "./graph.ts";
import type { Outing } from "./outing.ts";
import { Beeline, ROUNDING_CM } from "./plane.ts";

/** The arcs in walking order, or why there are none. */
export type Found = number[] | "NoRoute" | "TooFar";

/** The arcs by which a frontier reached a junction, from that junction back to its root. */
export function arcsToRoot(graph: Graph, { rows }: Frontier, junction: number): number[] {
  const arcs: number[] = [];
  for (let arc = rows.via[junction]; arc !== NONE; arc = rows.via[graph.arcs.head[arc ^ 1]]) arcs.push(arc ^ 1);
  return arcs;
}

/** In place. `map` would give arrays of two hidden classes, and V8 would drop the search's compiled code at each. */
export function reversed(arcs: number[]): number[] {
  for (let at = 0; at < arcs.length; at++) arcs[at] ^= 1;
  return arcs.reverse();
}

/**
 * Bidirectional A* by length, with the closures at departure. Turns cost nothing here, so the states are junctions.
 * Each side's bound is half the difference of the two beelines, so the two keys of a junction add up to its walk.
 */
export function searchShortest(outing: Outing, start: number, end: number, limitCm: number): Found {
  const { graph, passage, forward, backward } = outing;
  const { firstOut, endOut } = graph.junctions;
  const { head, flags } = graph.arcs;
  const { lengthCm } = graph.edges;
  const outs = graph.outs.arc;
  const { mask } = passage;
  const toStart = new Beeline(graph, start);
  const toEnd = new Beeline(graph, end);
  forward.renew(graph.junctionRows);
  backward.renew(graph.junctionRows);
  forward.reach(start, 0, NONE, toEnd.cmFrom(start) / 2);
  backward.reach(end, 0, NONE, toStart.cmFrom(end) / 2);
  let bestCm = start === end ? 0 : Infinity;
  let meeting = start;

  for (;;) {
    const forwardKey = forward.heap.topKey();
    const backwardKey = backward.heap.topKey();
    if (forwardKey + backwardKey >= Math.min(bestCm, limitCm) + ROUNDING_CM) {
      if (bestCm <= limitCm) break;
      return Math.min(bestCm, forwardKey + backwardKey) === Infinity ? "NoRoute" : "TooFar";
    }
    // Going on where the frontier is smaller settles a tenth fewer junctions than keeping the keys level.
    const back = forward.heap.size <= backward.heap.size ? 0 : 1;
    const side = back ? backward : forward;
    const other = back ? forward : backward;
    const junction = side.settle();
    if (junction === NONE) continue;
    if (firstOut[junction] === UNLOADED) outing.view.missJunction(junction, start, end);
    const soFarCm = side.rows.cost[junction];
    for (let out = firstOut[junction]; out < endOut[junction]; out++) {
      const arc = outs[out];
      const next = head[arc];
      const nextCm = soFarCm + lengthCm[arc >> 1];
      if (nextCm >= side.costOf(next)) continue;
      if ((flags[arc ^ back] & mask) !== 0 && !passage.allows(arc ^ back, 0)) continue;
      side.reach(next, nextCm, arc, nextCm + (toEnd.cmFrom(next) - toStart.cmFrom(next)) * (0.5 - back));
      const throughCm = nextCm + other.costOf(next);
      if (throughCm >= bestCm) continue;
      bestCm = throughCm;
      meeting = next;
    }
  }
  return reversed(arcsToRoot(graph, forward, meeting)).concat(arcsToRoot(graph, backward, meeting));
}
