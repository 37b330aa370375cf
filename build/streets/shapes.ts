import { lengthAlongM } from "../../tiles/axial.ts";
import { distanceM, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import { DOOR_AT_END, DOOR_AT_START, type Way } from "../../tiles/way.ts";
import type { Edge } from "./network.ts";
import { copyWay } from "./ways.ts";

export function shapeLengthM(shape: number[]): number {
  return lengthAlongM(shape, 0, shape.length - 2);
}

/** The parts of a shape before and after a distance along it. Both hold the point of the cut. */
function cutShape(shape: number[], atM: number): [number[], number[]] {
  let i = 2;
  let leftM = atM;
  let segmentM = distanceM(shape[0], shape[1], shape[2], shape[3]);
  while (leftM > segmentM && i + 2 < shape.length) {
    leftM -= segmentM;
    i += 2;
    segmentM = distanceM(shape[i - 2], shape[i - 1], shape[i], shape[i + 1]);
  }
  const share = Math.min(1, leftM / segmentM || 0);
  const cut = [i, i + 1].map(
    (j) => Math.round((shape[j - 2] + share * (shape[j] - shape[j - 2])) * UNITS_PER_DEGREE) / UNITS_PER_DEGREE,
  );
  return [
    [...shape.slice(0, i), ...cut],
    [...cut, ...shape.slice(i)],
  ];
}

/** Splits an edge at a new vertex. The longer part keeps its extra time and any change of floor. */
export function splitEdge(edge: Edge, atM: number, vertex: number): [Edge, Edge] {
  const { from, to, way } = edge;
  const [head, tail] = cutShape(edge.shape, atM);
  const isHeadLonger = 2 * atM > shapeLengthM(edge.shape);
  const level = isHeadLonger ? way.endLevel : way.startLevel;
  const headWay: Way = copyWay(way, { flags: way.flags & ~DOOR_AT_END, endLevel: level });
  const tailWay: Way = copyWay(way, { flags: way.flags & ~DOOR_AT_START, startLevel: level });
  (isHeadLonger ? tailWay : headWay).extraS = 0;
  return [
    { from, to: vertex, shape: head, way: headWay },
    { from: vertex, to, shape: tail, way: tailWay },
  ];
}
