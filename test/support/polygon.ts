import type { LonLat } from "../../tiles/geo.ts";

function inRing(ring: LonLat[], [x, y]: LonLat) {
  let inside = false;
  for (let i = 1; i < ring.length; i++) {
    const [[ax, ay], [bx, by]] = [ring[i - 1], ring[i]];
    if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) inside = !inside;
  }
  return inside;
}

export function covers(polygons: LonLat[][][], point: LonLat) {
  return polygons.some(([shell, ...holes]) => inRing(shell, point) && !holes.some((hole) => inRing(hole, point)));
}

function side(a: LonLat, b: LonLat, c: LonLat) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** What keeps a MultiPolygon from being valid by RFC 7946 and simple features, where no two rings may even touch. */
export function faultsOf(polygons: LonLat[][][]) {
  const faults: string[] = [];
  for (const polygon of polygons) {
    for (const [index, ring] of polygon.entries()) {
      const area = ring.slice(1).reduce((sum, point, i) => sum + side(ring[0], ring[i], point), 0);
      if (ring.length < 4 || String(ring[0]) !== String(ring.at(-1))) faults.push("open ring");
      if (area > 0 !== (index === 0)) faults.push("wrong winding");
      if (ring.some(([lon]) => Math.abs(lon) > 180)) faults.push("longitude out of range");
      if (index > 0 && !covers([polygon.filter((other) => other !== ring)], ring[0])) faults.push("stray hole");
    }
    const others = polygons.filter((other) => other !== polygon);
    if (covers(others, polygon[0][0])) faults.push("nested shell");
  }
  const edges = polygons
    .flat()
    .flatMap((ring) => ring.slice(1).map((b, i) => ({ ring, i, a: ring[i], b, west: Math.min(ring[i][0], b[0]) })))
    .sort((p, q) => p.west - q.west);
  for (const [index, p] of edges.entries()) {
    for (let next = index + 1; next < edges.length && edges[next].west <= Math.max(p.a[0], p.b[0]); next++) {
      const q = edges[next];
      if (p.ring === q.ring && [1, p.ring.length - 2].includes(Math.abs(p.i - q.i))) continue;
      if (Math.max(p.a[1], p.b[1]) < Math.min(q.a[1], q.b[1])) continue;
      if (Math.max(q.a[1], q.b[1]) < Math.min(p.a[1], p.b[1])) continue;
      if (side(p.a, p.b, q.a) * side(p.a, p.b, q.b) <= 0 && side(q.a, q.b, p.a) * side(q.a, q.b, p.b) <= 0) {
        faults.push("rings meet");
      }
    }
  }
  return faults;
}
