import { BRIDGE, STEPPED, TUNNEL, type Way } from "../../../tiles/way.ts";
import { Nearby } from "../../math/nearby.ts";
import { sum } from "../../math/statistics.ts";
import { type Area, ringsOf } from "../../osm/areas.ts";
import type { Draft } from "../draft.ts";
import { Groups } from "../groups.ts";
import { areJoined, outlineOf } from "./ground.ts";

/** An area that can be walked on. */
export interface Surface {
  area: Area;
  way: Way;
}

/** Pavements mapped as areas can join up across a whole city. Past this size they meet at their shared nodes instead. */
const MAX_CLUSTER_NODES = 1500;
/** A curved border has a node every metre, and a walk needs few of them. */
const BORDER_SPACING_M = 10;

/** A shortest line across both must be legal whenever either is. */
function haveSameRules({ way: a, area: first }: Surface, { way: b, area: second }: Surface): boolean {
  return (
    a.zone === b.zone &&
    a.startLevel === b.startLevel &&
    ((a.flags ^ b.flags) & (STEPPED | TUNNEL | BRIDGE)) === 0 &&
    a.schedule?.join() === b.schedule?.join() &&
    (first.tags.layer ?? "0") === (second.tags.layer ?? "0")
  );
}

/** Groups the surfaces that open into each other, so that a walk crosses them in one straight line. */
export function findClusters<T extends Surface>(draft: Draft, surfaces: T[], mayJoin?: (a: T, b: T) => boolean): T[][] {
  const nearby = new Nearby([...surfaces.keys()], (index) => surfaces[index].area.bounds);
  const groups = new Groups(surfaces.length);
  const sizes = surfaces.map(({ area }) => sum(ringsOf(area).map((ring) => ring.length)));
  for (const [from, surface] of surfaces.entries()) {
    for (const to of nearby.around(surface.area.bounds)) {
      const [a, b] = [groups.rootOf(from), groups.rootOf(to)];
      const other = surfaces[to];
      if (to <= from || a === b || sizes[a] + sizes[b] > MAX_CLUSTER_NODES || !haveSameRules(surface, other)) continue;
      if (mayJoin?.(surface, other) === false || !areJoined(draft, surface.area, other.area)) continue;
      groups.join({ from, to });
      sizes[groups.rootOf(from)] = sizes[a] + sizes[b];
    }
  }
  const clusters: T[][] = surfaces.map(() => []);
  for (const [index, surface] of surfaces.entries()) clusters[groups.rootOf(index)].push(surface);
  return clusters.filter((cluster) => cluster.length > 0);
}

export function nodesOf(surfaces: Surface[]): Set<number> {
  return outlineOf(surfaces.map(({ area }) => area));
}

/** By cluster, the shared nodes at which a walk passes into another. */
export function findBorders<T extends Surface>(
  draft: Draft,
  clusters: T[][],
  mayPass?: (a: T[], b: T[]) => boolean,
): Map<T[], number[]> {
  const clustersAt = new Map<number, T[][]>();
  const borders = new Map(clusters.map((cluster): [T[], number[]] => [cluster, []]));
  for (const cluster of clusters) {
    const shared = new Map<T[], number[]>();
    for (const node of nodesOf(cluster)) {
      const others = clustersAt.get(node) ?? [];
      for (const other of others) {
        const kept = shared.get(other) ?? [];
        if (kept.every((known) => draft.lengthM([known, node]) > BORDER_SPACING_M)) shared.set(other, [...kept, node]);
      }
      clustersAt.set(node, [...others, cluster]);
    }
    for (const [other, nodes] of shared) {
      if (mayPass?.(cluster, other) !== false) for (const side of [cluster, other]) borders.get(side)?.push(...nodes);
    }
  }
  return borders;
}
