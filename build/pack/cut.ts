import { toUnits } from "../../tiles/tile-write.ts";
import { orderBy } from "../math/order.ts";
import type { Network } from "../streets/network.ts";

/** Cells are 2^-17 of the curve's square; a region 100 km wide has cells under a metre. */
const CURVE_BITS = 17;

export interface Curve {
  /** The network's junction numbers that have an edge, in the curve's order. A position here is a junction's id. */
  junctions: Int32Array;
  /** The position on the curve of each of those. */
  keys: Float64Array;
}

function hilbertKey(cellX: number, cellY: number): number {
  let x = cellX;
  let y = cellY;
  let key = 0;
  for (let half = 1 << (CURVE_BITS - 1); half > 0; half >>= 1) {
    const east = (x & half) > 0 ? 1 : 0;
    const north = (y & half) > 0 ? 1 : 0;
    key += half * half * ((3 * east) ^ north);
    if (north === 1) continue;
    const mirror = east === 1 ? half - 1 : 0;
    const swapped = x ^ mirror;
    x = y ^ mirror;
    y = swapped;
  }
  return key;
}

/** In stored units of latitude, and NaN for a junction without an edge. */
function locateJunctions({ junctionCount, edges }: Network): [x: Float64Array, y: Float64Array] {
  const x = new Float64Array(junctionCount).fill(Number.NaN);
  const y = x.slice();
  const lonScale = Math.cos((edges[0].shape[1] * Math.PI) / 180);
  for (const { from, to, shape } of edges) {
    x[from] = toUnits(shape[0]) * lonScale;
    y[from] = toUnits(shape[1]);
    x[to] = toUnits(shape[shape.length - 2]) * lonScale;
    y[to] = toUnits(shape[shape.length - 1]);
  }
  return [x, y];
}

function rangeOf(values: Float64Array): [least: number, most: number] {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < least) least = values[i];
    if (values[i] > most) most = values[i];
  }
  return [least, most];
}

/** Orders the junctions along a Hilbert curve, so that near ones get near ids however the tiles are cut. */
export function orderJunctions(network: Network): Curve {
  const [x, y] = locateJunctions(network);
  const [west, east] = rangeOf(x);
  const [south, north] = rangeOf(y);
  const cellsPerUnit = (2 ** CURVE_BITS - 1) / Math.max(1, east - west, north - south);
  const keys = x.map((_, at) => hilbertKey(((x[at] - west) * cellsPerUnit) | 0, ((y[at] - south) * cellsPerUnit) | 0));
  const junctions = orderBy(keys).filter((junction) => !Number.isNaN(x[junction]));
  return { junctions, keys: new Float64Array(junctions).map((junction) => keys[junction]) };
}

function isLight(weights: Float64Array, maxWeight: number): boolean {
  let weight = 0;
  for (let id = 0; id < weights.length && weight <= maxWeight; id++) weight += weights[id];
  return weight <= maxWeight;
}

function countBelow(keys: Float64Array, limit: number): number {
  let count = 0;
  while (count < keys.length && keys[count] < limit) count++;
  return count;
}

/**
 * Halves the curve until each run of junctions is light enough, and returns where the runs start, then the end.
 * Every half of a Hilbert square is a rectangle, so tiles do not interleave.
 */
export function cutCurve(keys: Float64Array, weights: Float64Array, maxWeight: number): number[] {
  const starts: number[] = [];
  const cut = (first: number, end: number, firstKey: number, span: number): void => {
    if (first === end) return;
    if (span === 1 || isLight(weights.subarray(first, end), maxWeight)) {
      starts.push(first);
      return;
    }
    const middle = first + countBelow(keys.subarray(first, end), firstKey + span / 2);
    cut(first, middle, firstKey, span / 2);
    cut(middle, end, firstKey + span / 2, span / 2);
  };
  cut(0, keys.length, 0, 4 ** CURVE_BITS);
  return [...starts, keys.length];
}
