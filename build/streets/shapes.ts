import { distanceM, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import { DOOR_AT_END, DOOR_AT_START, type Way } from "../../tiles/way.ts";
import type { Edge } from "./network.ts";

export function shapeLengthM(shape: number[]): number {
  let lengthM = 0;
  for (let i = 2; i < shape.length; i += 2) lengthM += distanceM(shape[i - 2], shape[i - 1], shape[i], shape[i + 1]);
  return lengthM;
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
export function splitEdge<T extends Edge>(edge: T, atM: number, vertex: number): [T, T] {
  const { way } = edge;
  const [head, tail] = cutShape(edge.shape, atM);
  const isHeadLonger = 2 * atM > shapeLengthM(edge.shape);
  const level = isHeadLonger ? way.endLevel : way.startLevel;
  const headWay: Way = { ...way, flags: way.flags & ~DOOR_AT_END, endLevel: level };
  const tailWay: Way = { ...way, flags: way.flags & ~DOOR_AT_START, startLevel: level };
  (isHeadLonger ? tailWay : headWay).extraS = 0;
  return [
    { ...edge, to: vertex, shape: head, way: headWay },
    { ...edge, from: vertex, shape: tail, way: tailWay },
  ];
}
