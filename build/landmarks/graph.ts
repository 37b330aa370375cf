import { bearingDeg, distanceM, turnDeg } from "../../tiles/geo.ts";
import type { Edge } from "../streets/network.ts";

/** Edges as columns. Arc 2e walks edge e from its first junction to its last, and arc 2e + 1 walks it back. */
export interface Graph {
  /** By arc: the junction that it leaves, and its bearing there. Arc `a ^ 1` leaves from where arc `a` ends. */
  tails: Int32Array;
  leavingDeg: Float32Array;
  /** By edge. */
  lengthsM: Float32Array;
  bendsDeg: Float32Array;
  /** The arcs that leave junction j are `arcs[firstArcs[j]]` up to `arcs[firstArcs[j + 1]]`. */
  firstArcs: Int32Array;
  arcs: Int32Array;
}

/** What the landmark paper's authors charge for a floor. */
const LIFT_FLOOR_M = 8;
const STAIRS_FLOOR_M = 16;

export function graphOf(edges: readonly Edge[], junctionCount: number): Graph {
  const tails = new Int32Array(2 * edges.length);
  const leavingDeg = new Float32Array(2 * edges.length);
  const lengthsM = new Float32Array(edges.length);
  const bendsDeg = new Float32Array(edges.length);
  for (let edge = 0; edge < edges.length; edge++) {
    const { from, to, shape, way } = edges[edge];
    tails[2 * edge] = from;
    tails[2 * edge + 1] = to;
    let headingDeg = 0;
    for (let i = 2; i < shape.length; i += 2) {
      const nextDeg = bearingDeg(shape[i - 2], shape[i - 1], shape[i], shape[i + 1]);
      if (i === 2) leavingDeg[2 * edge] = nextDeg;
      else bendsDeg[edge] += Math.abs(turnDeg(headingDeg, nextDeg));
      headingDeg = nextDeg;
      lengthsM[edge] += distanceM(shape[i - 2], shape[i - 1], shape[i], shape[i + 1]);
    }
    leavingDeg[2 * edge + 1] = (headingDeg + 180) % 360;
    const floorsM = Math.abs(way.endLevel - way.startLevel) * (way.kind === "lift" ? LIFT_FLOOR_M : STAIRS_FLOOR_M);
    lengthsM[edge] = Math.max(lengthsM[edge], floorsM);
  }
  return { tails, leavingDeg, lengthsM, bendsDeg, ...indexArcs(tails, junctionCount) };
}

function indexArcs(tails: Int32Array, junctionCount: number): Pick<Graph, "firstArcs" | "arcs"> {
  const firstArcs = new Int32Array(junctionCount + 1);
  for (const junction of tails) firstArcs[junction]++;
  for (let junction = 0; junction < junctionCount; junction++) firstArcs[junction + 1] += firstArcs[junction];
  const arcs = new Int32Array(tails.length);
  for (let arc = tails.length - 1; arc >= 0; arc--) arcs[--firstArcs[tails[arc]]] = arc;
  return { firstArcs, arcs };
}

export function degreeOf({ firstArcs }: Graph, junction: number): number {
  return firstArcs[junction + 1] - firstArcs[junction];
}
