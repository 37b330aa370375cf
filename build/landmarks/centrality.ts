import FlatQueue from "flatqueue";
import type { Graph } from "./graph.ts";

/** By edge; NaN for one that no source reaches. */
export interface Centrality {
  /** How many cheapest paths pass through it. */
  choice: Float64Array;
  /** By angle, n² / total depth, as depthmapX has it. By metres, closeness: n / total metres. */
  integration: Float64Array;
}

export interface Analysis {
  /** By angle, a right angle costs 1. */
  cost: "angle" | "metres";
  radiusM: number;
  /** For each edge that paths start from, how many edges it stands for. */
  sources: Map<number, number>;
}

/**
 * Segment analysis: a tree of cheapest paths from the middle of each source edge. Depth is the same both ways, so a
 * tree adds to the totals of the edges that it reaches, and a sample of sources gives an estimate for every edge.
 */
export function analyseSegments(graph: Graph, { cost, radiusM, sources }: Analysis): Centrality {
  const { tails, leavingDeg, lengthsM, bendsDeg, firstArcs, arcs } = graph;
  const choice = new Float64Array(lengthsM.length);
  const reachedBy = new Float64Array(lengthsM.length);
  const totalDepth = new Float64Array(lengthsM.length);
  const lastCounted = new Int32Array(lengthsM.length).fill(-1);
  // By arc. An entry is valid while `lastSource` holds the current source.
  const lastSource = new Int32Array(tails.length).fill(-1);
  const depths = new Float64Array(tails.length);
  const walkedM = new Float32Array(tails.length);
  const parents = new Int32Array(tails.length);
  const pathsBeyond = new Float32Array(tails.length);
  const settled = new Int32Array(tails.length);
  const queue = new FlatQueue<number>();

  const offer = (source: number, arc: number, parent: number, depth: number, metres: number): void => {
    if (metres > radiusM || (lastSource[arc] === source && depths[arc] <= depth)) return;
    lastSource[arc] = source;
    depths[arc] = depth;
    walkedM[arc] = metres;
    parents[arc] = parent;
    queue.push(arc, depth);
  };

  for (const [source, weight] of sources) {
    let settledCount = 0;
    offer(source, 2 * source, -1, 0, 0);
    offer(source, 2 * source + 1, -1, 0, 0);
    while (queue.length > 0) {
      const depth = queue.peekValue() as number;
      const arc = queue.pop() as number;
      if (depth > depths[arc]) continue;
      const edge = arc >> 1;
      const isFirst = lastCounted[edge] !== source;
      if (isFirst) {
        lastCounted[edge] = source;
        reachedBy[edge] += weight;
        totalDepth[edge] += weight * depth;
        choice[edge] -= weight;
      }
      pathsBeyond[arc] = isFirst ? 1 : 0;
      settled[settledCount++] = arc;
      const head = tails[arc ^ 1];
      for (let i = firstArcs[head]; i < firstArcs[head + 1]; i++) {
        const next = arcs[i];
        if (next >> 1 === edge) continue;
        const stepM = (lengthsM[edge] + lengthsM[next >> 1]) / 2;
        const turn = Math.abs(180 - Math.abs(leavingDeg[next] - leavingDeg[arc ^ 1]));
        const step = cost === "metres" ? stepM : (turn + (bendsDeg[edge] + bendsDeg[next >> 1]) / 2) / 90;
        offer(source, next, arc, depth + step, walkedM[arc] + stepM);
      }
    }
    // The path that ends on an edge was taken off its choice above; those that start on it are left out here.
    choice[source] += weight;
    for (let i = settledCount - 1; i >= 0; i--) {
      const arc = settled[i];
      if (parents[arc] < 0) continue;
      choice[arc >> 1] += weight * pathsBeyond[arc];
      pathsBeyond[parents[arc]] += pathsBeyond[arc];
    }
  }
  return {
    choice: choice.map((paths, edge) => (reachedBy[edge] > 0 ? paths : Number.NaN)),
    integration: reachedBy.map((n, edge) =>
      totalDepth[edge] > 0 ? (cost === "angle" ? n * n : n) / totalDepth[edge] : Number.NaN,
    ),
  };
}

/** For each junction, the metres along the network to the nearest of `goals`; Infinity beyond `limitM`. */
export function metresToNearest(graph: Graph, goals: Iterable<number>, limitM: number): Float64Array {
  const { tails, lengthsM, firstArcs, arcs } = graph;
  const metres = new Float64Array(firstArcs.length - 1).fill(Infinity);
  const queue = new FlatQueue<number>();
  const offer = (junction: number, distanceM: number): void => {
    if (distanceM > limitM || distanceM >= metres[junction]) return;
    metres[junction] = distanceM;
    queue.push(junction, distanceM);
  };
  for (const goal of goals) offer(goal, 0);
  while (queue.length > 0) {
    const junction = queue.pop() as number;
    for (let i = firstArcs[junction]; i < firstArcs[junction + 1]; i++) {
      offer(tails[arcs[i] ^ 1], metres[junction] + lengthsM[arcs[i] >> 1]);
    }
  }
  return metres;
}
