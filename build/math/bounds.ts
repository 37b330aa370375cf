import { type Bounds, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";

interface Columns {
  lon: ArrayLike<number>;
  lat: ArrayLike<number>;
}

/** The bounds of some indices into columns of positions. */
export function boundsOfPoints({ lon, lat }: Columns, points: Iterable<number>): Bounds {
  let west = Infinity;
  let south = Infinity;
  let east = -Infinity;
  let north = -Infinity;
  for (const point of points) {
    west = Math.min(west, lon[point]);
    south = Math.min(south, lat[point]);
    east = Math.max(east, lon[point]);
    north = Math.max(north, lat[point]);
  }
  return [west, south, east, north];
}

/** The bounds of lon, lat, lon, lat..., or the given ones widened to hold them. */
export function boundsOfShape(shape: number[], bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity]): Bounds {
  for (let at = 0; at < shape.length; at += 2) {
    bounds[0] = Math.min(bounds[0], shape[at]);
    bounds[1] = Math.min(bounds[1], shape[at + 1]);
    bounds[2] = Math.max(bounds[2], shape[at]);
    bounds[3] = Math.max(bounds[3], shape[at + 1]);
  }
  return bounds;
}

export function segmentBounds(ax: number, ay: number, bx: number, by: number): Bounds {
  return [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
}

export function padded([west, south, east, north]: Bounds, marginM: number): Bounds {
  const width = marginM / metresPerDegreeLon(south);
  const height = marginM / METRES_PER_DEGREE;
  return [west - width, south - height, east + width, north + height];
}

export function encloses(outer: Bounds, inner: Bounds): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}

export function contains(bounds: Bounds, lon: number, lat: number): boolean {
  return lon >= bounds[0] && lat >= bounds[1] && lon <= bounds[2] && lat <= bounds[3];
}
