import { SCRAP } from "../../tiles/way.ts";
import { Groups, measureGroups } from "./groups.ts";
import type { Edge } from "./network.ts";
import { copyWay } from "./ways.ts";

/** A scrap has less way than this, and less than this share of the map's largest network. */
const MAX_SCRAP_M = 3000;
const MAX_SCRAP_SHARE = 0.2;

/** Gives each edge its island, component and scrap flag. */
export function markIslands(edges: Edge[], junctionCount: number): Record<string, number> {
  const groups = new Groups(junctionCount);
  const onFoot = edges.filter(({ way }) => way.kind !== "ferry");
  const islands = groups.joinAll(onFoot).numbers();
  const components = onFoot.length < edges.length ? groups.joinAll(edges).numbers() : islands;
  const lengthsM = measureGroups(onFoot, components);
  const scrapM = Math.min(MAX_SCRAP_M, MAX_SCRAP_SHARE * lengthsM.reduce((a, b) => Math.max(a, b), 0));

  for (const edge of edges) {
    const island = islands[edge.from];
    const component = components[edge.from];
    const scrapFlag = lengthsM[component] < scrapM ? SCRAP : 0;
    // Most edges are on island 0, where every way starts out.
    if (island > 0 || scrapFlag) edge.way = copyWay(edge.way, { flags: edge.way.flags | scrapFlag, island, component });
  }
  return {
    "kilometres of way": Math.round(lengthsM.reduce((a, b) => a + b, 0) / 1000),
    "unconnected scraps": lengthsM.filter((lengthM) => lengthM > 0 && lengthM < scrapM).length,
  };
}
