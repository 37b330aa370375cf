import type { Clock } from "../../tiles/clock.ts";
import type { Bounds } from "../../tiles/geo.ts";
import { contains } from "../math/bounds.ts";
import { byKind, kindProfiles, kindShares } from "./categories.ts";
import { measurePace } from "./exposure.ts";
import type { Checkins } from "./inputs/checkins.ts";
import type { WeatherHistory } from "./inputs/weather.ts";
import type { Kind } from "./kinds.ts";
import type { Profile } from "./profile.ts";
import { tallyCheckins } from "./tally.ts";

/** The content of profiles.json. One city's seasons say nothing about another's, so it has no months. */
export interface ShippedProfiles {
  credit: string;
  weatherShares: number[];
  kinds: Record<Kind, Omit<Profile, "months">>;
}

const CREDIT =
  "Aggregates of Foursquare check-ins in New York, 2012 to 2013 (Yang, Zhang, Zheng and Yu, 2015), " +
  "and of NOAA weather reports at JFK airport (IBM Data Asset eXchange, CDLA-Sharing 1.0)";

/** Its check-ins are left out, so that they can test the profiles. */
export const MIDTOWN: Bounds = [-74.015, 40.734, -73.961, 40.761];

function rounded(values: number[]): number[] {
  return values.map((value) => Number(value.toPrecision(2)));
}

/** Learns the profiles for cities without check-ins from those of New York. */
export function learnProfiles(checkins: Checkins, history: WeatherHistory, clock: Clock): ShippedProfiles {
  const outside = tallyCheckins(checkins, history, clock, {
    includes: ({ lon, lat }) => !contains(MIDTOWN, lon, lat),
  });
  // Venues with only a regular or two follow those people's commutes, and not the public's habits.
  const popular = new Set(
    outside.venues.flatMap(({ source, isPublic }) => (isPublic ? [checkins.venues[source]] : [])),
  );
  const tally = tallyCheckins(checkins, history, clock, { includes: (venue) => popular.has(venue) });
  const pace = measurePace(tally, history, clock);
  const profiles = kindProfiles(tally, kindShares(tally), pace);
  return {
    credit: CREDIT,
    weatherShares: pace.weatherShares.map((share) => Number(share.toFixed(4))),
    kinds: byKind((kind) => ({ periods: rounded(profiles[kind].periods), weathers: rounded(profiles[kind].weathers) })),
  };
}
