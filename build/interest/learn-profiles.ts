// Prints the content of profiles.json, given the paths of the New York check-ins and weather.
import { parseArgs } from "node:util";
import { tabulateClock } from "../../tiles/clock.ts";
import { readCheckins } from "./inputs/checkins.ts";
import { readWeather } from "./inputs/weather.ts";
import { learnProfiles } from "./shipped.ts";

const [checkins, weather] = parseArgs({ allowPositionals: true }).positionals;
if (weather === undefined) {
  console.error("Usage: npm run -s learn-profiles -- CHECKINS WEATHER > build/interest/profiles.json");
  process.exit(2);
}
const clock = tabulateClock("America/New_York");
console.log(JSON.stringify(learnProfiles(readCheckins(checkins, { clock }), readWeather(weather, { clock }), clock)));
