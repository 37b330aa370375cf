import { MISSING_NODE, type OsmMap, type OsmWay } from "./map.ts";

/** Finds the index of a node by its id, or MISSING_NODE. The ids must ascend. */
export function indexNodes(ids: Float64Array): (id: number) => number {
  // As many buckets as ids, of equal width, leave only a few ids to search.
  const lowest = ids[0];
  const bucketsPerId = ids.length / (ids[ids.length - 1] - lowest + 1);
  const bucketOf = (id: number): number => Math.floor((id - lowest) * bucketsPerId);
  const starts = new Int32Array(ids.length + 2).fill(ids.length);
  for (let node = 0, bucket = 0; node < ids.length; node++) {
    while (bucket <= bucketOf(ids[node])) starts[bucket++] = node;
  }
  return (id) => {
    const bucket = bucketOf(id);
    if (!(bucket >= 0 && bucket <= ids.length)) return MISSING_NODE;
    let low = starts[bucket];
    let high = starts[bucket + 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (ids[middle] === id) return middle;
      if (ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    return MISSING_NODE;
  };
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
