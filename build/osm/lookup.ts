import { MISSING_NODE, type OsmMap, type OsmWay } from "./map.ts";

/** The index of the node with this id, or MISSING_NODE. */
export function nodeIndex({ nodeIds }: Pick<OsmMap, "nodeIds">, id: number): number {
  let low = 0;
  let high = nodeIds.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (nodeIds[middle] < id) low = middle + 1;
    else high = middle;
  }
  return nodeIds[low] === id ? low : MISSING_NODE;
}

export function wayById({ ways }: Pick<OsmMap, "ways">, id: number): OsmWay | undefined {
  let low = 0;
  let high = ways.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ways[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return ways[low]?.id === id ? ways[low] : undefined;
}
