import { type Context, SLOT_START_HOURS, WEATHERS } from "../../tiles/context.ts";
import { PERIODS, periodOf } from "../../tiles/interest.ts";
import { dot } from "../math/statistics.ts";

/** How a kind of venue's visits vary: three factors, each about 1 on average, that multiply its mean rate. */
export interface Profile {
  periods: number[];
  months: number[];
  weathers: number[];
}

export const SLOTS = SLOT_START_HOURS.length;
export const HOURS_A_WEEK = 168;

/** The share of the week that each period takes up. */
export const PERIOD_SHARES = Array.from({ length: PERIODS }, (_, period) => {
  const slot = period % SLOTS;
  return ((SLOT_START_HOURS[slot + 1] ?? 24) - SLOT_START_HOURS[slot]) / HOURS_A_WEEK;
});

export function profileIn({ periods, months, weathers }: Profile, weatherShares: number[], context: Context): number {
  const weather =
    context.weather === undefined ? dot(weathers, weatherShares) : weathers[WEATHERS.indexOf(context.weather)];
  return periods[periodOf(context)] * months[context.month] * weather;
}
