import { nearestShare } from "../../tiles/geo.ts";
import { DOOR_AT_END, DOOR_AT_START, INDOOR } from "../../tiles/way.ts";
import { groupBy } from "../math/group-by.ts";
import type { Edge } from "../streets/network.ts";
import { analyseSegments, type Centrality, metresToNearest } from "./centrality.ts";
import { degreeOf, type Graph, graphOf } from "./graph.ts";
import type { Measures } from "./measures.ts";
import { lengthOf, type Plane } from "./plane.ts";
import { RADIUS_M, type Scene } from "./scene.ts";

type Structure = Pick<Measures, "str_cho" | "str_itg" | "str_vbl" | "str_ci" | "str_fe" | "str_be">;

/** Where a candidate meets the network. */
interface Doorstep {
  edge: number;
  /** From the candidate to the edge, and from there to the edge's first junction. */
  gapM: number;
  alongM: number;
  /** An index into the candidate's `spots`. */
  spot: number;
}

/** Sources are drawn by cells of this size, which puts about 17 within the radius of any street. */
const CELL_M = 130;
/** Indoors, floors pile up in a cell, so it gets several sources. The cap keeps the work linear in the edges. */
const MAX_INDOOR_SOURCES = 24;
const DOORSTEP_M = 30;
/** Past these distances a proximity is missing: in a street, far-off stairs or doors say nothing about a place. */
const INDOOR_PROXIMITY_M = 300;
const OUTDOOR_PROXIMITY_M = 40;

/** The six structural measures: by angle for candidates outdoors, and by metres, as in the paper, for those indoors. */
export function structureOf(scene: Scene): Structure[] {
  const { candidates, graph, walls } = scene;
  const doorsteps = findDoorsteps(scene);
  const centralities = [false, true].map((indoors) =>
    candidates.some((candidate) => candidate.indoors === indoors) ? centralityOf(scene, indoors) : undefined,
  );
  const [toCrossing, toFloorExit, toEntrance] = goalsOf(scene.edges, graph).map((goals) =>
    metresToNearest(graph, goals, INDOOR_PROXIMITY_M),
  );
  return candidates.map(({ spots, levels, fronts, indoors }, index) => {
    const doorstep = doorsteps[index];
    const { edge = -1, spot = 0 } = doorstep ?? {};
    const centrality = centralities[Number(indoors)];
    const proximity = (metres: Float64Array, limitM: number): number => {
      if (!doorstep) return Number.NaN;
      const viaFirstM = doorstep.alongM + metres[graph.tails[2 * edge]];
      const viaLastM = graph.lengthsM[edge] - doorstep.alongM + metres[graph.tails[2 * edge + 1]];
      const distanceM = doorstep.gapM + Math.min(viaFirstM, viaLastM);
      return distanceM <= limitM ? 1 / Math.max(1, distanceM) : Number.NaN;
    };
    const limitM = indoors ? INDOOR_PROXIMITY_M : OUTDOOR_PROXIMITY_M;
    return {
      str_cho: centrality?.choice[edge] ?? Number.NaN,
      str_itg: centrality?.integration[edge] ?? Number.NaN,
      str_vbl: walls.isovistM2(spots[spot], spots[spot + 1], levels[0], fronts),
      str_ci: proximity(toCrossing, INDOOR_PROXIMITY_M),
      str_fe: proximity(toFloorExit, limitM),
      str_be: proximity(toEntrance, limitM),
    };
  });
}

function findDoorsteps(scene: Scene): (Doorstep | undefined)[] {
  const doorsteps = new Array<Doorstep | undefined>(scene.candidates.length);
  const { spots } = scene;
  for (let edge = 0; edge < scene.edges.length; edge++) {
    if (!scene.isClose[edge]) continue;
    const { way } = scene.edges[edge];
    if (way.kind === "room") continue;
    scene.alongEdge(edge, DOORSTEP_M, (near, { x, y, dx, dy, lengthM, startM }) => {
      for (const spot of near) {
        const owner = spots.owners[spot];
        const spotX = spots.x[spot];
        const spotY = spots.y[spot];
        const share = nearestShare(x - spotX, y - spotY, x + dx - spotX, y + dy - spotY);
        const gapM = lengthOf(x + share * dx - spotX, y + share * dy - spotY);
        if (gapM >= (doorsteps[owner]?.gapM ?? DOORSTEP_M) || !scene.candidates[owner].levels.includes(way.startLevel))
          continue;
        doorsteps[owner] = { edge, gapM, alongM: startM + share * lengthM, spot: 2 * (spot - spots.firsts[owner]) };
      }
    });
  }
  return doorsteps;
}

/** By index in the scene, though each kind of analysis sees only its own edges. */
function centralityOf({ edges, junctionCount, plane, analysed }: Scene, indoors: boolean): Centrality {
  const kept = [...edges.keys()].filter((edge) => {
    const { way, shape } = edges[edge];
    const x = shape[0] * plane.eastScale;
    const y = shape[1] * plane.northScale;
    return ((way.flags & INDOOR) !== 0 || way.startLevel !== 0) === indoors && analysed.touches(x, y, x, y);
  });
  const keptEdges = kept.map((edge) => edges[edge]);
  const { choice, integration } = analyseSegments(graphOf(keptEdges, junctionCount), {
    cost: indoors ? "metres" : "angle",
    radiusM: RADIUS_M,
    sources: sampleSources(keptEdges, plane, indoors ? MAX_INDOOR_SOURCES : 1),
  });
  const spread = (values: Float64Array): Float64Array => {
    const byEdge = new Float64Array(edges.length).fill(Number.NaN);
    for (let i = 0; i < kept.length; i++) byEdge[kept[i]] = values[i];
    return byEdge;
  };
  return { choice: spread(choice), integration: spread(integration) };
}

/** Up to `perCell` edges of each cell, each with the number of edges that it stands for. */
function sampleSources(edges: readonly Edge[], { eastScale, northScale }: Plane, perCell: number): Map<number, number> {
  const cells = groupBy(edges.keys(), (edge) => {
    const { shape } = edges[edge];
    return Math.floor((shape[0] * eastScale) / CELL_M) * 2 ** 20 + Math.floor((shape[1] * northScale) / CELL_M);
  });
  const sources = new Map<number, number>();
  for (const cell of cells.values()) {
    const count = Math.min(cell.length, perCell);
    for (let i = 0; i < count; i++)
      sources.set(cell[Math.floor(((i + 0.5) * cell.length) / count)], cell.length / count);
  }
  return sources;
}

/** The junctions that are intersections, floor exits and building entrances. */
function goalsOf(edges: readonly Edge[], graph: Graph): number[][] {
  const crossings: number[] = [];
  const floorExits: number[] = [];
  const entrances: number[] = [];
  const isIndoors = (arc: number): boolean => (edges[arc >> 1].way.flags & INDOOR) !== 0;
  for (let arc = 0; arc < graph.tails.length; arc++) {
    const junction = graph.tails[arc];
    const { way } = edges[arc >> 1];
    if (degreeOf(graph, junction) > 2) crossings.push(junction);
    if (way.kind === "steps" || way.startLevel !== way.endLevel) floorExits.push(junction);
    const isThreshold = isIndoors(arc) !== isIndoors(graph.arcs[graph.firstArcs[junction]]);
    const isOuterDoor = !isIndoors(arc) && (way.flags & (arc & 1 ? DOOR_AT_END : DOOR_AT_START)) !== 0;
    if (isThreshold || isOuterDoor) entrances.push(junction);
  }
  return [crossings, floorExits, entrances];
}
