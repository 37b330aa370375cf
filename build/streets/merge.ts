import { DOOR_AT_END, DOOR_AT_START, ONE_WAY, type Way } from "../../tiles/way.ts";
import type { Graph } from "./junctions.ts";
import type { Edge } from "./network.ts";
import { shapeLengthM, splitEdge } from "./shapes.ts";
import { copyWay } from "./ways.ts";

const DOORS = DOOR_AT_START | DOOR_AT_END;

/** Joins pieces that are alike and meet nothing else, and numbers the junctions that are left. */
export function mergePieces(graph: Graph): { edges: Edge[]; junctionCount: number } {
  const { pieces } = graph;
  const partners = findPartners(graph);
  const junctions = new Int32Array(graph.vertexCount).fill(-1);
  let junctionCount = 0;
  const junctionOf = (vertex: number): number => {
    if (junctions[vertex] < 0) junctions[vertex] = junctionCount++;
    return junctions[vertex];
  };

  const edges: Edge[] = [];
  const isTaken = new Uint8Array(pieces.length);
  for (let seed = 0; seed < pieces.length; seed++) {
    if (isTaken[seed]) continue;
    // Go back to the start of the chain, or once round a ring, so that the seed keeps its direction.
    let arm = 2 * seed;
    while (partners[arm] >= 0 && partners[arm] >> 1 !== seed) arm = partners[arm] ^ 1;
    const chain = [];
    for (; arm >= 0 && !isTaken[arm >> 1]; arm = partners[arm ^ 1]) {
      isTaken[arm >> 1] = 1;
      chain.push(arm);
    }
    const edge = joinChain(graph, chain);
    edge.from = junctionOf(edge.from);
    edge.to = junctionOf(edge.to);
    if (edge.from !== edge.to) edges.push(edge);
    else if (shapeLengthM(edge.shape) > 0)
      edges.push(...splitEdge(edge, shapeLengthM(edge.shape) / 2, junctionCount++));
  }
  return { edges, junctionCount };
}

/** An arm is twice a piece's index, plus one at its last vertex. By arm: the arm that it runs on into, or -1. */
function findPartners({ pieces, vertexCount }: Graph): Int32Array {
  const armCounts = new Int32Array(vertexCount);
  const armSums = new Float64Array(vertexCount);
  const vertexAt = (arm: number): number => (arm & 1 ? pieces[arm >> 1].to : pieces[arm >> 1].from);
  for (let arm = 0; arm < 2 * pieces.length; arm++) {
    armCounts[vertexAt(arm)]++;
    armSums[vertexAt(arm)] += arm;
  }
  const partners = new Int32Array(2 * pieces.length).fill(-1);
  for (let arm = 0; arm < partners.length; arm++) {
    const other = armSums[vertexAt(arm)] - arm;
    if (armCounts[vertexAt(arm)] !== 2 || other < arm) continue;
    const { way } = pieces[arm >> 1];
    const isAtDoor = way.flags & (arm & 1 ? DOOR_AT_END : DOOR_AT_START);
    const isOpposed = way.flags & ONE_WAY && (arm & 1) === (other & 1);
    if (isAtDoor || isOpposed || !areAlike(way, pieces[other >> 1].way)) continue;
    partners[arm] = other;
    partners[other] = arm;
  }
  return partners;
}

function areAlike(a: Way, b: Way): boolean {
  return (
    a.kind === b.kind &&
    a.name === b.name &&
    (a.flags | DOORS) === (b.flags | DOORS) &&
    a.zone === b.zone &&
    a.startLevel === a.endLevel &&
    b.startLevel === b.endLevel &&
    a.startLevel === b.startLevel &&
    a.schedule?.join() === b.schedule?.join() &&
    (a.names === b.names || JSON.stringify(a.names) === JSON.stringify(b.names))
  );
}

/** The chain lists the arms by which its pieces are entered. */
function joinChain({ pieces }: Graph, chain: number[]): Edge {
  const first = pieces[chain[0] >> 1];
  if (chain.length === 1) return { from: first.from, to: first.to, shape: first.shape, way: first.way };
  const shape: number[] = [];
  let extraS = 0;
  for (const arm of chain) {
    const { shape: part, way } = pieces[arm >> 1];
    for (let i = shape.length > 0 ? 2 : 0; i < part.length; i += 2) {
      const at = arm & 1 ? part.length - 2 - i : i;
      shape.push(part[at], part[at + 1]);
    }
    extraS += way.extraS;
  }
  const [start, end] = [chain[0], chain[chain.length - 1] ^ 1].map((arm) => {
    const { from, to, way } = pieces[arm >> 1];
    return { vertex: arm & 1 ? to : from, hasDoor: way.flags & (arm & 1 ? DOOR_AT_END : DOOR_AT_START) };
  });
  const flags = (first.way.flags & ~DOORS) | (start.hasDoor ? DOOR_AT_START : 0) | (end.hasDoor ? DOOR_AT_END : 0);
  return { from: start.vertex, to: end.vertex, shape, way: copyWay(first.way, { flags, extraS }) };
}
