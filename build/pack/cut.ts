import { toUnits } from "../../tiles/tile-write.ts";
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

/** Orders the junctions along a Hilbert curve, so that near ones get near ids however the tiles are cut. */
export function orderJunctions({ junctionCount, edges }: Network): Curve {
  const x = new Float64Array(junctionCount).fill(Number.NaN);
  const y = new Float64Array(junctionCount);
  const lonScale = Math.cos((edges[0].shape[1] * Math.PI) / 180);
  for (const { from, to, shape } of edges) {
    x[from] = toUnits(shape[0]) * lonScale;
    y[from] = toUnits(shape[1]);
    x[to] = toUnits(shape[shape.length - 2]) * lonScale;
    y[to] = toUnits(shape[shape.length - 1]);
  }
  const used = Int32Array.from(x.keys()).filter((junction) => !Number.isNaN(x[junction]));
  const west = used.reduce((least, junction) => Math.min(least, x[junction]), Infinity);
  const south = used.reduce((least, junction) => Math.min(least, y[junction]), Infinity);
  const side = used.reduce((most, junction) => Math.max(most, x[junction] - west, y[junction] - south), 1);
  const cellsPerUnit = (2 ** CURVE_BITS - 1) / side;
  const keyOf = new Float64Array(junctionCount);
  for (const junction of used) {
    keyOf[junction] = hilbertKey(((x[junction] - west) * cellsPerUnit) | 0, ((y[junction] - south) * cellsPerUnit) | 0);
  }
  const junctions = Int32Array.from(Array.from(used).sort((a, b) => keyOf[a] - keyOf[b] || a - b));
  return { junctions, keys: Float64Array.from(junctions, (junction) => keyOf[junction]) };
}

/**
 * Halves the curve until each run of junctions is light enough, and returns where the runs start, then the end.
 * Every half of a Hilbert square is a rectangle, so tiles do not interleave.
 */
export function cutCurve(keys: Float64Array, weights: Float64Array, maxWeight: number): number[] {
  const starts: number[] = [];
  const cut = (first: number, end: number, firstKey: number, span: number): void => {
    if (first === end) return;
    let weight = 0;
    for (let id = first; id < end && weight <= maxWeight; id++) weight += weights[id];
    if (weight <= maxWeight || span === 1) {
      starts.push(first);
      return;
    }
    let middle = first;
    while (middle < end && keys[middle] < firstKey + span / 2) middle++;
    cut(first, middle, firstKey, span / 2);
    cut(middle, end, firstKey + span / 2, span / 2);
  };
  cut(0, keys.length, 0, 4 ** CURVE_BITS);
  return [...starts, keys.length];
}
