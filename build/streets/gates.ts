import { bothOpen } from "../../tiles/schedule.ts";
import { BRIDGE, INDOOR, STEPPED, TUNNEL } from "../../tiles/way.ts";
import type { Tags } from "../osm/map.ts";
import { isSteppedNode, nodeAccess, timedAccess } from "./access.ts";
import { type Draft, ESTATE } from "./draft.ts";
import { climbS } from "./effort.ts";
import type { Graph, Piece } from "./junctions.ts";
import { shapeLengthM, splitEdge } from "./shapes.ts";
import { UNREADABLE_HOURS } from "./ways.ts";

// A gate's rule is put on a short threshold cut from the edges beside it, so the rest of them stays walkable:
//
//     a-----------g=t-----------b

/** Long enough to keep its bearing on the coordinate grid of about 1 cm. */
const THRESHOLD_M = 0.5;

/** Whether a node on a way can stop, slow or time a walker. A shop's tags on such a node are not the way's. */
export function isGate(tags: Tags): boolean {
  if (tags.highway === "elevator" || isSteppedNode(tags)) return true;
  const isPassage = (tags.barrier ?? tags.door ?? tags.entrance) !== undefined || tags.railway === "subway_entrance";
  if (!isPassage && (tags.amenity ?? tags.shop ?? tags.tourism ?? tags.leisure ?? tags.highway) !== undefined) {
    return false;
  }
  const timed = tags.opening_hours ?? tags["foot:conditional"] ?? tags["access:conditional"];
  return nodeAccess(tags) !== "open" || (timed ?? tags["locked:conditional"]) !== undefined;
}

export function applyGates(draft: Draft, graph: Graph): void {
  const { pieces, gates } = graph;
  // An arm is twice a piece's index, plus one at its last vertex.
  const armsAt = new Map<number, number[]>();
  for (const vertex of gates.keys()) armsAt.set(vertex, []);
  for (let i = 0; i < pieces.length; i++) {
    armsAt.get(pieces[i].from)?.push(2 * i);
    armsAt.get(pieces[i].to)?.push(2 * i + 1);
  }

  const barred = new Set<Piece>();
  for (const [vertex, tags] of gates) {
    const arms = armsAt.get(vertex) as number[];
    const around = arms.map((arm) => pieces[arm >> 1]);
    const { access, schedule, isUnreadable } = timedAccess(tags, nodeAccess(tags));
    if (isUnreadable) draft.count(UNREADABLE_HOURS);
    // A room is private already, and its door must not be a second zone on the way in.
    const isPrivate = access === "private" && around.every(({ way }) => way.zone <= 0);
    const isLift = tags.highway === "elevator" && isRideBetween(around);
    const flags = isSteppedNode(tags) ? STEPPED : 0;
    if (access !== "barred" && !isPrivate && !schedule && !flags && !isLift) continue;

    for (const arm of gatedArms(arms, around)) {
      const threshold = cutThreshold(graph, arm);
      const { way } = threshold;
      if (access === "barred") barred.add(threshold);
      if (isPrivate) way.zone = ESTATE;
      if (isLift) Object.assign(way, { kind: "lift", extraS: climbS("lift", 1) });
      way.flags |= flags;
      way.schedule = bothOpen(way.schedule, schedule);
    }
  }
  graph.pieces = pieces.filter((piece) => !barred.has(piece));
}

/** Where the map gives a lift no floors, it is ridden if it joins two ways end to end, or ways at different heights. */
function isRideBetween(around: Piece[]): boolean {
  if (around.some(({ way }) => way.flags & INDOOR)) return false;
  const heights = new Set(around.map(({ way, tags }) => `${way.flags & (TUNNEL | BRIDGE)} ${tags?.layer ?? 0}`));
  return around.length === 2 ? around[0].tags !== around[1].tags : heights.size > 1;
}

/**
 * Closing all arms but one stops every way through. But mappers often put a gate, a door or a kerb on the very node
 * where its path leaves a street or a pavement, and those go on past it. A square only has a stub to the node.
 */
function gatedArms(arms: number[], around: Piece[]): number[] {
  const isThoroughfare = around.map(({ way, tags }) =>
    way.kind === "street" ? tags?.highway !== "service" : way.kind === "sidewalk",
  );
  const sideArms = arms.filter((_, i) => !isThoroughfare[i]);
  const goesPast = arms.length - sideArms.length >= 2;
  if (goesPast && around.some(({ way }, i) => !isThoroughfare[i] && way.kind !== "square")) return sideArms;
  const spared = Math.max(0, isThoroughfare.indexOf(true));
  return arms.filter((_, i) => i !== spared);
}

/** The rest of the piece keeps its index, so its other arm stays valid. */
function cutThreshold(graph: Graph, arm: number): Piece {
  const piece = graph.pieces[arm >> 1];
  const lengthM = shapeLengthM(piece.shape);
  const thresholdM = Math.min(THRESHOLD_M, lengthM / 3);
  const atEnd = arm & 1;
  const parts = splitEdge(piece, atEnd ? lengthM - thresholdM : thresholdM, graph.vertexCount++).map(
    ({ from, to, shape, way }) => ({ from, to, shape, way, tags: piece.tags }),
  );
  graph.pieces[arm >> 1] = parts[1 - atEnd];
  graph.pieces.push(parts[atEnd]);
  return parts[atEnd];
}
