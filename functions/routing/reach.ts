import { type Bounds, distanceM, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { INDOOR, SCRAP, TUNNEL, WALK_M_PER_S } from "../../tiles/way.ts";
import type { ReachAnswer } from "./answers.ts";
import { FERRY, TIMED } from "./graph.ts";
import { MAX_SNAP_M } from "./limits.ts";
import type { Outing } from "./outing.ts";
import type { ReachQuery } from "./queries.ts";
import { snap } from "./snap.ts";
import { edgesIn } from "./survey.ts";
import type { Ellipse } from "./view.ts";

/** Appends the straight pieces of a shape that lie between two distances along it. */
function addSegments(segments: number[], shape: number[], fromM: number, toM: number): void {
  if (toM <= fromM) return;
  let startM = 0;
  for (let at = 0; at < shape.length - 2 && startM < toM; at += 2) {
    const lon = shape[at];
    const lat = shape[at + 1];
    const east = shape[at + 2] - lon;
    const north = shape[at + 3] - lat;
    if (fromM === 0 && toM === Infinity) {
      segments.push(lon, lat, lon + east, lat + north);
      continue;
    }
    const lengthM = distanceM(lon, lat, lon + east, lat + north);
    const first = Math.max(0, (fromM - startM) / lengthM);
    const last = Math.min(1, (toM - startM) / lengthM);
    if (first < last) segments.push(lon + first * east, lat + first * north, lon + last * east, lat + last * north);
    startM += lengthM;
  }
}

/** The share of an arc that can be walked in the time, after the shortest walk to its start. */
function shareWalked({ graph, passage, outward }: Outing, arc: number, durationS: number): number {
  const tail = graph.arcs.head[arc ^ 1];
  if (!outward.has(tail)) return 0;
  const startS = outward.durationSOf(tail);
  if ((graph.arcs.flags[arc] & passage.mask) !== 0 && !passage.allows(arc, startS)) return 0;
  const openS = graph.arcs.flags[arc] & TIMED ? passage.staysOpenS(graph.wayOf(arc >> 1).schedule) : Infinity;
  return Math.max(0, (Math.min(durationS, openS) - startS) / graph.durationS(arc >> 1)) || 0;
}

/** All that the shortest walks from a point reach within a time, and the ways around that they do not. */
export function reach(outing: Outing, { from, durationS }: ReachQuery): ReachAnswer {
  const { graph, passage, pieces, view, outward, context, dark, timeS } = outing;
  const radiusM = durationS * WALK_M_PER_S;
  view.forecast = (): Ellipse[] => [{ a: from.point, b: from.point, lengthM: 2 * (radiusM + MAX_SNAP_M) }];
  const snapped = snap(outing, from, "the start");
  const [root] = pieces.attach([snapped]);
  passage.beginLeg(snapped.way.zone, snapped.way.zone, false);
  outward.grow(outing, { root, isBackward: false, startS: 0, limitCm: 100 * radiusM });

  const [lon, lat] = snapped.location;
  const width = (radiusM + MAX_SNAP_M) / metresPerDegreeLon(lat);
  const height = (radiusM + MAX_SNAP_M) / METRES_PER_DEGREE;
  const bounds: Bounds = [lon - width, lat - height, lon + width, lat + height];
  const pieceEdges = graph.pieces.map((_, index) => graph.edgeCount - 1 - index);
  const wholeEdges = edgesIn(outing, bounds).filter((edge) => pieceEdges.length === 0 || edge !== snapped.edge);

  const segments = [lon, lat, lon, lat];
  const beyond: number[] = [];
  let spareS = Infinity;
  for (const edge of pieceEdges.concat(wholeEdges)) {
    if (graph.arcs.flags[2 * edge] & FERRY) continue;
    const forward = shareWalked(outing, 2 * edge, durationS);
    const backward = shareWalked(outing, 2 * edge + 1, durationS);
    const way = graph.wayOf(edge);
    const isReached = forward + backward > 0;
    const isAside = way.flags & (SCRAP | INDOOR | TUNNEL) || way.zone !== 0 || way.startLevel < 0;
    if (!isReached && isAside) continue;
    if (isReached) spareS = Math.min(spareS, Math.max(0, passage.staysOpenS(way.schedule) - durationS));
    const shape = graph.shapeOf(edge);
    const lengthM = graph.edges.lengthCm[edge] / 100;
    if (forward + backward >= 1 || !isReached) addSegments(isReached ? segments : beyond, shape, 0, Infinity);
    else {
      addSegments(segments, shape, 0, forward * lengthM);
      addSegments(beyond, shape, forward * lengthM, (1 - backward) * lengthM);
      if (backward > 0) addSegments(segments, shape, (1 - backward) * lengthM, Infinity);
    }
  }
  const lastDepartureS = timeS + spareS;
  return {
    snapped,
    segments: Float64Array.from(segments),
    beyond: Float64Array.from(beyond),
    context,
    dark,
    lastDepartureS,
  };
}
