import { METRES_PER_DEGREE, metresPerDegreeLon } from "./geo.ts";
import { FULL_WEIGHT, LINK_AT_END, LINK_AT_START, LINK_FLAG_BITS, LINK_PASSES } from "./tile.ts";

/** Step (a) of the routing paper: the link between a shape and a venue, or 0 if it stays out of the vicinity. */
export function linkWithin(shape: number[], lon: number, lat: number, vicinityM: number): number {
  const lonScale = metresPerDegreeLon(lat);
  let x = (shape[0] - lon) * lonScale;
  let y = (shape[1] - lat) * METRES_PER_DEGREE;
  let excess = x * x + y * y - vicinityM * vicinityM;
  let flags = excess <= 0 ? LINK_AT_START : 0;
  let lengthM = 0;
  let insideM = 0;
  for (let at = 2; at < shape.length; at += 2) {
    const dx = (shape[at] - lon) * lonScale - x;
    const dy = (shape[at + 1] - lat) * METRES_PER_DEGREE - y;
    const segmentM = Math.sqrt(dx * dx + dy * dy);
    if (segmentM === 0) continue;
    // The segment's line meets the circle half a chord either side of its nearest point to the centre.
    const nearestM = -(x * dx + y * dy) / segmentM;
    const halfChordM = Math.sqrt(Math.max(0, nearestM * nearestM - excess));
    insideM += Math.max(0, Math.min(segmentM, nearestM + halfChordM) - Math.max(0, nearestM - halfChordM));
    lengthM += segmentM;
    x += dx;
    y += dy;
    excess = x * x + y * y - vicinityM * vicinityM;
  }
  if (excess <= 0) flags |= LINK_AT_END;
  if (flags === 0 && insideM === 0) return 0;
  const weight = lengthM === 0 ? FULL_WEIGHT : Math.ceil((FULL_WEIGHT * insideM) / lengthM - 0.25);
  return (Math.max(1, weight) << LINK_FLAG_BITS) | flags | LINK_PASSES;
}

/** The visits a metre that one unit of link weight stands for: a straight pass by the door adds up to one visit. */
export function visitsPerWeightM(vicinityM: number): number {
  return 1 / (FULL_WEIGHT * 2 * vicinityM);
}
