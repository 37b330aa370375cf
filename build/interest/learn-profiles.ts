// Learns the profiles that ship for cities without check-ins, and prints the content of profiles.json.
import { parseArgs } from "node:util";
import { tabulateClock } from "../../tiles/clock.ts";
import { byKind, kindProfiles, kindShares } from "./categories.ts";
import { measurePace } from "./exposure.ts";
import { readCheckins } from "./inputs/checkins.ts";
import { readWeather } from "./inputs/weather.ts";
import { tallyCheckins } from "./tally.ts";

const CREDIT =
  "Aggregates of Foursquare check-ins in New York, 2012 to 2013 (Yang, Zhang, Zheng and Yu, 2015), " +
  "and of NOAA weather reports at JFK airport (IBM Data Asset eXchange, CDLA-Sharing 1.0)";

/** Midtown's check-ins are left out, so that they can test the profiles. */
const [WEST, SOUTH, EAST, NORTH] = [-74.015, 40.734, -73.961, 40.761];

const [checkinsPath, weatherPath] = parseArgs({ allowPositionals: true }).positionals;
if (weatherPath === undefined) {
  console.error("Usage: npm run learn-profiles -- CHECKINS WEATHER");
  process.exit(2);
}

const clock = tabulateClock("America/New_York");
const history = readWeather(weatherPath, { clock });
const tally = tallyCheckins(readCheckins(checkinsPath, { clock }), history, clock, {
  includes: ({ lon, lat }) => lon < WEST || lon > EAST || lat < SOUTH || lat > NORTH,
});
const pace = measurePace(tally, history, clock);
const profiles = kindProfiles(tally, kindShares(tally), pace);

const rounded = (values: number[]): number[] => values.map((value) => Number(value.toPrecision(2)));
const kinds = byKind((kind) => ({
  periods: rounded(profiles[kind].periods),
  weathers: rounded(profiles[kind].weathers),
}));
const weatherShares = pace.weatherShares.map((share) => Number(share.toFixed(4)));
console.log(JSON.stringify({ credit: CREDIT, weatherShares, kinds }));
