import { STEPPED, type WayKind } from "../../tiles/way.ts";
import { Nearby } from "../math/nearby.ts";
import { type Area, areaCentre } from "../osm/areas.ts";
import type { Draft, Line } from "../streets/draft.ts";
import { climbS } from "../streets/effort.ts";
import type { Ground } from "../streets/squares/ground.ts";
import { between, type Spot } from "../streets/squares/plane.ts";
import { findPosts } from "../streets/squares/posts.ts";
import type { Place } from "./places.ts";
import type { Space } from "./spaces.ts";

interface Landing {
  place: Place;
  space: Space;
}

/** The centre of an area, or failing that any spot in it where a walker can stand. */
export function middleOf(ground: Ground, area: Area): Spot | undefined {
  const centre = ground.plane.project(...areaCentre(ground.plane.draft.map, area));
  if (ground.isRoomy(centre) && ground.plane.contains(area, centre)) return centre;
  return findPosts(ground)
    .flat()
    .find((post) => ground.plane.contains(area, post));
}

/** Joins the floors that stair and lift polygons span, be they one polygon or one on each floor. Places come lowest first. */
export function addShafts(draft: Draft, places: Place[], lines: Nearby<Line>): void {
  const landings = places.flatMap((place) =>
    place.entries.length > 0 ? place.spaces.filter(({ climb }) => climb).map((space) => ({ place, space })) : [],
  );
  const nearby = new Nearby(landings, ({ space }) => space.area.bounds);
  const taken = new Set<Landing>();
  for (const lowest of landings) {
    const middle = taken.has(lowest) ? undefined : middleOf(lowest.place.ground, lowest.space.area);
    if (!middle) continue;
    const point = lowest.place.ground.plane.addPoint(middle);
    const shaft = [lowest];
    for (const landing of nearby.around(lowest.space.area.bounds)) {
      if (!taken.has(landing) && isNextUp(shaft[shaft.length - 1], landing, point)) shaft.push(landing);
    }
    for (const landing of shaft) taken.add(landing);
    if (shaft.length > 1) addFlights(draft, shaft, point, lines.around(lowest.space.area.bounds));
  }
}

function isNextUp(below: Landing, { place, space }: Landing, point: number): boolean {
  const rise = place.level - below.place.level;
  if (rise <= 0 || space.climb !== below.space.climb || (rise > 1 && space.area !== below.space.area)) return false;
  const spot = place.ground.plane.spotOf(point);
  return place.ground.plane.contains(space.area, spot) && place.ground.isFree(spot);
}

function addFlights(draft: Draft, shaft: Landing[], point: number, lines: Line[]): void {
  const kind = shaft[0].space.climb as WayKind;
  for (const { place } of shaft)
    place.entries.push({ point, stops: [place.ground.plane.spotOf(point)], hasStubs: false });
  for (const [i, low] of shaft.entries()) {
    // A lift gets one ride for each pair of floors, so that the wait is counted once.
    for (const high of shaft.slice(i + 1, kind === "lift" ? undefined : i + 2)) {
      if (isMapped(low, high, lines)) continue;
      const { way } = low.space;
      const endLevel = high.place.level;
      const flags = way.flags | (kind === "lift" ? 0 : STEPPED);
      const extraS = climbS(kind, endLevel - way.startLevel);
      draft.lines.push({ points: [point, point], way: { ...way, kind, flags, endLevel, extraS } });
    }
  }
}

/** Whether the map draws the flight itself, or has a node for the lift. Those know better where the walk goes. */
function isMapped(low: Landing, high: Landing, lines: Line[]): boolean {
  const { plane } = low.place.ground;
  if (low.space.climb === "lift") {
    return low.place.entries.some(
      ({ point }) =>
        plane.draft.map.nodeTags.get(point)?.highway === "elevator" &&
        high.place.entries.some((entry) => entry.point === point),
    );
  }
  return lines.some(({ points, way: { startLevel, endLevel } }) => {
    const climbsHere =
      Math.max(startLevel, endLevel) > low.place.level && Math.min(startLevel, endLevel) < high.place.level;
    const start = between(plane.spotOf(points[0]), plane.spotOf(points[1]), 0.5);
    return startLevel !== endLevel && climbsHere && plane.contains(low.space.area, start);
  });
}
