import { addIndoors } from "../indoor/indoors.ts";
import { findInteriors } from "../indoor/spaces.ts";
import type { OsmMap } from "../osm/map.ts";
import { Draft } from "./draft.ts";
import { numberEstates } from "./estates.ts";
import { applyGates } from "./gates.ts";
import { markIslands } from "./islands.ts";
import { cutAtJunctions } from "./junctions.ts";
import { addLines } from "./lines.ts";
import { mergePieces } from "./merge.ts";
import type { Network } from "./network.ts";
import { applyParks } from "./parks.ts";
import { nameSidewalks } from "./sidewalks.ts";
import { addSquares } from "./squares.ts";
import { UNREADABLE_HOURS } from "./ways.ts";

/** Where a person can walk on a map. */
export function buildNetwork(map: OsmMap): Network {
  const draft = new Draft(map);
  draft.count(UNREADABLE_HOURS, 0);
  addLines(draft);
  nameSidewalks(draft);
  const interiors = findInteriors(draft);
  addSquares(draft, interiors.doors);
  addIndoors(draft, interiors);

  const graph = cutAtJunctions(draft);
  applyParks(draft, graph.pieces);
  applyGates(draft, graph);
  numberEstates(draft, graph);

  const { edges, junctionCount } = mergePieces(graph);
  const totals = markIslands(edges, junctionCount);
  const timedCount = edges.filter(({ way }) => way.schedule).length;
  return { junctionCount, edges, counts: { ...totals, "edges with hours": timedCount, ...draft.counts } };
}
