import { bearingDeg, distanceM, distanceToSegment, METRES_PER_DEGREE, metresPerDegreeLon } from "./geo.ts";

/** Headings are stored in a byte: a full circle is 256 steps, so turning back is 128. */
export const HALF_TURN = 128;

/** A shape that strays less than this from its chord is one straight segment: about a pavement's width. */
const STRAIGHT_M = 2;

/** What equation 1 needs of an edge's chain of axial segments. Lengths follow the true shape. */
export interface Axial {
  lengthCm: number;
  /** The headings of the first and last segment. */
  startHeading: number;
  endHeading: number;
  /** The lengths of the first and last segment. A straight edge has one, which is both. */
  firstCm: number;
  lastCm: number;
  /** The sum of d·θ over the inner corners. */
  bendCm: number;
  /** The sum of the inner corners' angles, in heading steps. */
  innerTurn: number;
}

/** The angle between two headings, from 0 to HALF_TURN. */
export function turnBetween(heading: number, nextHeading: number): number {
  return Math.abs(((nextHeading - heading) << 24) >> 24);
}

/** Appends the corners between two vertices, in order (Douglas and Peucker). */
function findCorners(shape: number[], first: number, last: number, corners: number[]): void {
  if (last - first <= 2) return;
  const lonScale = metresPerDegreeLon(shape[first + 1]);
  let farthest = -1;
  let farthestM = STRAIGHT_M;
  for (let at = first + 2; at < last; at += 2) {
    const offM = distanceToSegment(
      (shape[first] - shape[at]) * lonScale,
      (shape[first + 1] - shape[at + 1]) * METRES_PER_DEGREE,
      (shape[last] - shape[at]) * lonScale,
      (shape[last + 1] - shape[at + 1]) * METRES_PER_DEGREE,
    );
    if (offM <= farthestM) continue;
    farthest = at;
    farthestM = offM;
  }
  if (farthest < 0) return;
  findCorners(shape, first, farthest, corners);
  corners.push(farthest);
  findCorners(shape, farthest, last, corners);
}

/** The length of a shape (lon, lat, lon, lat...) between two of its vertices, given as offsets into it. */
export function lengthAlongM(shape: number[], first: number, last: number): number {
  let lengthM = 0;
  for (let at = first; at < last; at += 2) lengthM += distanceM(shape[at], shape[at + 1], shape[at + 2], shape[at + 3]);
  return lengthM;
}

/** Cuts a shape into straight axial segments, as in section 3.2 of the routing paper. */
export function measureAxial(shape: number[]): Axial {
  const corners: number[] = [];
  findCorners(shape, 0, shape.length - 2, corners);
  corners.push(shape.length - 2);

  const axial: Axial = { lengthCm: 0, startHeading: 0, endHeading: 0, firstCm: 0, lastCm: 0, bendCm: 0, innerTurn: 0 };
  let start = 0;
  for (const end of corners) {
    const segmentCm = Math.round(lengthAlongM(shape, start, end) * 100);
    const bearing = bearingDeg(shape[start], shape[start + 1], shape[end], shape[end + 1]);
    const heading = Math.round((bearing / 180) * HALF_TURN) & 255;
    if (start === 0) {
      axial.startHeading = heading;
      axial.firstCm = segmentCm;
    } else {
      const turn = turnBetween(axial.endHeading, heading);
      axial.bendCm += Math.round((((axial.lastCm + segmentCm) / 2) * turn) / HALF_TURN);
      axial.innerTurn += turn;
    }
    axial.endHeading = heading;
    axial.lastCm = segmentCm;
    axial.lengthCm += segmentCm;
    start = end;
  }
  return axial;
}
