import { CLEARANCE_M } from "../../tiles/way.ts";
import { sum } from "../math/statistics.ts";
import type { Draft } from "../streets/draft.ts";
import { addEntries } from "../streets/squares/entries.ts";
import { fill } from "../streets/squares/fill.ts";
import { addLinks, addOutlines } from "../streets/squares/lines.ts";
import { apartM, awayM, between, type Spot } from "../streets/squares/plane.ts";
import { surroundingsOf } from "../streets/squares/surroundings.ts";
import { LOOSE, MAX_STOPS, Web } from "../streets/squares/web.ts";
import { joinEntrances } from "./entrances.ts";
import { findPlaces, type Place } from "./places.ts";
import { addShafts, middleOf } from "./shafts.ts";
import type { Interiors } from "./spaces.ts";
import { assignZones, type Passage } from "./zones.ts";

/** A walk that starts beside a wall can leave it this often. */
const WALL_STOP_SPACING_M = 20;
/** But the steps and curves of a wall need no more stops than this allows. */
const MIN_STOP_GAP_M = 5;
/** No point of a hall is further than this from a line. */
const REACH_M = 5;

/** Lays lines through rooms and corridors, and joins them to each other, to other floors and to the streets. */
export function addIndoors(draft: Draft, { floors, doors }: Interiors): void {
  if (floors.size === 0) return;
  const around = surroundingsOf(draft, [...draft.lines], doors);
  const places = [...floors].flatMap(([level, floor]) => findPlaces(draft, level, floor, around));
  addShafts(draft, places, around.lines);
  joinEntrances(draft, places, around);
  for (const passage of assignZones(draft, places)) layPassage(draft, passage);
  for (const place of places) {
    if (place.entries.length > 0) layPlace(draft, place);
    draft.count(place.entries.length > 0 ? "rooms and corridors" : "rooms without a door", place.spaces.length);
  }
}

function layPassage(draft: Draft, { place: { ground }, entries, way }: Passage): void {
  const web = Web.over(ground, entries);
  if (!web) return;
  addEntries(draft, web, entries, []);
  web.weave();
  addLinks(ground, [{ area: ground.areas[0], way }], entries, web.links);
}

function layPlace(draft: Draft, place: Place): void {
  const { ground, spaces, entries, lines } = place;
  const web = Web.over(ground, entries);
  if (!web) {
    addOutlines(ground, spaces);
    return;
  }
  addEntries(draft, web, entries, lines);
  followWalls(web, place);
  const middle = spaces[0].way.kind === "room" && middleOf(ground, spaces[0].area);
  if (middle) web.addStop(middle, LOOSE);
  web.weave();
  fill(ground, web, [], REACH_M);
  addLinks(ground, spaces, entries, web.links);
}

/**
 * Lays a line along every wall, at the same clearance on both its sides. Wherever a point is, the nearest line is
 * then on its own side of the wall, so snapping never goes through one.
 */
function followWalls(web: Web, { ground, entries }: Place): void {
  const doorSteps = entries.flatMap(({ stops }) => stops);
  const stretches = web.posts.flatMap((posts) => posts.slice(1).map((to, i) => [posts[i], to]));
  if (stretches.length > MAX_STOPS) return;
  const wallsM = sum(stretches.map(([from, to]) => apartM(from, to)));
  const spacingM = Math.max(WALL_STOP_SPACING_M, wallsM / MAX_STOPS);
  let lastStop: Spot | undefined;
  let lastEnd: Spot | undefined;
  for (const [from, to] of stretches) {
    const passed = doorSteps.filter((stop) => awayM(from, to, stop) < CLEARANCE_M / 2);
    const marks = [from, ...passed.sort((a, b) => apartM(from, a) - apartM(from, b)), to];
    const stops = [from, ...marks.slice(1).flatMap((mark, i) => spaced(marks[i], mark, spacingM))];
    for (let i = 1; i < stops.length; i++) {
      if (!ground.walls.isClear(stops[i - 1], stops[i]) || !ground.isFree(stops[i])) continue;
      // Each unbroken run needs a stop of its own, or nothing would lead to it.
      if (stops[i - 1] !== lastEnd || !lastStop) lastStop = stops[i - 1];
      web.addStop(lastStop, LOOSE);
      if (apartM(lastStop, stops[i]) >= MIN_STOP_GAP_M) lastStop = stops[i];
      web.addStop(lastStop, LOOSE);
      lastEnd = stops[i];
      web.lay([stops[i - 1], stops[i]], true);
    }
  }
}

/** Even steps from one spot, which is left out, to another. */
function spaced(from: Spot, to: Spot, spacingM: number): Spot[] {
  const count = Math.max(1, Math.ceil(apartM(from, to) / spacingM));
  return [...Array.from({ length: count - 1 }, (_, step) => between(from, to, (step + 1) / count)), to];
}
