import { ALONG_WALL, BRIDGE, CLEARANCE_M, INDOOR, TUNNEL, type Way } from "../../../tiles/way.ts";
import { ringsOf } from "../../osm/areas.ts";
import type { Surface } from "./clusters.ts";
import type { Entry } from "./entries.ts";
import type { Ground } from "./ground.ts";
import { apartM, between, cutsOf, headingOf, type Spot, shareCrossing } from "./plane.ts";
import { Walls } from "./walls.ts";
import type { Link } from "./web.ts";

/** Someone who starts on a longer line than this should not have to walk to its end to turn off it. */
const LONG_LINK_M = 40;
/** Lines that cross at under 30° lead the same way. */
const MIN_CROSSING_SINE = 0.5;
/** Each junction costs two more edges, so only the longest lines get one. */
const MAX_LONG_LINKS = 40;

/** Makes a junction, for each long line, of the crossing that is nearest to its middle. */
function findCrossroads(links: Link[]): Map<Link, Spot[]> {
  const lengthOf = ({ from, to }: Link): number => apartM(from, to);
  const long = links
    .filter((link) => lengthOf(link) > LONG_LINK_M)
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .slice(0, MAX_LONG_LINKS);
  const headings = long.map(({ from, to }) => headingOf(from, to));
  const crossroads = new Map<Link, Spot[]>();
  for (const [i, link] of long.entries()) {
    if (crossroads.has(link)) continue;
    let partner: Link | undefined;
    let best = 0.25;
    for (const [j, other] of long.entries()) {
      if (Math.abs(headings[i].x * headings[j].y - headings[i].y * headings[j].x) < MIN_CROSSING_SINE) continue;
      const share = shareCrossing(link.from, link.to, other.from, other.to);
      if (share === undefined || Math.abs(share - 0.5) >= Math.abs(best - 0.5)) continue;
      partner = other;
      best = share;
    }
    if (!partner) continue;
    const spot = between(link.from, link.to, best);
    for (const crossing of [link, partner]) crossroads.set(crossing, [...(crossroads.get(crossing) ?? []), spot]);
  }
  return crossroads;
}

/** Adds a ground's links and the stubs of its entries to the draft. */
export function addLinks(ground: Ground, surfaces: Surface[], entries: Entry[], links: Link[]): void {
  const { plane } = ground;
  const points = new Map<Spot, number>();
  for (const { point, stops, hasStubs } of entries) if (!hasStubs) points.set(stops[0], point);
  const [{ way: usual, area: first }] = surfaces;
  const height = `${usual.startLevel} ${first.tags.layer ?? 0} ${usual.flags & (BRIDGE | TUNNEL | INDOOR)}`;
  const pointOf = (spot: Spot): number => points.get(spot) ?? plane.sharedPoint(spot, height);
  const isUniform = surfaces.every(
    ({ way }) => way.name === usual.name && way.kind === usual.kind && way.flags === usual.flags,
  );
  const wayAt = (spot: Spot): Way =>
    isUniform ? usual : (surfaces.find(({ area }) => plane.contains(area, spot))?.way ?? usual);

  for (const { point, stops, hasStubs } of entries) {
    if (hasStubs)
      for (const stop of stops) plane.draft.lines.push({ points: [point, pointOf(stop)], way: wayAt(stop) });
  }
  const seams = new Walls(isUniform ? [] : ground.seams);
  const crossroads = findCrossroads(links);
  for (const link of links) {
    // Where a link passes from one area into the next, it may change its name.
    const borders = cutsOf(link.from, link.to, seams.crossings(link.from, link.to), CLEARANCE_M);
    const cuts = [...(crossroads.get(link) ?? []), ...borders];
    const spots = [link.from, ...cuts.sort((a, b) => apartM(link.from, a) - apartM(link.from, b)), link.to];
    for (let i = 1; i < spots.length; i++) {
      const way = wayAt(between(spots[i - 1], spots[i], 0.5));
      plane.draft.lines.push({
        points: [pointOf(spots[i - 1]), pointOf(spots[i])],
        way: link.isAlongWall ? { ...way, flags: way.flags | ALONG_WALL } : way,
      });
    }
  }
}

/** For a ground too detailed to cross: it is walked round. */
export function addOutlines({ plane: { draft } }: Ground, surfaces: Surface[]): void {
  for (const { area, way } of surfaces) for (const points of ringsOf(area)) draft.lines.push({ points, way });
  draft.count("areas too detailed to cross");
}
