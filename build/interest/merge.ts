import Flatbush from "flatbush";
import { distanceM, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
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

/**
 * Pairs check-in venues with the map places that they are, best matches first and each at most once. A wrong match
 * would show a wrong name, so names that are both known must agree.
 */
export function matchPlaces(map: OsmMap, places: Place[], venues: Sought[]): (Place | undefined)[] {
  const matches: (Place | undefined)[] = venues.map(() => undefined);
  const targets = places.filter(({ type }) => !isShore(type));
  if (targets.length === 0) return matches;
  const index = new Flatbush(targets.length);
  for (const { area, points } of targets) {
    const [west, south, east, north] = area?.bounds ?? [...points[0], ...points[0]];
    index.add(west, south, east, north);
  }
  index.finish();
  const names = targets.map(({ name }) => wordsOf(name ?? ""));

  const pairs: { venue: number; target: number; costM: number }[] = [];
  for (const [venue, { lon, lat, kind, category, name }] of venues.entries()) {
    const words = wordsOf(name ?? "");
    const reachM = words ? NAME_MATCH_M : KIND_MATCH_M;
    const [reachLon, reachLat] = [reachM / metresPerDegreeLon(lat), reachM / METRES_PER_DEGREE];
    for (const target of index.search(lon - reachLon, lat - reachLat, lon + reachLon, lat + reachLat)) {
      const { type, area, points } = targets[target];
      const bothNamed = words !== "" && names[target] !== "";
      const isNamesake =
        bothNamed && (` ${words} `.includes(` ${names[target]} `) || ` ${names[target]} `.includes(` ${words} `));
      const isAlike = category === "" ? !isOutdoors(type.kind) : type.kind === kind;
      if (bothNamed ? !isNamesake : !isAlike) continue;
      const gapM =
        area && areaContains(map, area, lon, lat)
          ? 0
          : points.reduce((least, point) => Math.min(least, distanceM(lon, lat, ...point)), Infinity);
      const costM = gapM - (isNamesake ? NAME_MATCH_M : 0);
      if (gapM <= (isNamesake ? NAME_MATCH_M : KIND_MATCH_M)) pairs.push({ venue, target, costM });
    }
  }

  const taken = new Set<number>();
  for (const { venue, target } of pairs.sort((a, b) => a.costM - b.costM || a.venue - b.venue || a.target - b.target)) {
    if (matches[venue] || taken.has(target)) continue;
    matches[venue] = targets[target];
    taken.add(target);
  }
  return matches;
}
