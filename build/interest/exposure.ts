import { type Clock, HOUR_S, toWallS } from "../../tiles/clock.ts";
import { type Context, contextAt, WEATHERS } from "../../tiles/context.ts";
import { PERIODS, periodOf } from "../../tiles/interest.ts";
import { median, sum } from "../math/statistics.ts";
import { UNKNOWN_WEATHER, type WeatherHistory, weatherAt } from "./inputs/weather.ts";
import { HOURS_A_WEEK, SLOTS } from "./profile.ts";
import { shrinkPeriods } from "./shrink.ts";
import type { Tally } from "./tally.ts";

/** How busy the whole city is, with the ups and downs of the source's own popularity taken out. */
export interface Pace {
  /** Check-ins an hour. */
  periods: number[];
  /** A factor on those; 1 for a weather that was never observed. */
  weathers: number[];
  weatherShares: number[];
}

/** Chance leaves a context empty less than once in 20,000 when it expects this many check-ins. */
const GAP_VISITS = 10;
// In check-ins: how firmly a pace is held to the average. A rare weather falls on few days, so it is held harder.
const PERIOD_PRIOR = 0.5;
const WEATHER_PRIOR = 300;

/** A table with a row for each period and a column for each weather. */
function byPeriodAndWeather(): number[][] {
  return Array.from({ length: PERIODS }, () => WEATHERS.map(() => 0));
}

/**
 * The hours for which each context was watched. An hour counts in proportion to its week's check-ins, so a month
 * in which the source was hardly used is little exposure, and a month without data is none.
 */
function watchedHours(
  tally: Tally,
  history: WeatherHistory | undefined,
  clock: Clock,
  heldOut?: (context: Context) => boolean,
): number[][] {
  const hourOf = tally.timeS.map((timeS) => Math.floor(timeS / HOUR_S)).sort();
  const [firstHour, lastHour] = [hourOf[0], hourOf[hourOf.length - 1]];
  const weeks = new Map<number, number>();
  for (const hour of hourOf) {
    const start = hour - ((hour - firstHour) % HOURS_A_WEEK);
    weeks.set(start, (weeks.get(start) ?? 0) + 1);
  }
  const hours = byPeriodAndWeather();
  // A last week that is cut short counts as one of those before it, unless its own check-ins say more.
  for (const [start, count] of weeks) {
    const length = Math.min(HOURS_A_WEEK, Math.max(24, lastHour + 1 - start));
    const activity = (count * HOURS_A_WEEK) / length / (hourOf.length / weeks.size);
    for (let hour = start; hour < start + length; hour++) {
      const middleS = (hour + 0.5) * HOUR_S;
      const weather = weatherAt(history, middleS);
      const context = contextAt(toWallS(clock, middleS), WEATHERS[weather]);
      if (!heldOut?.(context)) hours[periodOf(context)][weather] += activity;
    }
  }
  return hours;
}

/** A context that is empty where many check-ins were due is a hole in the data, so it is no exposure. */
function withoutGaps(hours: number[][], visits: number[][]): number[][] {
  const rates = hours.map((row, period) => sum(visits[period]) / (sum(row) || Number.POSITIVE_INFINITY));
  return hours.map((row, period) => {
    const rate = Math.max(rates[period], median(rates.filter((_, other) => other % SLOTS === period % SLOTS)));
    return row.map((watched, weather) => (visits[period][weather] === 0 && watched * rate >= GAP_VISITS ? 0 : watched));
  });
}

/** Hours without a report say nothing about the climate, unless there are no others. */
export function weatherSharesOf(history: WeatherHistory | undefined): number[] {
  const hours = WEATHERS.map(() => 0);
  for (const weather of history?.classes ?? []) hours[weather]++;
  hours[UNKNOWN_WEATHER] = sum(hours) === hours[UNKNOWN_WEATHER] ? 1 : 0;
  return hours.map((count) => count / sum(hours));
}

export function measurePace(
  tally: Tally,
  history: WeatherHistory | undefined,
  clock: Clock,
  heldOut?: (context: Context) => boolean,
): Pace {
  const visits = byPeriodAndWeather();
  for (const [row, period] of tally.period.entries()) visits[period][tally.weather[row]]++;
  const hours = withoutGaps(watchedHours(tally, history, clock, heldOut), visits);
  const mean = tally.period.length / Math.max(1, sum(hours.map(sum)));
  const observed = visits.map(sum);
  const flat = hours.map((row) => mean * sum(row));
  const smooth = shrinkPeriods(observed, flat, PERIOD_PRIOR);
  const periods = smooth.map((ratio, period) => (mean * (observed[period] + 1)) / (flat[period] + 1 / ratio));
  const weathers = WEATHERS.map((_, weather) => {
    const seen = sum(visits.map((row) => row[weather]));
    const due = sum(hours.map((row, period) => row[weather] * periods[period]));
    return weather === UNKNOWN_WEATHER ? 1 : (seen + WEATHER_PRIOR) / (due + WEATHER_PRIOR);
  });
  return { periods, weathers, weatherShares: weatherSharesOf(history) };
}
