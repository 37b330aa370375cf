import { readMap } from "../../build/osm/read.ts";
import { buildRegion } from "../../build/pack/region.ts";
import { WEATHERS } from "../../tiles/context.ts";
import { seededPairs } from "../bench/pairs.ts";
import { sharedPath } from "./shared.ts";

const CITIES = {
  Milan: () => ({ map: "milan.osm.pbf" }),
  Midtown: () => ({ map: "manhattan-midtown.osm.pbf" }),
  Manhattan: () => ({
    map: "manhattan.osm.pbf",
    checkins: sharedPath("nyc", "checkins.csv.gz"),
    weather: sharedPath("nyc", "weather.csv"),
  }),
};
export const CITY_NAMES = Object.keys(CITIES) as (keyof typeof CITIES)[];

/** A real city, with seeded default walks of up to 1.5 km in varied contexts. */
export async function buildCity(name: keyof typeof CITIES, walkCount: number) {
  const { map: file, ...options } = CITIES[name]();
  const map = await readMap(sharedPath("maps", file));
  const walks = seededPairs(map, { count: walkCount, seed: 11 }).map((pair, i) => ({
    ...pair,
    time: new Date(Date.UTC(2026, 0, 1 + 3 * i, 7 * i)).toISOString(),
    weather: WEATHERS[i % WEATHERS.length],
    steps: true,
  }));
  return { built: await buildRegion(map, { name, ...options }), walks };
}
