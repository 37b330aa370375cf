import { type Draft, ESTATE } from "./draft.ts";
import { Groups, measureGroups } from "./groups.ts";
import type { Graph, Piece } from "./junctions.ts";
import { copyWay } from "./ways.ts";

/** More way than a campus or a gated estate has. A larger network behind a private road is a place of its own. */
const MAX_POCKET_M = 5000;

/**
 * Numbers the private estates. Mappers often tag only the gate or the drive, so whatever can be reached through
 * private ground alone belongs to its estate. Otherwise no walk could end there.
 */
export function numberEstates(draft: Draft, { pieces, vertexCount }: Graph): void {
  if (!pieces.some(({ way }) => way.zone === ESTATE)) return;
  const isOutside = findPublicGround(pieces, vertexCount);
  const offPublicGround = pieces.filter(({ from, to, way }) => way.zone > 0 && (isOutside[from] || isOutside[to]));
  const roomsOffPublicGround = new Set(offPublicGround.map(({ way }) => way.zone));
  const behind = pieces.filter(({ from, way: { zone } }) =>
    zone === 0 ? !isOutside[from] : !roomsOffPublicGround.has(zone),
  );

  // Two drives that only meet on the street are two estates.
  const estates = new Groups(vertexCount + behind.length);
  for (const [i, { from, to }] of behind.entries()) {
    if (!isOutside[from]) estates.join({ from, to: vertexCount + i });
    if (!isOutside[to]) estates.join({ from: to, to: vertexCount + i });
  }
  const zones = new Map<number, number>();
  for (const [i, { way }] of behind.entries()) {
    const root = estates.rootOf(vertexCount + i);
    if (way.zone === ESTATE && !zones.has(root)) zones.set(root, draft.newZone());
  }
  for (const [i, piece] of behind.entries()) {
    const zone = zones.get(estates.rootOf(vertexCount + i));
    if (zone) piece.way = copyWay(piece.way, { zone });
  }
  draft.count("private estates", zones.size);
}

/** By vertex: whether it is on a public network that is large, or the largest of those joined to it by any means. */
function findPublicGround(pieces: Piece[], vertexCount: number): Uint8Array {
  const groups = new Groups(vertexCount);
  const publicPieces = pieces.filter(({ way }) => way.zone === 0);
  const open = groups.joinAll(publicPieces).numbers();
  const joined = groups.joinAll(pieces.filter(({ way }) => way.zone !== 0)).numbers();
  const lengthsM = measureGroups(publicPieces, open);
  const longestM = new Float64Array(vertexCount);
  joined.forEach((group, vertex) => {
    longestM[group] = Math.max(longestM[group], lengthsM[open[vertex]]);
  });
  return new Uint8Array(vertexCount).map((_, vertex) => {
    const lengthM = lengthsM[open[vertex]];
    return Number(lengthM > 0 && lengthM >= Math.min(MAX_POCKET_M, longestM[joined[vertex]]));
  });
}
