import { DAY_S, HOUR_S } from "../../../tiles/clock.ts";
import { contextAt } from "../../../tiles/context.ts";
import type { Place, Rhythm } from "./places.ts";
import { locate } from "./plan.ts";

/** The town keeps its habits on winter time, an hour ahead of UTC, so its summer evenings run later. */
const START_WALL_S = Date.UTC(2025, 0) / 1000;
const HOURS = (365 * DAY_S) / HOUR_S;
const USERS = 900;
/** At an ordinary shop's busiest. It gives about 27,000 check-ins in the year. */
const PEAK_VISITS_PER_HOUR = 0.055;

/** How busy each hour from midnight is, from 0 to 9. */
const RHYTHMS: Record<Rhythm, { hours: string; weekend: number; wet: number }> = {
  outdoors: { hours: "000000134678999987420000", weekend: 1.5, wet: 0.6 },
  morning: { hours: "000000389987765543100000", weekend: 1.2, wet: 1 },
  shopping: { hours: "000000000467888899510000", weekend: 1.3, wet: 0.9 },
  meals: { hours: "000000000002897211478620", weekend: 1.2, wet: 0.9 },
  night: { hours: "875310000000000001357999", weekend: 1.5, wet: 0.9 },
};

/** From fair to foul. The sky drifts along this list. */
const SKIES = ["Clear", "Clear", "Partly Cloudy", "Scattered Clouds", "Mostly Cloudy", "Overcast", "Rain"];

type WeatherRow = { time: string; conditions: string };
type CheckinRow = { user: string; venue: string; category: string; lat: string; lon: string; time: string };

function isoTime(wallS: number): string {
  return new Date((wallS - HOUR_S) * 1000).toISOString().replace(".000", "");
}

export function inventWeather(random: () => number): WeatherRow[] {
  let sky = 0;
  return Array.from({ length: HOURS }, (_, hour) => {
    const wallS = START_WALL_S + hour * HOUR_S;
    if (random() < 0.4) sky = Math.min(SKIES.length - 1, Math.max(0, sky + (random() < 0.48 ? 1 : -1)));
    let conditions = SKIES[sky];
    if (conditions === "Rain" && contextAt(wallS, undefined).month < 2) conditions = "Snow";
    if (conditions === "Overcast" && hour % 24 < 9) conditions = "Fog";
    return { time: isoTime(wallS), conditions };
  });
}

export function inventCheckins(places: Place[], weather: WeatherRow[], random: () => number): CheckinRow[] {
  const positions = places.map(({ spot }) => locate(spot).map((degrees) => degrees.toFixed(6)));
  const rows: CheckinRow[] = [];
  for (const [hour, { conditions }] of weather.entries()) {
    const wallS = START_WALL_S + hour * HOUR_S;
    const isWeekend = contextAt(wallS, undefined).weekday >= 5;
    const isWet = conditions === "Rain" || conditions === "Snow";
    for (const [index, { name, category, rhythm, draw }] of places.entries()) {
      const { hours, weekend, wet } = RHYTHMS[rhythm];
      const busy = (Number(hours[hour % 24]) / 9) * (isWeekend ? weekend : 1) * (isWet ? wet : 1);
      if (random() >= PEAK_VISITS_PER_HOUR * draw * busy) continue;
      const [lon, lat] = positions[index];
      const user = `user-${Math.floor(random() * USERS)}`;
      rows.push({ user, venue: name, category, lat, lon, time: isoTime(wallS + Math.floor(random() * HOUR_S)) });
    }
  }
  return rows;
}
