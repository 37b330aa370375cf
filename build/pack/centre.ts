import type { LonLat } from "../../tiles/geo.ts";
import type { TileEdge } from "../../tiles/tile.ts";
import { INDOOR, TUNNEL } from "../../tiles/way.ts";

/** Edges with neighbouring ids are near each other, so a run of this many is a few blocks. */
const RUN_EDGES = 200;
/** Keeps an edge without venues in the count, so that a bare street map has a centre where it is dense. */
const BARE_WEIGHT = 0.01;

function largestIsland(edges: TileEdge[]): number {
  const sizes = new Map<number, number>();
  for (const { way } of edges) sizes.set(way.island, (sizes.get(way.island) ?? 0) + 1);
  return [...sizes].reduce((most, entry) => (entry[1] > most[1] ? entry : most))[0];
}

/** A public junction of the largest island, where venues are thickest or, without any, where edges are shortest. */
export function centreOf(edges: TileEdge[]): LonLat {
  const largest = largestIsland(edges);
  const open = edges.filter(
    ({ way }) => way.island === largest && way.zone === 0 && !(way.flags & (INDOOR | TUNNEL)) && !way.schedule,
  );
  const pool = open.length > 0 ? open : edges.filter(({ way }) => way.island === largest);

  const weightOf = ({ links, axial }: TileEdge): number =>
    links.venues.length + BARE_WEIGHT / (1 + axial.lengthCm / 5000);
  let weight = 0;
  let best = { weight, middle: 0 };
  pool.forEach((edge, index) => {
    weight += weightOf(edge) - (index < RUN_EDGES ? 0 : weightOf(pool[index - RUN_EDGES]));
    if (weight > best.weight) best = { weight, middle: index - (Math.min(index, RUN_EDGES) >> 1) };
  });
  const { shape } = pool[best.middle];
  return [shape[0], shape[1]];
}
