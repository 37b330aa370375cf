import type { LonLat } from "../../tiles/geo.ts";

/** Rows of nodes from south to north: 1 inside, 0 outside. The outermost nodes are all outside. */
export interface Mask {
  columns: number;
  inside: Uint8Array;
}

type Locate = (x: number, y: number) => LonLat;

// East, north, west, south: adding one turns left.
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
const EAST = 0;
const WEST = 2;

/**
 * Marching squares. Every vertex lies midway between an inside node and an outside one, and belongs to one ring only,
 * so rings never cross or touch. The inside is on the left: shells run anticlockwise and holes clockwise.
 */
export function traceMask(mask: Mask, locate: Locate): LonLat[][][] {
  const { inside } = mask;
  const polygons: LonLat[][][] = [];
  // The polygon whose ring passes between a node and the one west of it.
  const owners = new Map<number, LonLat[][]>();
  for (let start = inside.indexOf(1); start !== -1; ) {
    const end = inside.indexOf(0, start);
    let polygon = owners.get(start);
    // A scan first meets a shell as it enters a run of inside nodes, and a hole as it leaves one.
    if (polygon === undefined) {
      polygon = [];
      polygons.push(polygon);
      polygon.push(traceRing(mask, start, WEST, locate, owners, polygon));
    }
    if (!owners.has(end)) polygon.push(traceRing(mask, end - 1, EAST, locate, owners, polygon));
    start = inside.indexOf(1, end);
  }
  return polygons;
}

/** Follows the border from an inside node whose neighbour on `firstSide` is outside. */
function traceRing(
  { columns, inside }: Mask,
  firstNode: number,
  firstSide: number,
  locate: Locate,
  owners: Map<number, LonLat[][]>,
  polygon: LonLat[][],
): LonLat[] {
  const steps = [1, columns, -1, -columns];
  const ring: LonLat[] = [];
  let node = firstNode;
  let side = firstSide;
  let lastHeading = -1;
  do {
    if (side === WEST) owners.set(node, polygon);
    if (side === EAST) owners.set(node + 1, polygon);
    const forward = (side + 1) & 3;
    const ahead = node + steps[forward];
    const turn = inside[ahead + steps[side]] === 1 ? -1 : 1 - inside[ahead];
    // In eighths of a circle. A vertex is only needed where it changes.
    const heading = (2 * forward + turn) & 7;
    if (heading !== lastHeading) {
      ring.push(locate((node % columns) + STEP_X[side] / 2, Math.floor(node / columns) + STEP_Y[side] / 2));
    }
    lastHeading = heading;
    if (turn === -1) node = ahead + steps[side];
    if (turn === 0) node = ahead;
    side = (side + turn) & 3;
  } while (node !== firstNode || side !== firstSide);
  ring.push(ring[0]);
  return ring;
}
