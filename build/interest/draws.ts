import type { LonLat } from "../../tiles/geo.ts";
import { MONTHS } from "../../tiles/interest.ts";
import type { Venue } from "../../tiles/venue.ts";
import { median, sum } from "../math/statistics.ts";
import type { OsmMap } from "../osm/map.ts";
import { compileHours } from "../streets/hours.ts";
import { byKind } from "./categories.ts";
import type { Checkins } from "./inputs/checkins.ts";
import { labelOf } from "./kinds.ts";
import type { Learned, LearnedVenue } from "./learn.ts";
import { matchPlaces } from "./merge.ts";
import type { Place } from "./places.ts";
import type { Profile } from "./profile.ts";
import shipped from "./profiles.json" with { type: "json" };
import { RESTAURANT_VISITS } from "./prominence.ts";
import { labelOfType, type PlaceType } from "./tags.ts";
import type { CategoryWeights } from "./weights.ts";

/** What draws people: a venue before it is quantised. Visits an hour are `visits` × its profile × `ownPeriods`. */
export interface Draw extends Omit<Venue, "traits"> {
  visits: number;
  profile: Profile;
  ownPeriods?: number[];
  /** Its index in the check-ins' list of venues, if it came from there. */
  source?: number;
}

const SHIPPED_PROFILES = byKind((kind) => ({ ...shipped.kinds[kind], months: new Array<number>(MONTHS).fill(1) }));

/**
 * The places that check-ins miss get this share of the published venues' visits, and far more while the check-ins
 * are few: as much again at UNSEEN_CHECKINS.
 */
const UNSEEN_SHARE = 0.25;
const UNSEEN_CHECKINS = 50;
/** Where the map has few places to share that, an ordinary restaurant still gets at most this of the median venue. */
const UNSEEN_RESTAURANT = 0.1;

/** Crossing a place beats skirting it: its heart draws as much as the rest, up to this many points. */
const HEART_POINTS = 20;

/** The names by which a weight can address a map place, most specific first. */
export function namesOfType(type: PlaceType): string[] {
  return [`${type.key}=${type.value}`, type.value, labelOfType(type)];
}

function scheduleOf(place: Place | undefined): Draw["schedule"] {
  const schedule = place?.hours === undefined ? undefined : compileHours(place.hours);
  return schedule?.length ? schedule : undefined;
}

export function placeDraws(places: Place[], weights: CategoryWeights): Draw[] {
  return places.flatMap((place) => {
    const { type, name, level, points, heart } = place;
    const heartPoints = heart ? Math.min(HEART_POINTS, points.length) : 0;
    const visits = (place.visits * weights.of(...namesOfType(type), type.kind)) / (points.length + heartPoints);
    const [category, schedule, profile] = [labelOfType(type), scheduleOf(place), SHIPPED_PROFILES[type.kind]];
    const drawAt = ([lon, lat]: LonLat, count: number): Draw => ({
      lon,
      lat,
      level,
      name,
      category,
      schedule,
      visits: count * visits,
      profile,
    });
    return points.map((point) => drawAt(point, 1)).concat(heart ? [drawAt(heart, heartPoints)] : []);
  });
}

/** Brings the map's places to the unit of the check-ins, and takes out of them what the check-ins already count. */
function unseenPlaces(places: Place[], venues: LearnedVenue[], matches: (Place | undefined)[]): Place[] {
  if (venues.length === 0) return places;
  const counted = new Map(matches.map((place, index) => [place, venues[index].visits]));
  const checkinCount = sum(venues.map(({ venue }) => venue.end - venue.first));
  const unseenVisits = sum(venues.map(({ visits }) => visits)) * (UNSEEN_SHARE + UNSEEN_CHECKINS / checkinCount);
  const medianVisits = median(venues.map(({ visits }) => visits));
  const scale = Math.min(
    unseenVisits / sum(places.map(({ visits }) => visits)),
    (UNSEEN_RESTAURANT * medianVisits) / RESTAURANT_VISITS,
  );
  return places.flatMap((place) => {
    // A large place keeps its rim and paths, for whatever the one pin of its check-ins leaves over.
    if (counted.has(place) && place.points.length === 1) return [];
    const visits = scale * place.visits - (counted.get(place) ?? 0);
    return visits > 0 ? [{ ...place, visits }] : [];
  });
}

/** The venues learned from check-ins, with the map's places filling in for what they miss. */
export function mergedDraws(
  map: OsmMap,
  places: Place[],
  checkins: Checkins,
  { profiles, venues }: Learned,
  weights: CategoryWeights,
): Draw[] {
  const sought = venues.map(({ venue }) => ({ ...checkins.venues[venue.source], kind: venue.kind }));
  const matches = matchPlaces(map, places, sought);
  const draws = venues.map(({ venue, visits, ownPeriods }, index): Draw => {
    const { lon, lat, name, category, kind } = sought[index];
    const place = matches[index];
    // A borrowed name comes with its category, so that the two agree.
    const label =
      place && (category === "" || (name === undefined && place.name !== undefined))
        ? labelOfType(place.type)
        : labelOf(category, kind);
    return {
      lon,
      lat,
      level: place?.level ?? 0,
      name: name ?? place?.name,
      category: label,
      schedule: scheduleOf(place),
      visits: visits * weights.of(category, ...(place ? namesOfType(place.type) : []), kind),
      profile: profiles.get(kind) ?? SHIPPED_PROFILES[kind],
      ownPeriods,
      source: venue.source,
    };
  });
  return draws.concat(placeDraws(unseenPlaces(places, venues, matches), weights));
}
