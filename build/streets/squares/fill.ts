import { CLEARANCE_M } from "../../../tiles/way.ts";
import type { Line } from "../draft.ts";
import { type Ground, segmentsOf, TOUCH_M } from "./ground.ts";
import { apartM, awayM, between, type Spot } from "./plane.ts";
import { type Segment, Walls } from "./walls.ts";
import { LOOSE, type Web } from "./web.ts";

const MAX_FILLERS = 40;
const MAX_GRID_SIDE = 20;

/**
 * Lines between entries can leave much of a ground bare, and a point there would snap far away. This adds stops, the
 * remotest first, until no spot is further than `reachM` from one of the web's lines or of the mapped ones.
 */
export function fill(ground: Ground, web: Web, lines: Line[], reachM: number): void {
  const laid = new Walls([
    ...web.links.map(({ from, to }): Segment => [from, to]),
    ...segmentsOf(
      ground.plane,
      lines.map(({ points }) => points),
    ),
  ]);
  const isBare = (spot: Spot): boolean =>
    !laid.reaches(spot, reachM) && web.stops.every((stop) => apartM(stop, spot) > reachM);
  const inner = gridOver(ground, reachM).filter((spot) => isBare(spot) && ground.isRoomy(spot));
  // The grid can miss a narrow arm altogether.
  const corners = ground.rim.map(([corner]) => corner).filter(isBare);
  const outer = corners.flatMap((corner) => ground.walls.besides(corner, TOUCH_M, CLEARANCE_M) ?? []);

  const gapOf = (spot: Spot): number =>
    web.stops.reduce((least, stop) => Math.min(least, apartM(stop, spot)), Infinity);
  let bare = [...inner, ...outer.filter((spot) => ground.isFree(spot))].map((spot) => ({ spot, gapM: gapOf(spot) }));
  for (let fillers = 0; fillers < MAX_FILLERS && bare.length > 0; fillers++) {
    const remotest = bare.reduce((best, next) => (next.gapM > best.gapM ? next : best)).spot;
    const linkCount = web.links.length;
    web.addStop(remotest, LOOSE);
    web.weave();
    const fresh = web.links.slice(linkCount);
    for (const rest of bare) {
      rest.gapM = fresh.reduce((least, { from, to }) => Math.min(least, awayM(from, to, rest.spot)), rest.gapM);
      rest.gapM = Math.min(rest.gapM, apartM(remotest, rest.spot));
    }
    bare = bare.filter(({ gapM }) => gapM > reachM);
  }
}

function gridOver({ corners: [low, high] }: Ground, spacingM: number): Spot[] {
  const columns = Math.min(Math.ceil((high.x - low.x) / spacingM), MAX_GRID_SIDE);
  const rows = Math.min(Math.ceil((high.y - low.y) / spacingM), MAX_GRID_SIDE);
  const spots: Spot[] = [];
  for (let column = 0.5; column < columns; column++) {
    for (let row = 0.5; row < rows; row++) {
      spots.push({ x: between(low, high, column / columns).x, y: between(low, high, row / rows).y });
    }
  }
  return spots;
}
