import { HALF_TURN } from "../../tiles/axial.ts";
import { type LonLat, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { Sighting } from "../../tiles/landmarks.ts";
import type { Branch, Leg, Place, Snapped, Stride, Totals, Walk } from "./answers.ts";
import { NONE } from "./frontier.ts";
import { type Graph, UNLOADED } from "./graph.ts";
import type { Outing } from "./outing.ts";

const MAX_HIGHLIGHTS = 5;
/** A place with less than this share of the best one's visits did not earn the detour. */
const HIGHLIGHT_SHARE = 0.1;

const toDegrees = (heading: number): number => (heading * 180) / HALF_TURN;

export function totalsOf({ graph, visits }: Outing, arcs: number[]): Totals {
  const distanceM = graph.lengthCmOf(arcs) / 100;
  visits.beginCount();
  const interest = distanceM === 0 ? 0 : (1000 * visits.passedBy(arcs)) / distanceM;
  return { distanceM, durationS: graph.durationSOf(arcs), interest };
}

export function placeOf({ graph, visits }: Outing, venue: number): Place & { level: number } {
  const { lon, lat, tile, local } = graph.venues;
  const { name, category, level } = graph.tiles[tile[venue]].details.describeVenue(local[venue]);
  const location: LonLat = [lon[venue] / UNITS_PER_DEGREE, lat[venue] / UNITS_PER_DEGREE];
  return { name, category, level, location, visits: visits.ofVenue(venue) };
}

/** The most visited places that the walk passes and the shortest does not, in walking order. */
export function highlightsOf(outing: Outing, arcs: number[], shortest: number[]): Place[] {
  const { visits } = outing;
  const gained: number[] = [];
  visits.beginCount();
  visits.passedBy(shortest);
  visits.passedBy(arcs, 0, gained);
  const least = HIGHLIGHT_SHARE * gained.reduce((most, venue) => Math.max(most, visits.ofVenue(venue)), 0);
  const ranked = gained.filter((venue) => visits.ofVenue(venue) > least);
  ranked.sort((a, b) => visits.ofVenue(b) - visits.ofVenue(a));
  const chosen = new Map<number, Place>();
  for (const venue of ranked) {
    if (chosen.size === MAX_HIGHLIGHTS) break;
    const place = placeOf(outing, venue);
    // A park or a shore is many venues.
    const isSame = (other: Place): boolean =>
      place.name ? other.name === place.name : other.category === place.category;
    if (![...chosen.values()].some(isSame)) chosen.set(venue, place);
  }
  return [...chosen].sort(([a], [b]) => gained.indexOf(a) - gained.indexOf(b)).map(([, place]) => place);
}

function branchesAt(outing: Outing, arc: number, next: number): Branch[] {
  const { graph } = outing;
  const { firstOut, endOut } = graph.junctions;
  const junction = graph.arcs.head[arc];
  if (firstOut[junction] === UNLOADED) outing.view.missJunction(junction, junction, junction);
  const arrivedBy = graph.wholeOf(arc >> 1);
  const leftBy = next === NONE ? NONE : graph.wholeOf(next >> 1);
  const branches: Branch[] = [];
  for (let out = firstOut[junction]; out < endOut[junction]; out++) {
    const other = graph.outs.arc[out];
    const whole = graph.wholeOf(other >> 1);
    if (whole === arrivedBy || whole === leftBy) continue;
    branches.push({ bearingDeg: toDegrees(graph.arcs.heading[other]), way: graph.wayOf(whole) });
  }
  return branches;
}

/** The floor at the arc's start. */
function levelOf(graph: Graph, arc: number): number {
  const { startLevel, endLevel } = graph.pieceOf(arc >> 1) ?? graph.wayOf(arc >> 1);
  return arc & 1 ? endLevel : startLevel;
}

function strideOf(outing: Outing, arc: number, next: number, firstVertex: number, lastVertex: number): Stride {
  const { graph } = outing;
  const edge = arc >> 1;
  const { details } = graph.tiles[graph.edges.tile[graph.wholeOf(edge)]];
  const local = graph.edges.local[graph.wholeOf(edge)];
  return {
    way: graph.wayOf(edge),
    forward: (arc & 1) === 0,
    firstVertex,
    lastVertex,
    lengthM: graph.edges.lengthCm[edge] / 100,
    durationS: graph.durationS(edge),
    fromLevel: levelOf(graph, arc),
    toLevel: levelOf(graph, arc ^ 1),
    startBearingDeg: toDegrees(graph.arcs.heading[arc]),
    endBearingDeg: toDegrees(graph.arcs.heading[arc ^ 1] ^ HALF_TURN),
    branches: branchesAt(outing, arc, next),
    sightings: (): readonly Sighting[] => details.sightings(local),
  };
}

/** Appends an arc's vertices but its first. The floor changes half way. */
function trace(graph: Graph, arc: number, coordinates: LonLat[], levels: number[]): void {
  const shape = graph.shapeOf(arc >> 1);
  const count = shape.length / 2;
  const fromLevel = levelOf(graph, arc);
  const toLevel = levelOf(graph, arc ^ 1);
  for (let vertex = 1; vertex < count; vertex++) {
    const at = 2 * (arc & 1 ? count - 1 - vertex : vertex);
    coordinates.push([shape[at], shape[at + 1]]);
    levels.push(2 * vertex < count ? fromLevel : toLevel);
  }
}

/** Draws a walk from the arcs of its legs. */
export function walkOf(outing: Outing, legArcs: number[][], start: Snapped, withStrides: boolean): Walk {
  const { graph } = outing;
  const coordinates: LonLat[] = [start.location];
  const levels = [start.level];
  const legs = legArcs.map((arcs): Leg => {
    const firstVertex = coordinates.length - 1;
    const strides: Stride[] = [];
    for (let index = 0; index < arcs.length; index++) {
      const before = coordinates.length - 1;
      trace(graph, arcs[index], coordinates, levels);
      if (withStrides)
        strides.push(strideOf(outing, arcs[index], arcs[index + 1] ?? NONE, before, coordinates.length - 1));
    }
    const distanceM = graph.lengthCmOf(arcs) / 100;
    return { firstVertex, lastVertex: coordinates.length - 1, distanceM, durationS: graph.durationSOf(arcs), strides };
  });
  if (coordinates.length === 1) {
    coordinates.push(start.location);
    levels.push(start.level);
  }
  const { distanceM, durationS, interest } = totalsOf(outing, joined(legArcs));
  const leavesGround = levels.some((level) => level !== 0);
  return {
    distanceM,
    durationS,
    interest,
    coordinates,
    levels: leavesGround ? levels : undefined,
    legs,
    highlights: [],
  };
}

export function joined(legArcs: number[][]): number[] {
  return legArcs.length === 1 ? legArcs[0] : legArcs.flat();
}
