export type LonLat = [lon: number, lat: number];
export type Bounds = [west: number, south: number, east: number, north: number];

/** On a sphere of the Earth's mean radius. */
export const METRES_PER_DEGREE = 111_195;
export const RADIANS_PER_DEGREE = Math.PI / 180;

/** Coordinates are stored as OSM stores them, in whole ten-millionths of a degree. */
export const UNITS_PER_DEGREE = 1e7;

export function metresPerDegreeLon(lat: number): number {
  return METRES_PER_DEGREE * Math.cos(lat * RADIANS_PER_DEGREE);
}

/** Inside a region longitudes are continuous, so they pass 180 across the antimeridian. This brings one back. */
export function wrapLon(lon: number): number {
  return lon > 180 || lon < -180 ? Math.round(unwrapLon(lon, 0) * UNITS_PER_DEGREE) / UNITS_PER_DEGREE : lon;
}

/** The same meridian, written within 180° of `nearLon`. */
export function unwrapLon(lon: number, nearLon: number): number {
  return lon - 360 * Math.round((lon - nearLon) / 360);
}

export function distanceM(lonA: number, latA: number, lonB: number, latB: number): number {
  const eastM = (lonB - lonA) * metresPerDegreeLon((latA + latB) / 2);
  const northM = (latB - latA) * METRES_PER_DEGREE;
  return Math.sqrt(eastM * eastM + northM * northM);
}

/** Clockwise from north, from 0 up to 360. */
export function bearingDeg(lonA: number, latA: number, lonB: number, latB: number): number {
  const eastM = (lonB - lonA) * metresPerDegreeLon(latA);
  const northM = (latB - latA) * METRES_PER_DEGREE;
  return (Math.atan2(eastM, northM) / RADIANS_PER_DEGREE + 360) % 360;
}

/** The turn from one bearing to another, from -180 (left) to 180 (right). */
export function turnDeg(fromDeg: number, toDeg: number): number {
  return ((toDeg - fromDeg + 540) % 360) - 180;
}

/** Where the origin's nearest point lies on the segment from a to b: 0 at a, 1 at b. */
export function nearestShare(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const squared = dx * dx + dy * dy;
  return squared === 0 ? 0 : Math.min(1, Math.max(0, -(ax * dx + ay * dy) / squared));
}

/** The distance from the origin to the segment from a to b. */
export function distanceToSegment(ax: number, ay: number, bx: number, by: number): number {
  const share = nearestShare(ax, ay, bx, by);
  const x = ax + share * (bx - ax);
  const y = ay + share * (by - ay);
  return Math.sqrt(x * x + y * y);
}
