import { HALF_TURN, turnBetween } from "../../tiles/axial.ts";
import { LINK_FLAG_BITS, type TileEdge } from "../../tiles/tile.ts";
import type { Spread } from "./options.ts";

// An end is 2 × edge at an edge's first junction, and one more at its last.

/** Segments that meet at less than 20° lie on one axial line. */
const COLLINEAR = (20 / 180) * HALF_TURN;
const NO_END = -1;

/** A venue's share of an edge: link weight times centimetres, so that cutting an edge changes no total. */
type Shares = Map<number, number>;

function endsByJunction(edges: TileEdge[]): number[][] {
  const ends: number[][] = [];
  edges.forEach(({ from, to }, edge) => {
    ends[from] = [...(ends[from] ?? []), 2 * edge];
    ends[to] = [...(ends[to] ?? []), 2 * edge + 1];
  });
  return ends;
}

/** Axial lines: for each end, the end that carries its line on through the junction. The straightest pair first. */
function joinAxialLines(edges: TileEdge[], endsAt: number[][]): Int32Array {
  const onward = new Int32Array(2 * edges.length).fill(NO_END);
  const leaving = (end: number): number => {
    const { startHeading, endHeading } = edges[end >> 1].axial;
    return end & 1 ? endHeading ^ HALF_TURN : startHeading;
  };
  for (const ends of endsAt) {
    const pairs = ends
      .flatMap((a, index) => ends.slice(index + 1).map((b) => [turnBetween(leaving(a) ^ HALF_TURN, leaving(b)), a, b]))
      .filter(([turn]) => turn <= COLLINEAR)
      .sort(([turn], [otherTurn]) => turn - otherTurn);
    for (const [, a, b] of pairs) {
      if (onward[a] !== NO_END || onward[b] !== NO_END) continue;
      onward[a] = b;
      onward[b] = a;
    }
  }
  return onward;
}

function add(total: Shares, shares: Shares, factor: number): void {
  for (const [venue, share] of shares) total.set(venue, (total.get(venue) ?? 0) + share * factor);
}

/** Steps (b) and (c) of the routing paper, applied to the links of step (a). */
export function spreadLinks(edges: TileEdge[], { sigmaM, lambda }: Spread): void {
  if (sigmaM === 0 && lambda === 0) return;
  const endsAt = endsByJunction(edges);
  const onward = joinAxialLines(edges, endsAt);
  const own = edges.map(
    ({ links, axial }): Shares =>
      new Map(links.venues.map((venue, link) => [venue, (links.values[link] >> LINK_FLAG_BITS) * axial.lengthCm])),
  );

  const alongLine = edges.map(({ axial }, edge): Shares => {
    const shares = new Map(own[edge]);
    for (const end of [2 * edge, 2 * edge + 1]) {
      let gapM = axial.lengthCm / 200;
      for (
        let next = onward[end];
        next !== NO_END && next >> 1 !== edge && gapM < 3 * sigmaM;
        next = onward[next ^ 1]
      ) {
        const { lengthCm, firstCm } = edges[next >> 1].axial;
        add(shares, own[next >> 1], Math.exp(-((gapM + lengthCm / 200) ** 2) / (2 * sigmaM ** 2)));
        if (firstCm !== lengthCm) break;
        gapM += lengthCm / 100;
      }
    }
    return shares;
  });

  edges.forEach((edge, index) => {
    const shares = new Map(alongLine[index]);
    for (const end of [...endsAt[edge.from], ...endsAt[edge.to]]) {
      const isRoundCorner = end >> 1 !== index && onward[end] >> 1 !== index;
      if (isRoundCorner) add(shares, alongLine[end >> 1], lambda);
    }
    const values = new Map(edge.links.venues.map((venue, link) => [venue, edge.links.values[link]]));
    for (const [venue, share] of shares) {
      const weight = Math.round(share / Math.max(100, edge.axial.lengthCm));
      const flags = (values.get(venue) ?? 0) & ((1 << LINK_FLAG_BITS) - 1);
      if (weight > 0) values.set(venue, (weight << LINK_FLAG_BITS) | flags);
    }
    const venues = [...values.keys()].sort((a, b) => a - b);
    edge.links = { venues, values: venues.map((venue) => Number(values.get(venue))) };
  });
}
