import { distanceM } from "../../tiles/geo.ts";
import { groupBy } from "../math/group-by.ts";
import { Nearby } from "../math/nearby.ts";
import { areaContains } from "../osm/areas.ts";
import type { OsmMap } from "../osm/map.ts";
import { type Kind, wordsOf } from "./kinds.ts";
import type { Place } from "./places.ts";
import { isOutdoors } from "./prominence.ts";
import { isShore } from "./tags.ts";

export interface Sought {
  lon: number;
  lat: number;
  kind: Kind;
  category: string;
  name?: string;
}

/** How far a check-in source's pin may lie from the map's: with only the kind to go by, and with the same name. */
const KIND_MATCH_M = 25;
const NAME_MATCH_M = 100;

/** A venue that may be a place. */
interface Pair {
  venue: number;
  place: Place;
  gapM: number;
  isNamesake: boolean;
}

/** One name holds the other's words. */
function areNamesakes(a: string, b: string): boolean {
  return ` ${a} `.includes(` ${b} `) || ` ${b} `.includes(` ${a} `);
}

function gapToM(map: OsmMap, { area, points }: Place, lon: number, lat: number): number {
  if (area && areaContains(map, area, lon, lat)) return 0;
  return points.reduce((least, point) => Math.min(least, distanceM(lon, lat, ...point)), Infinity);
}

/** Names that are both known must agree. Otherwise the kinds must. */
function findPairs(map: OsmMap, places: Place[], venues: Sought[]): Pair[] {
  const targets = places
    .filter(({ type }) => !isShore(type))
    .map((place) => ({ place, words: wordsOf(place.name ?? "") }));
  const nearby = new Nearby(targets, ({ place: { area, points } }) => area?.bounds ?? [...points[0], ...points[0]]);
  const pairs: Pair[] = [];
  for (const [venue, { lon, lat, kind, category, name }] of venues.entries()) {
    const ownWords = wordsOf(name ?? "");
    for (const { place, words } of nearby.around([lon, lat, lon, lat], ownWords ? NAME_MATCH_M : KIND_MATCH_M)) {
      const isNamesake = ownWords !== "" && words !== "";
      const isAlike = category === "" ? !isOutdoors(place.type.kind) : place.type.kind === kind;
      if (isNamesake ? !areNamesakes(ownWords, words) : !isAlike) continue;
      const gapM = gapToM(map, place, lon, lat);
      if (gapM <= (isNamesake ? NAME_MATCH_M : KIND_MATCH_M)) pairs.push({ venue, place, gapM, isNamesake });
    }
  }
  return pairs;
}

/**
 * For each check-in venue, the map place that it is. Namesakes go first, the nearest ones before the others. A wrong
 * match would show a neighbour's name and hours, so of the rest a venue and a place match only if neither has a rival.
 */
export function matchPlaces(map: OsmMap, places: Place[], venues: Sought[]): (Place | undefined)[] {
  const matches: (Place | undefined)[] = venues.map(() => undefined);
  const taken = new Set<Place>();
  const isOpen = ({ venue, place }: Pair): boolean => !matches[venue] && !taken.has(place);
  const pairs = findPairs(map, places, venues);
  for (const pair of pairs.filter(({ isNamesake }) => isNamesake).sort((a, b) => a.gapM - b.gapM)) {
    if (!isOpen(pair)) continue;
    matches[pair.venue] = pair.place;
    taken.add(pair.place);
  }

  const byKind = pairs.filter(isOpen);
  const byPlace = groupBy(byKind, ({ place }) => place);
  for (const [venue, [{ place }, rival]] of groupBy(byKind, ({ venue }) => venue)) {
    if (!rival && byPlace.get(place)?.length === 1) matches[venue] = place;
  }
  return matches;
}
