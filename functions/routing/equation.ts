import { HALF_TURN, turnBetween } from "../../tiles/axial.ts";
import { type Frontier, NONE } from "./frontier.ts";
import { UNLOADED } from "./graph.ts";
import type { Ends } from "./leg.ts";
import type { Outing } from "./outing.ts";
import { Beeline, ROUNDING_CM } from "./plane.ts";

/**
 * Equation 1 of the routing paper, in centimetres: from the middle of one axial segment to the middle of the next,
 *
 *     w = d · (θ · (1 - α) + 1) · max(floor, exp(-(b + b')² / 2γ²))
 *
 * All segments of an edge share its b, so an edge's inner steps are summed in advance.
 */
export class Equation {
  private readonly outing: Outing;
  private readonly gamma: number;
  private readonly turnShare: number;

  constructor(outing: Outing, gamma: number) {
    this.outing = outing;
    this.gamma = gamma;
    this.turnShare = 1 - outing.familiarity;
  }

  b(arc: number): number {
    return this.outing.visits.perMetre(arc >> 1) / this.outing.manifest.interestUnit;
  }

  private kernel(bSum: number): number {
    if (bSum === 0) return 1;
    return Math.max(this.outing.manifest.kernelFloor, Math.exp(-((bSum / this.gamma) ** 2) / 2));
  }

  /** From the arc's start to the middle of its first segment. */
  stub(arc: number, b: number): number {
    return (this.outing.graph.arcs.firstCm[arc] / 2) * this.kernel(2 * b);
  }

  /** From the middle of the arc's first segment to the middle of its last. */
  inner(arc: number, b: number): number {
    const { arcs, edges } = this.outing.graph;
    const lengthCm = edges.lengthCm[arc >> 1] - (arcs.firstCm[arc] + arcs.firstCm[arc ^ 1]) / 2;
    return lengthCm === 0 ? 0 : (lengthCm + edges.bendCm[arc >> 1] * this.turnShare) * this.kernel(2 * b);
  }

  /** From the middle of one arc's last segment to the middle of the next one's first. A lift has no heading. */
  corner(arc: number, next: number, bSum: number): number {
    const { heading, firstCm } = this.outing.graph.arcs;
    const isFlat = firstCm[arc ^ 1] > 0 && firstCm[next] > 0;
    const theta = isFlat ? turnBetween(heading[arc ^ 1] ^ HALF_TURN, heading[next]) / HALF_TURN : 0;
    return ((firstCm[arc ^ 1] + firstCm[next]) / 2) * (theta * this.turnShare + 1) * this.kernel(bSum);
  }

  totalCm(arcs: number[]): number {
    let total = 0;
    arcs.forEach((arc, index) => {
      const b = this.b(arc);
      total += index === 0 ? this.stub(arc, b) : this.corner(arcs[index - 1], arc, this.b(arcs[index - 1]) + b);
      total += this.inner(arc, b) + (index === arcs.length - 1 ? this.stub(arc ^ 1, b) : 0);
    });
    return total;
  }
}

function chainTo({ rows }: Frontier, state: number): number[] {
  const arcs: number[] = [];
  for (let arc = state; arc !== NONE; arc = rows.via[arc]) arcs.push(arc);
  return arcs;
}

/**
 * The exact minimum of equation 1, by bidirectional A* on directed segments. A state is an arc, pointing away from
 * its side's root, at the middle of its last segment. The equation reads the same both ways, so the sides are twins.
 * With `startS`, only the forward side runs and it keeps the clock.
 */
export function searchEquation(
  outing: Outing,
  equation: Equation,
  { start, end }: Ends,
  startS?: number,
): number[] | undefined {
  const { graph, passage, forward, backward } = outing;
  const { firstOut, endOut } = graph.junctions;
  const { head, flags, firstCm } = graph.arcs;
  const outs = graph.outs.arc;
  const floor = outing.manifest.kernelFloor;
  const toStart = new Beeline(graph, start);
  const toEnd = new Beeline(graph, end);
  const leftAfterS = new Float64Array(startS === undefined ? 0 : 2 * graph.edgeRows);
  let best = Infinity;
  let meeting = NONE;

  const expand = (back: number, junction: number, arrival: number): void => {
    const side = back ? backward : forward;
    const other = back ? forward : backward;
    if (firstOut[junction] === UNLOADED) outing.view.missJunction(junction, start, end);
    const arrivalB = arrival === NONE ? 0 : equation.b(arrival);
    for (let out = firstOut[junction]; out < endOut[junction]; out++) {
      const arc = outs[out];
      if (arc === (arrival ^ 1)) continue;
      const isClocked = startS !== undefined && !back;
      const leftS = isClocked ? (arrival === NONE ? startS : leftAfterS[arrival]) + graph.durationS(arc >> 1) : 0;
      if ((flags[arc ^ back] & passage.mask) !== 0 && !passage.allows(arc ^ back, leftS)) continue;
      const b = equation.b(arc);
      const inner = equation.inner(arc, b);
      const entry =
        arrival === NONE
          ? equation.stub(arc, b)
          : side.rows.cost[arrival] + equation.corner(arrival, arc, arrivalB + b);
      if (entry + inner >= side.costOf(arc)) continue;
      // Every centimetre costs at least the floor, which makes this bound consistent.
      const ahead = firstCm[arc ^ 1] / 2 + (toEnd.cmFrom(head[arc]) - toStart.cmFrom(head[arc])) * (0.5 - back);
      side.reach(arc, entry + inner, arrival, entry + inner + floor * ahead);
      if (isClocked) leftAfterS[arc] = leftS;
      const through = entry + other.costOf(arc ^ 1);
      if (through >= best) continue;
      best = through;
      meeting = arc ^ back;
    }
  };

  forward.renew(2 * graph.edgeRows);
  backward.renew(2 * graph.edgeRows);
  expand(1, end, NONE);
  expand(0, start, NONE);
  while (forward.heap.topKey() + backward.heap.topKey() < best + ROUNDING_CM) {
    const back = startS === undefined && backward.heap.topKey() < forward.heap.topKey() ? 1 : 0;
    const arc = (back ? backward : forward).settle();
    if (arc !== NONE) expand(back, head[arc], arc);
  }
  if (meeting === NONE) return undefined;
  const toMeeting = chainTo(forward, meeting).reverse();
  return toMeeting.concat(chainTo(backward, backward.rows.via[meeting ^ 1]).map((arc) => arc ^ 1));
}
