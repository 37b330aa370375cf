import { SCRAP, type Way } from "../../tiles/way.ts";
import { Groups } from "./groups.ts";
import type { Edge } from "./network.ts";
import { shapeLengthM } from "./shapes.ts";
import { copyWay } from "./ways.ts";

/** A scrap has less way than this, and less than this share of the map's largest network. */
const MAX_SCRAP_M = 3000;
const MAX_SCRAP_SHARE = 0.2;

/** Gives each edge its island, component and scrap flag, and lets edges that are alike share one record. */
export function markIslands(edges: Edge[], junctionCount: number): Record<string, number> {
  const groups = new Groups(junctionCount);
  for (const edge of edges) if (edge.way.kind !== "ferry") groups.join(edge);
  const islands = numberGroups(groups, junctionCount);
  for (const edge of edges) if (edge.way.kind === "ferry") groups.join(edge);
  const components = numberGroups(groups, junctionCount);

  const lengthsM = new Float64Array(junctionCount);
  for (const { from, shape, way } of edges) if (way.kind !== "ferry") lengthsM[components[from]] += shapeLengthM(shape);
  const scrapM = Math.min(MAX_SCRAP_M, MAX_SCRAP_SHARE * lengthsM.reduce((a, b) => Math.max(a, b), 0));

  const records = new WayRecords();
  for (const edge of edges) {
    const component = components[edge.from];
    edge.way = records.share(edge.way, islands[edge.from], component, lengthsM[component] < scrapM ? SCRAP : 0);
  }
  return {
    "kilometres of way": Math.round(lengthsM.reduce((a, b) => a + b, 0) / 1000),
    "unconnected scraps": lengthsM.filter((lengthM) => lengthM > 0 && lengthM < scrapM).length,
  };
}

/** By junction, the number of its group. */
function numberGroups(groups: Groups, junctionCount: number): Int32Array {
  const numbers = new Int32Array(junctionCount);
  let count = 0;
  for (let junction = 0; junction < junctionCount; junction++) {
    // A root is the lowest junction of its group, so it is numbered first.
    const root = groups.rootOf(junction);
    numbers[junction] = root === junction ? count++ : numbers[root];
  }
  return numbers;
}

class WayRecords {
  private readonly byName = new Map<string | undefined, Map<string, Way>>();
  private lastGiven: Way | undefined;
  private lastShared: Way | undefined;

  share(way: Way, island: number, component: number, scrapFlag: number): Way {
    // The edges of one mapped way follow each other, and most need no look-up.
    if (way === this.lastGiven && this.lastShared?.island === island) return this.lastShared;
    const { kind, name, names, startLevel, endLevel, extraS, schedule, zone } = way;
    const flags = way.flags | scrapFlag;
    const key = `${kind} ${flags} ${startLevel} ${endLevel} ${extraS} ${zone} ${island} ${schedule} ${names && JSON.stringify(names)}`;
    const records = this.byName.get(name) ?? new Map<string, Way>();
    const shared = records.get(key) ?? copyWay(way, { flags, island, component });
    this.byName.set(name, records.set(key, shared));
    this.lastGiven = way;
    this.lastShared = shared;
    return shared;
  }
}
