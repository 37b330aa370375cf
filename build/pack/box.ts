import type { Bounds } from "../../tiles/geo.ts";

/** The bounds of lon, lat, lon, lat..., or the given ones widened to hold them. */
export function boxOf(shape: number[], box: Bounds = [Infinity, Infinity, -Infinity, -Infinity]): Bounds {
  for (let at = 0; at < shape.length; at += 2) {
    box[0] = Math.min(box[0], shape[at]);
    box[1] = Math.min(box[1], shape[at + 1]);
    box[2] = Math.max(box[2], shape[at]);
    box[3] = Math.max(box[3], shape[at + 1]);
  }
  return box;
}
