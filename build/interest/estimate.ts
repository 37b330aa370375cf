import type { Clock } from "../../tiles/clock.ts";
import type { Context } from "../../tiles/context.ts";
import type { Bounds } from "../../tiles/geo.ts";
import { type InterestModel, periodOf } from "../../tiles/interest.ts";
import type { Venue } from "../../tiles/venue.ts";
import { boundsOfPoints, contains, padded } from "../math/bounds.ts";
import type { OsmMap } from "../osm/map.ts";
import { type Draw, mergedDraws, namesOfType, placeDraws } from "./draws.ts";
import { measurePace, weatherSharesOf } from "./exposure.ts";
import { trainFactorization } from "./factorization.ts";
import { type Checkins, readCheckins } from "./inputs/checkins.ts";
import { readVenueScores, type ScoredVenue } from "./inputs/scores.ts";
import { readWeather, UNKNOWN_WEATHER, type WeatherHistory, weatherAt } from "./inputs/weather.ts";
import { readCategoryWeights } from "./inputs/weights.ts";
import { learnVenues } from "./learn.ts";
import { findPlaces, type Place } from "./places.ts";
import { profileIn } from "./profile.ts";
import shipped from "./profiles.json" with { type: "json" };
import { quantise } from "./quantise.ts";
import { scoredTraits } from "./rules.ts";
import { type Tally, tallyCheckins } from "./tally.ts";
import { CategoryWeights } from "./weights.ts";

/** Paths of the input files, and for each how its columns are named. */
export interface InterestOptions {
  checkins?: string;
  columns?: string;
  weather?: string;
  weatherColumns?: string;
  /** Venues with the user's own scores. */
  venues?: string;
  venueColumns?: string;
  /** Factors on categories. */
  weights?: string;
}

export interface Interest {
  model: InterestModel;
  /** In order of position. */
  venues: Venue[];
  counts: Record<string, number>;
}

/** The quantised model beside what it was made from. */
export interface Estimate extends Interest {
  /** For each venue, its index in the check-ins' list of venues, or -1 for a place from the map. */
  sourceVenue: number[];
  /** Expected visits an hour before quantising, by index in `venues`. */
  exactVisits(context: Context): (venue: number) => number;
}

export interface TrainingOptions {
  /** Contexts to treat as never observed. */
  heldOut?: (context: Context) => boolean;
  weights?: CategoryWeights;
}

/** Check-ins this near the map are of the same town, and teach its rhythm. Further ones are left out. */
const SAME_TOWN_M = 30_000;
/** No walk passes a venue further off the map than this. */
const IN_REACH_M = 200;

function boundsOf(map: OsmMap): Bounds {
  return boundsOfPoints(map, map.lon.keys());
}

function within(bounds: Bounds, marginM: number): (at: { lon: number; lat: number }) => boolean {
  const wider = padded(bounds, marginM);
  return ({ lon, lat }): boolean => contains(wider, lon, lat);
}

function byPosition(a: Omit<Venue, "traits">, b: Omit<Venue, "traits">): number {
  return a.lat - b.lat || a.lon - b.lon || a.level - b.level;
}

function placesOf(map: OsmMap, weights: CategoryWeights): Place[] {
  return findPlaces(map, (type) => weights.admits(...namesOfType(type)));
}

function climateOf(history: WeatherHistory | undefined): number[] {
  const shares = weatherSharesOf(history);
  return shares[UNKNOWN_WEATHER] === 1 ? shipped.weatherShares : shares;
}

function toEstimate(all: Draw[], weatherShares: number[]): Estimate {
  const draws = all.filter(({ visits }) => visits > 0).sort((a, b) => byPosition(a, b) || a.visits - b.visits);
  const { model, traits } = quantise(draws, weatherShares);
  const fromCheckins = draws.filter(({ source }) => source !== undefined).length;
  return {
    model,
    venues: draws.map(({ lon, lat, level, name, category, schedule }, index) => {
      return { lon, lat, level, name, category, schedule, traits: traits[index] };
    }),
    counts: { "venues from check-ins": fromCheckins, "venues from the map": draws.length - fromCheckins },
    sourceVenue: draws.map(({ source }) => source ?? -1),
    exactVisits: (context) => (venue) => {
      const { visits, profile, ownPeriods } = draws[venue];
      return visits * profileIn(profile, weatherShares, context) * (ownPeriods?.[periodOf(context)] ?? 1);
    },
  };
}

/** The check-ins that the model learns from: those at attractions in and around the map. */
export function tallyAround(
  map: OsmMap,
  clock: Clock,
  checkins: Checkins,
  history: WeatherHistory | undefined,
  { heldOut, weights }: TrainingOptions = {},
): Tally {
  const admits = (category: string): boolean => weights?.admits(category) ?? false;
  return tallyCheckins(checkins, history, clock, { includes: within(boundsOf(map), SAME_TOWN_M), admits, heldOut });
}

function estimateFromMap(map: OsmMap, history?: WeatherHistory, weights = new CategoryWeights()): Estimate {
  return toEstimate(placeDraws(placesOf(map, weights), weights), climateOf(history));
}

export function estimateFromCheckins(
  map: OsmMap,
  clock: Clock,
  checkins: Checkins,
  history: WeatherHistory | undefined,
  options: TrainingOptions = {},
): Estimate {
  const { heldOut, weights = new CategoryWeights() } = options;
  const tally = tallyAround(map, clock, checkins, history, options);
  if (!tally.venues.some(({ isPublic }) => isPublic)) return estimateFromMap(map, history, weights);
  const pace = measurePace(tally, history, clock, heldOut);
  const { profiles, venues } = learnVenues(tally, pace, trainFactorization(tally));
  const isInReach = within(boundsOf(map), IN_REACH_M);
  const learned = { profiles, venues: venues.filter(({ venue }) => isInReach(checkins.venues[venue.source])) };
  return toEstimate(mergedDraws(map, placesOf(map, weights), checkins, learned, weights), climateOf(history));
}

function scoredVenues(scored: ScoredVenue[], weights: CategoryWeights): Venue[] {
  return scored.map((venue) => {
    const { lon, lat, level, name } = venue;
    const category = venue.category.toLowerCase() || "place";
    return { lon, lat, level, name, category, traits: scoredTraits(venue, weights.of(category)) };
  });
}

/** Reads the input files and estimates, for every venue that may be published, its visits in every context. */
export async function estimateInterest(
  map: OsmMap,
  clock: Clock,
  options: InterestOptions & { progress?: (message: string) => void },
): Promise<Interest> {
  const { progress } = options;
  const reading = { clock, bounds: boundsOf(map), progress };
  const read = <Content>(path: string | undefined, reader: (path: string) => Content): Content | undefined =>
    path === undefined ? undefined : reader(path);
  const weights = new CategoryWeights(read(options.weights, (path) => readCategoryWeights(path, { progress })));
  const history = read(options.weather, (path) => readWeather(path, { ...reading, columns: options.weatherColumns }));
  const checkins = read(options.checkins, (path) => readCheckins(path, { ...reading, columns: options.columns }));
  const scored = read(options.venues, (path) => readVenueScores(path, { ...reading, columns: options.venueColumns }));

  // The user's scores are in a unit of their own, so they replace the guess from the map.
  let estimate: Estimate;
  if (checkins) estimate = estimateFromCheckins(map, clock, checkins, history, { weights });
  else estimate = scored ? toEstimate([], climateOf(history)) : estimateFromMap(map, history, weights);
  const own = scoredVenues(scored?.venues.filter(within(reading.bounds, IN_REACH_M)) ?? [], weights);

  const venues = estimate.venues.concat(own).sort(byPosition);
  if (checkins && estimate.counts["venues from check-ins"] === 0) {
    progress?.("Warning: no check-in venue on this map is an attraction with enough visitors to publish");
  }
  if (history && checkins?.timeS.every((timeS) => weatherAt(history, timeS) === UNKNOWN_WEATHER)) {
    progress?.("Warning: the weather file covers none of the check-ins' hours, so it teaches nothing");
  }
  if (venues.length === 0) progress?.("Warning: the map has no attractions, so walks will take no detours");
  for (const name of weights.unused()) progress?.(`Warning: the weight for ${JSON.stringify(name)} matches no venue`);
  const counts = {
    ...(checkins && { "check-ins": checkins.timeS.length }),
    ...estimate.counts,
    ...(scored && { "venues with own scores": own.length }),
  };
  return { model: estimate.model, venues, counts };
}
