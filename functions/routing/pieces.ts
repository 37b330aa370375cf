import { measureAxial } from "../../tiles/axial.ts";
import { type LonLat, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import { linkWithin } from "../../tiles/vicinity.ts";
import { reserve } from "./columns.ts";
import { type Graph, UNLOADED } from "./graph.ts";
import type { Snap } from "./snap.ts";

/** An end of a piece. */
interface Cut {
  junction: number;
  location: LonLat;
  level: number;
  vertex: number;
  offsetCm: number;
}

function shapeBetween(whole: number[], start: Cut, end: Cut): number[] {
  const shape: number[] = [...start.location];
  const add = (lon: number, lat: number): void => {
    if (lon !== shape[shape.length - 2] || lat !== shape[shape.length - 1]) shape.push(lon, lat);
  };
  for (let at = start.vertex + 2; at <= end.vertex; at += 2) add(whole[at], whole[at + 1]);
  add(...end.location);
  return shape.length === 2 ? [...shape, ...shape] : shape;
}

/**
 * Cuts edges at snapped points for the length of one run, so that every search goes from junction to junction:
 *
 *     a ─────────── b     becomes     a ──── s ──── t ── b
 */
export class Pieces {
  private readonly graph: Graph;
  private readonly vicinityM: number;
  private readonly counts: [junctions: number, edges: number, outs: number, links: number];
  private readonly replaced: [out: number, arc: number][] = [];

  constructor(graph: Graph, vicinityM: number) {
    this.graph = graph;
    this.vicinityM = vicinityM;
    this.counts = [graph.junctionCount, graph.edgeCount, graph.outCount, graph.linkCount];
  }

  /** Makes a junction of each point. Points that were attached before leave the graph, but their arcs stay readable. */
  attach(snaps: Snap[]): number[] {
    this.detach();
    const junctions = snaps.map(() => -1);
    for (let first = 0; first < snaps.length; first++) {
      if (junctions[first] >= 0) continue;
      const onEdge = snaps.filter(({ edge }) => edge === snaps[first].edge).sort((a, b) => a.offsetCm - b.offsetCm);
      const cuts = this.cutEdge(onEdge);
      for (let index = first; index < snaps.length; index++) {
        const { edge, offsetCm } = snaps[index];
        if (edge === snaps[first].edge)
          junctions[index] = Number(cuts.find((cut) => cut.offsetCm === offsetCm)?.junction);
      }
    }
    return junctions;
  }

  /** Leaves the graph as it was found. */
  release(): void {
    const { graph } = this;
    this.detach();
    [graph.junctionCount, graph.edgeCount, graph.outCount, graph.linkCount] = this.counts;
    graph.pieces.length = 0;
  }

  private detach(): void {
    for (const [out, arc] of this.replaced) this.graph.outs.arc[out] = arc;
    this.replaced.length = 0;
  }

  private cutEdge(snaps: Snap[]): Cut[] {
    const { graph } = this;
    const [{ edge, shape, way }] = snaps;
    const { startLevel, endLevel } = way;
    const lengthCm = graph.edges.lengthCm[edge];
    const last = shape.length - 2;
    const cuts: Cut[] = [
      {
        junction: graph.arcs.head[2 * edge + 1],
        location: [shape[0], shape[1]],
        level: startLevel,
        vertex: 0,
        offsetCm: 0,
      },
    ];
    for (const { location, level, vertex, offsetCm } of snaps) {
      if (offsetCm === cuts[cuts.length - 1].offsetCm || offsetCm === lengthCm) continue;
      const junction = graph.addJunction(
        Math.round(location[0] * UNITS_PER_DEGREE),
        Math.round(location[1] * UNITS_PER_DEGREE),
      );
      cuts.push({ junction, location, level, vertex, offsetCm });
    }
    const location: LonLat = [shape[last], shape[last + 1]];
    cuts.push({ junction: graph.arcs.head[2 * edge], location, level: endLevel, vertex: last, offsetCm: lengthCm });
    if (cuts.length === 2) return cuts;

    const firstArc = 2 * graph.edgeCount;
    for (let index = 1; index < cuts.length; index++) this.addPiece(edge, shape, cuts[index - 1], cuts[index]);
    for (let index = 1; index < cuts.length - 1; index++) {
      graph.junctions.firstOut[cuts[index].junction] = graph.outCount;
      graph.outs.arc[graph.outCount++] = firstArc + 2 * index - 1;
      graph.outs.arc[graph.outCount++] = firstArc + 2 * index;
      graph.junctions.endOut[cuts[index].junction] = graph.outCount;
    }
    this.replace(2 * edge, firstArc);
    this.replace(2 * edge + 1, 2 * graph.edgeCount - 1);
    return cuts;
  }

  private addPiece(whole: number, wholeShape: number[], start: Cut, end: Cut): void {
    const { graph } = this;
    const { edges, links, venues } = graph;
    const shape = shapeBetween(wholeShape, start, end);
    const axial = measureAxial(shape);
    // Taken from the offsets, so that the pieces add up to the whole exactly.
    const lengthCm = end.offsetCm - start.offsetCm;
    const edge = graph.addEdge(start.junction, end.junction, edges.way[whole], lengthCm, axial.startHeading);
    graph.pieces.push({ edge: whole, shape, startLevel: start.level, endLevel: end.level });
    if (axial.firstCm !== axial.lengthCm) graph.bendEdge(edge, axial);
    edges.delayS[edge] = (edges.delayS[whole] * lengthCm) / edges.lengthCm[whole];

    const endLink = graph.endLinkOf(whole);
    reserve(links, graph.linkCount + endLink - edges.firstLink[whole]);
    edges.firstLink[edge] = graph.linkCount;
    for (let link = edges.firstLink[whole]; link < endLink; link++) {
      const venue = links.venue[link];
      const value = linkWithin(
        shape,
        venues.lon[venue] / UNITS_PER_DEGREE,
        venues.lat[venue] / UNITS_PER_DEGREE,
        this.vicinityM,
      );
      if (value === 0) continue;
      links.venue[graph.linkCount] = venue;
      links.value[graph.linkCount++] = value;
    }
    edges.endLink[edge] = graph.linkCount;
  }

  /** A junction whose tile is not loaded has no arcs to replace, and a search that comes to it starts again anyway. */
  private replace(arc: number, pieceArc: number): void {
    const { arcs, junctions, outs } = this.graph;
    const firstOut = junctions.firstOut[arcs.head[arc ^ 1]];
    if (firstOut === UNLOADED) return;
    const out = outs.arc.indexOf(arc, firstOut);
    this.replaced.push([out, arc]);
    outs.arc[out] = pieceArc;
  }
}
