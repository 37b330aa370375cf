import { type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { ReachAnswer } from "./answers.ts";
import { type Mask, traceMask } from "./outline-trace.ts";

// A route starts by snapping to the nearest way, so an isochrone is the ground that is nearer to a reached way than
// to any other. That is found on a grid: draw both kinds of way, spread them until they meet, and trace the border.

/** How far the outline stands off a reached way with nothing beyond it, as on a shore: about a building's depth. */
const MARGIN_M = 50;

// A node holds 2 * (distance to the nearest way) + (1 if that way is not reached), so one minimum carries both.
// Distances are in fifths of a cell, with 7/5 for the square root of 2.
const REACHED = 0;
const BEYOND = 1;
const STRAIGHT = 2 * 5;
const DIAGONAL = 2 * 7;
const FAR = 254;

interface Grid {
  columns: number;
  rows: number;
  cellM: number;
  /** The position of node 0, and the spacing of nodes in degrees. */
  west: number;
  south: number;
  cellLon: number;
  cellLat: number;
}

/** The coordinates of a valid GeoJSON MultiPolygon that holds every reached segment, cut at the antimeridian. */
export function outlineOf({ segments, beyond }: Pick<ReachAnswer, "segments" | "beyond">): LonLat[][][] {
  if (segments.length === 0) return [];
  const grid = gridAround(segments);
  const nearest = new Uint8Array(grid.columns * grid.rows).fill(FAR);
  draw(grid, nearest, beyond, BEYOND);
  draw(grid, nearest, segments, REACHED);
  spread(grid, nearest);
  return splitAtAntimeridian(grid, enclose(grid, nearest)).flatMap(([mask, west]) =>
    traceMask(mask, (x, y) => [rounded(west + x * grid.cellLon), rounded(grid.south + y * grid.cellLat)]),
  );
}

function rounded(degrees: number): number {
  return Math.round(degrees * UNITS_PER_DEGREE) / UNITS_PER_DEGREE;
}

function gridAround(segments: Float64Array): Grid {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < segments.length; i += 2) {
    if (segments[i] < west) west = segments[i];
    if (segments[i] > east) east = segments[i];
    if (segments[i + 1] < south) south = segments[i + 1];
    if (segments[i + 1] > north) north = segments[i + 1];
  }
  const lonM = metresPerDegreeLon((south + north) / 2);
  const spanM = Math.max((east - west) * lonM, (north - south) * METRES_PER_DEGREE);
  // Work grows with the span, not its square: cells are 5 m for 3 minutes, 11 m for 15 and 22 m for an hour.
  const cellM = Math.max(5, Math.sqrt(spanM / 20));
  const cellLon = cellM / lonM;
  const cellLat = cellM / METRES_PER_DEGREE;
  const padding = Math.ceil(MARGIN_M / cellM) + 3;
  // The antimeridian falls midway between two columns, which is where a traced border runs.
  const meridian = west < 0 ? -180 : 180;
  return {
    columns: Math.ceil((east - west) / cellLon) + 2 * padding + 2,
    rows: Math.ceil((north - south) / cellLat) + 2 * padding + 1,
    cellM,
    west: meridian + (Math.floor((west - meridian) / cellLon) - padding - 0.5) * cellLon,
    south: south - padding * cellLat,
    cellLon,
    cellLat,
  };
}

/** Marks all four corners of the cells along each segment, so that no border can cut it. */
function draw(grid: Grid, nearest: Uint8Array, segments: Float64Array, value: number): void {
  const { columns, rows, west, south } = grid;
  const perLon = 1 / grid.cellLon;
  const perLat = 1 / grid.cellLat;
  for (let i = 0; i < segments.length; i += 4) {
    let x = (segments[i] - west) * perLon;
    let y = (segments[i + 1] - south) * perLat;
    const dx = (segments[i + 2] - segments[i]) * perLon;
    const dy = (segments[i + 3] - segments[i + 1]) * perLat;
    const steps = (Math.max(Math.abs(dx), Math.abs(dy)) | 0) + 1;
    const stepX = dx / steps;
    const stepY = dy / steps;
    for (let step = 0; step <= steps; step++, x += stepX, y += stepY) {
      if (x < 0 || y < 0 || x >= columns - 1 || y >= rows - 1) continue;
      const node = (y | 0) * columns + (x | 0);
      nearest[node] = value;
      nearest[node + 1] = value;
      nearest[node + columns] = value;
      nearest[node + columns + 1] = value;
    }
  }
}

/** A chamfer distance transform: one sweep up the grid and one down. */
function spread({ columns }: Grid, nearest: Uint8Array): void {
  const count = nearest.length - 2 * (columns + 1);
  sweep(nearest, columns + 1, count, 1, columns);
  sweep(nearest, columns + count, count, -1, -columns);
}

/** Rows run into each other, which is harmless: the padding is wider than the margin. */
function sweep(nearest: Uint8Array, first: number, count: number, step: number, rowStep: number): void {
  let previous = nearest[first - step];
  let behind = nearest[first - rowStep - step];
  let above = nearest[first - rowStep];
  for (let i = 0, node = first; i < count; i++, node += step) {
    const ahead = nearest[node - rowStep + step];
    const offered = least(least(previous, above) + STRAIGHT, least(behind, ahead) + DIAGONAL);
    previous = least(nearest[node], offered);
    nearest[node] = previous;
    behind = above;
    above = ahead;
  }
}

/** Math.min for small integers, without the branch that a street grid makes unpredictable. */
function least(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/** Keeps the reached ground, and every gap in it that is closed all round and holds no other way. */
function enclose({ columns, cellM }: Grid, nearest: Uint8Array): Mask {
  // Drawing has already widened each way by a cell.
  const limit = Math.max(0, MARGIN_M / cellM - 1) * STRAIGHT;
  const inside = new Uint8Array(nearest.length).fill(1);
  const isGap = (node: number): boolean =>
    inside[node] === 1 && (nearest[node] > limit || nearest[node] % 2 === BEYOND);
  const pending: number[] = [];
  for (let seed = 0; seed !== -1; seed = nearest.indexOf(BEYOND, seed + 1)) {
    if (inside[seed] === 1) pending.push(seed);
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (!isGap(node)) continue;
      let first = node;
      let last = node;
      while (first > 0 && isGap(first - 1)) first--;
      while (last < inside.length - 1 && isGap(last + 1)) last++;
      inside.fill(0, first, last + 1);
      for (let offset = -columns; offset <= columns; offset += 2 * columns) {
        const end = Math.min(last + offset, inside.length - 1);
        let inRun = false;
        for (let next = Math.max(first + offset, 0); next <= end; next++) {
          const gap = isGap(next);
          if (gap && !inRun) pending.push(next);
          inRun = gap;
        }
      }
    }
  }
  return { columns, inside };
}

/** The mask's part on each side, with the longitude that its node 0 has there. */
function splitAtAntimeridian({ west, cellLon }: Grid, mask: Mask): [Mask, number][] {
  const meridian = west < -180 ? -180 : 180;
  const firstEast = Math.ceil((meridian - west) / cellLon);
  if (firstEast <= 0) return [[mask, west - 360]];
  const westernLon = west + 180 - meridian;
  if (firstEast >= mask.columns) return [[mask, westernLon]];
  const eastern = { ...mask, inside: mask.inside.slice() };
  for (let start = 0; start < mask.inside.length; start += mask.columns) {
    eastern.inside.fill(0, start, start + firstEast);
    mask.inside.fill(0, start + firstEast, start + mask.columns);
  }
  return [
    [mask, westernLon],
    [eastern, westernLon - 360],
  ];
}
