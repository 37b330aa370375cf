import { type Bounds, type LonLat, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { Street, SurveyAnswer } from "./answers.ts";
import type { Graph } from "./graph.ts";
import type { Outing } from "./outing.ts";
import { cmPerUnitLon } from "./plane.ts";
import { placeOf } from "./walk.ts";

/** The edges that may touch a box. */
export function edgesIn({ graph, view }: Outing, bounds: Bounds): number[] {
  const [west, south, east, north] = bounds.map((degrees) => degrees * UNITS_PER_DEGREE);
  const { lon, lat } = graph.junctions;
  const { head } = graph.arcs;
  const unitsPerCm = 1.01 / cmPerUnitLon(north);
  const found: number[] = [];
  for (const { edges } of view.tilesIn(west, south, east, north)) {
    for (const edge of edges) {
      const reach = (graph.edges.lengthCm[edge] / 2) * unitsPerCm;
      const x = (lon[head[2 * edge]] + lon[head[2 * edge + 1]]) / 2;
      const y = (lat[head[2 * edge]] + lat[head[2 * edge + 1]]) / 2;
      if (x + reach >= west && x - reach <= east && y + reach >= south && y - reach <= north) found.push(edge);
    }
  }
  return found;
}

function coordinatesOf(graph: Graph, edge: number): LonLat[] {
  const shape = graph.shapeOf(edge);
  const coordinates: LonLat[] = [];
  for (let at = 0; at < shape.length; at += 2) coordinates.push([shape[at], shape[at + 1]]);
  return coordinates;
}

/** The streets and places in and around a box, with their interest in the outing's context. */
export function survey(outing: Outing, bounds: Bounds): SurveyAnswer {
  const { graph, visits, manifest, context, dark } = outing;
  const edges = edgesIn(outing, bounds).filter((edge) => graph.wayOf(edge).kind !== "ferry");
  const streets = edges.map((edge): Street => {
    const perMetre = visits.perMetre(edge);
    const liveliness = perMetre / manifest.interestUnit;
    return { coordinates: coordinatesOf(graph, edge), way: graph.wayOf(edge), interest: 1000 * perMetre, liveliness };
  });
  const venues: number[] = [];
  visits.beginCount();
  visits.passedBy(
    edges.map((edge) => 2 * edge),
    0,
    venues,
  );
  return { streets, places: venues.map((venue) => placeOf(outing, venue)), context, dark, lastDepartureS: Infinity };
}
