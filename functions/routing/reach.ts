import { lengthAlongM } from "../../tiles/axial.ts";
import { METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { INDOOR, SCRAP, TUNNEL, WALK_M_PER_S } from "../../tiles/way.ts";
import type { ReachAnswer } from "./answers.ts";
import { reserve } from "./columns.ts";
import { FERRY, TIMED } from "./graph.ts";
import type { Outing } from "./outing.ts";
import { Beeline } from "./plane.ts";
import type { ReachQuery } from "./queries.ts";
import { snap } from "./snap.ts";
import { edgesIn } from "./survey.ts";
import type { Ellipse } from "./view.ts";

/** Unreached ways further out than this cannot move the outline. */
const AROUND_M = 100;

/** Straight pieces of way, as lon, lat, lon, lat. */
class Segments {
  private readonly rows = { value: new Float64Array(2 ** 14) };
  private count = 0;

  get values(): Float64Array {
    return this.rows.value.subarray(0, this.count);
  }

  add(lon: number, lat: number, nextLon: number, nextLat: number): void {
    if (this.count + 4 > this.rows.value.length) reserve(this.rows, 2 * this.count);
    const { value } = this.rows;
    value[this.count++] = lon;
    value[this.count++] = lat;
    value[this.count++] = nextLon;
    value[this.count++] = nextLat;
  }

  addWhole(shape: number[]): void {
    for (let at = 0; at < shape.length - 2; at += 2) this.add(shape[at], shape[at + 1], shape[at + 2], shape[at + 3]);
  }

  /** Adds the part of a shape between two distances along it. */
  addPart(shape: number[], fromM: number, toM: number): void {
    for (let at = 0, startM = 0; at < shape.length - 2 && startM < toM; at += 2) {
      const lon = shape[at];
      const lat = shape[at + 1];
      const east = shape[at + 2] - lon;
      const north = shape[at + 3] - lat;
      const lengthM = lengthAlongM(shape, at, at + 2);
      const first = Math.max(0, (fromM - startM) / lengthM);
      const last = Math.min(1, (toM - startM) / lengthM);
      if (first < last) this.add(lon + first * east, lat + first * north, lon + last * east, lat + last * north);
      startM += lengthM;
    }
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
  const outerM = radiusM + AROUND_M;
  view.forecast = (): Ellipse[] => [{ a: from.point, b: from.point, lengthM: 2 * Math.SQRT2 * outerM }];
  const snapped = snap(outing, from, "the start");
  const [root] = pieces.attach([snapped]);
  passage.beginLeg(snapped.way.zone, snapped.way.zone, false);
  outward.grow(outing, { root, isBackward: false, startS: 0, limitCm: 100 * radiusM });

  const [lon, lat] = snapped.location;
  const width = outerM / metresPerDegreeLon(lat);
  const height = outerM / METRES_PER_DEGREE;
  const pieceEdges = graph.pieces.map((_, index) => graph.edgeCount - 1 - index);
  const wholeEdges = edgesIn(outing, [lon - width, lat - height, lon + width, lat + height]);
  const fromRoot = new Beeline(graph, root);
  const reached = new Segments();
  const beyond = new Segments();
  reached.add(lon, lat, lon, lat);
  let spareS = Infinity;
  for (const edge of pieceEdges.concat(wholeEdges)) {
    const lengthM = graph.edges.lengthCm[edge] / 100;
    if (graph.arcs.flags[2 * edge] & FERRY || (edge === snapped.edge && pieceEdges.length > 0)) continue;
    if (fromRoot.cmFrom(graph.arcs.head[2 * edge]) / 100 - lengthM > outerM) continue;
    const forward = shareWalked(outing, 2 * edge, durationS);
    const backward = forward >= 1 ? 0 : shareWalked(outing, 2 * edge + 1, durationS);
    const way = graph.wayOf(edge);
    if (forward + backward === 0) {
      const isAside = way.flags & (SCRAP | INDOOR | TUNNEL) || way.zone !== 0 || way.startLevel < 0;
      if (!isAside) beyond.addWhole(graph.shapeOf(edge));
      continue;
    }
    spareS = Math.min(spareS, Math.max(0, passage.staysOpenS(way.schedule) - durationS));
    const shape = graph.shapeOf(edge);
    if (forward + backward >= 1) reached.addWhole(shape);
    else {
      reached.addPart(shape, 0, forward * lengthM);
      beyond.addPart(shape, forward * lengthM, (1 - backward) * lengthM);
      if (backward > 0) reached.addPart(shape, (1 - backward) * lengthM, Infinity);
    }
  }
  return { snapped, segments: reached.values, beyond: beyond.values, context, dark, lastDepartureS: timeS + spareS };
}
