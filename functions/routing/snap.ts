import { lengthAlongM } from "../../tiles/axial.ts";
import { RamblaError } from "../../tiles/errors.ts";
import {
  distanceM,
  distanceToSegment,
  METRES_PER_DEGREE,
  metresPerDegreeLon,
  nearestShare,
  UNITS_PER_DEGREE,
} from "../../tiles/geo.ts";
import { ALONG_WALL, CLEARANCE_M, ENCLOSED, INDOOR, SCRAP, STEPPED, TUNNEL, type Way } from "../../tiles/way.ts";
import type { Snapped } from "./answers.ts";
import { MAX_SNAP_M } from "./limits.ts";
import type { Outing } from "./outing.ts";
import { CM_PER_UNIT_LAT, cmPerUnitLon } from "./plane.ts";
import type { Waypoint } from "./queries.ts";

/** A point on an edge. */
export interface Snap extends Snapped {
  edge: number;
  shape: number[];
  /** The offset in the edge's shape of the vertex before the point. */
  vertex: number;
  offsetCm: number;
}

/** Most points are this near a way, so the first look reads few shapes. */
const NEAR_M = 20;
/** A scrap is skipped if a larger network is within this distance. */
const SKIP_SCRAP_M = 50;
const UNUSABLE = Infinity;

/** How much further away a way counts than it is, for someone on the given floor or, by default, on the ground. */
function handicapM(way: Way, level: number | undefined): number {
  if (way.kind === "lift" || way.kind === "ferry") return UNUSABLE;
  const { startLevel, endLevel, flags } = way;
  const floor = level ?? 0;
  // Where two ways meet at the point, this settles for the public one. Indoors it would pull a point through a wall.
  const privateM = way.zone === 0 || flags & ENCLOSED ? 0 : 0.1;
  // Half of a stair is on another floor, so whoever names a floor means the flat ground beside it.
  const climbM = level === undefined ? 0.1 : NEAR_M;
  const tieM = privateM + (startLevel === endLevel ? 0 : climbM);
  const isOnFloor = startLevel === floor || endLevel === floor;
  if (floor !== 0) return isOnFloor ? tieM : UNUSABLE;
  if (isOnFloor) return tieM + (flags & TUNNEL && !(flags & INDOOR) ? SKIP_SCRAP_M : 0);
  if (flags & INDOOR || Math.min(startLevel, endLevel) < 0) return level === undefined ? MAX_SNAP_M : UNUSABLE;
  return tieM + NEAR_M;
}

type Handicap = (way: Way) => number;

/** The best edge seen so far. Equal ranks go to the lower id, so that tiling decides nothing. */
class Candidate {
  edge = -1;
  id = 0;
  vertex = 0;
  distanceM = Infinity;
  rankM = Infinity;
}

function consider(outing: Outing, edge: number, lon: number, lat: number, extraM: number, best: Candidate): void {
  const shape = outing.graph.shapeOf(edge);
  const lonScale = metresPerDegreeLon(lat);
  const id = outing.graph.edges.id[edge];
  for (let at = 0; at < shape.length - 2; at += 2) {
    const awayM = distanceToSegment(
      (shape[at] - lon) * lonScale,
      (shape[at + 1] - lat) * METRES_PER_DEGREE,
      (shape[at + 2] - lon) * lonScale,
      (shape[at + 3] - lat) * METRES_PER_DEGREE,
    );
    const rankM = awayM + extraM;
    if (awayM > MAX_SNAP_M || rankM > best.rankM || (rankM === best.rankM && id >= best.id)) continue;
    best.edge = edge;
    best.id = id;
    best.vertex = at;
    best.distanceM = awayM;
    best.rankM = rankM;
  }
}

/** Looks at every usable edge within the radius, and at some beyond it. */
function scan(outing: Outing, lon: number, lat: number, handicapOf: Handicap, radiusM: number): Candidate[] {
  const { graph, passage, view } = outing;
  const { lon: lons, lat: lats } = graph.junctions;
  const { head } = graph.arcs;
  const { lengthCm } = graph.edges;
  const x = lon * UNITS_PER_DEGREE;
  const y = lat * UNITS_PER_DEGREE;
  const lonScale = cmPerUnitLon(y);
  const radiusCm = 101 * radiusM;
  const [width, height] = [radiusCm / lonScale, radiusCm / CM_PER_UNIT_LAT];
  const network = new Candidate();
  const scrap = new Candidate();
  for (const { edges } of view.tilesIn(x - width, y - height, x + width, y + height)) {
    for (let index = 0; index < edges.length; index++) {
      // No point of an edge is further from the middle of its ends than half its length.
      const edge = edges[index];
      const east = ((lons[head[2 * edge]] + lons[head[2 * edge + 1]]) / 2 - x) * lonScale;
      const north = ((lats[head[2 * edge]] + lats[head[2 * edge + 1]]) / 2 - y) * CM_PER_UNIT_LAT;
      const reachCm = radiusCm + lengthCm[edge] * 0.505;
      if (east * east + north * north > reachCm * reachCm) continue;
      const way = graph.wayOf(edge);
      const extraM = handicapOf(way);
      if (extraM === UNUSABLE || (way.flags & passage.mask & STEPPED) !== 0) continue;
      if (passage.staysOpenS(way.schedule) > 0)
        consider(outing, edge, lon, lat, extraM, way.flags & SCRAP ? scrap : network);
    }
  }
  return [network, scrap];
}

function nearest(outing: Outing, lon: number, lat: number, handicapOf: Handicap): Candidate {
  const [near] = scan(outing, lon, lat, handicapOf, NEAR_M);
  if (near.rankM <= NEAR_M) return near;
  const [network, scrap] = scan(outing, lon, lat, handicapOf, Math.min(near.rankM, MAX_SNAP_M));
  return network.rankM <= Math.max(SKIP_SCRAP_M, scrap.rankM) ? network : scrap;
}

/** Seen from outside, nothing in a building is nearer than the line along its wall, but for the step in from a door. */
function isOutside(outing: Outing, lon: number, lat: number, inside: Candidate): boolean {
  const withinM = inside.distanceM + 2 * CLEARANCE_M;
  const isWall: Handicap = ({ flags, startLevel }) => (flags & ALONG_WALL && startLevel === 0 ? 0 : UNUSABLE);
  const [network, scrap] = scan(outing, lon, lat, isWall, withinM);
  const wall = network.rankM <= scrap.rankM ? network : scrap;
  // The very corner of a room is 1.4 clearances from the line, and on its right.
  if (wall.distanceM > withinM || wall.distanceM < 1.5 * CLEARANCE_M) return false;
  const [lonA, latA, lonB, latB] = outing.graph.shapeOf(wall.edge).slice(wall.vertex, wall.vertex + 4);
  return (lonB - lonA) * (lat - latA) < (latB - latA) * (lon - lonA);
}

function choose(outing: Outing, lon: number, lat: number, level: number | undefined): Candidate {
  const best = nearest(outing, lon, lat, (way) => handicapM(way, level));
  const isEnclosed = best.edge >= 0 && (outing.graph.wayOf(best.edge).flags & ENCLOSED) !== 0;
  if (!isEnclosed || (level ?? 0) !== 0 || !isOutside(outing, lon, lat, best)) return best;
  // Someone on the pavement is often nearer to a room behind the facade than to the middle of the street.
  const open = nearest(outing, lon, lat, (way) => (way.flags & ENCLOSED ? UNUSABLE : handicapM(way, level)));
  return open.edge >= 0 ? open : best;
}

const onGrid = (degrees: number): number => Math.round(degrees * UNITS_PER_DEGREE) / UNITS_PER_DEGREE;

/** The nearest point on a way that the walker may use. `name` says which point this is, in an error. */
export function snap(outing: Outing, { point, level }: Waypoint, name: string): Snap {
  const { graph } = outing;
  const [lon, lat] = point;
  const { edge, vertex } = choose(outing, lon, lat, level);
  if (edge < 0) {
    const floor = level === undefined ? "" : ` on floor ${level}`;
    throw new RamblaError("OutsideCoverage", `There is no open way${floor} within ${MAX_SNAP_M} m of ${name}.`);
  }
  const shape = graph.shapeOf(edge);
  const [lonA, latA, lonB, latB] = shape.slice(vertex, vertex + 4);
  const aspect = metresPerDegreeLon(lat) / METRES_PER_DEGREE;
  const share = nearestShare((lonA - lon) * aspect, latA - lat, (lonB - lon) * aspect, latB - lat);
  const snappedLon = onGrid(lonA + share * (lonB - lonA));
  const snappedLat = onGrid(latA + share * (latB - latA));
  const lengthCm = graph.edges.lengthCm[edge];
  const isAtEnd = snappedLon === shape[shape.length - 2] && snappedLat === shape[shape.length - 1];
  const alongM = lengthAlongM(shape, 0, vertex) + distanceM(lonA, latA, snappedLon, snappedLat);
  const offsetCm = isAtEnd ? lengthCm : Math.min(lengthCm, Math.round(100 * alongM));
  const way = graph.wayOf(edge);
  return {
    location: [snappedLon, snappedLat],
    distanceM: distanceM(lon, lat, snappedLon, snappedLat),
    level: 2 * offsetCm <= lengthCm ? way.startLevel : way.endLevel,
    way,
    edge,
    shape,
    vertex,
    offsetCm,
  };
}
