import { type Clock, DAY_S, toWallS } from "../../tiles/clock.ts";
import { type Context, contextAt, WEATHERS } from "../../tiles/context.ts";
import { periodOf } from "../../tiles/interest.ts";
import { groupBy } from "../math/group-by.ts";
import { sum } from "../math/statistics.ts";
import type { Checkins } from "./inputs/checkins.ts";
import { type WeatherHistory, weatherAt } from "./inputs/weather.ts";
import { type Kind, purposeOf, wordsOf } from "./kinds.ts";

/** The privacy rule: a venue is published only when this many people checked in there, */
const LEAST_VISITORS = 3;
/** or, where check-ins name no user, when it had visits on this many days. */
const LEAST_DAYS = 10;

export interface TalliedVenue {
  /** Its index in the check-ins' list of venues. */
  source: number;
  kind: Kind;
  /** An index into the tally's `categoryKinds`. */
  category: number;
  /** Its visits are the tally's rows from `first` up to `end`, in order of time. */
  first: number;
  end: number;
  /** Whether the privacy rule lets it reach the tiles. */
  isPublic: boolean;
}

/** The check-ins at attractions, grouped by venue, each with its context. */
export interface Tally {
  venues: TalliedVenue[];
  categoryKinds: Kind[];
  timeS: Float64Array;
  period: Uint8Array;
  month: Uint8Array;
  weather: Uint8Array;
  /** What the row counts for: less than 1 where it is one of a crowd on one day. */
  weight: Float32Array;
}

export interface TallyOptions {
  /** Which of the check-ins' venues to use. */
  includes?: (venue: Checkins["venues"][number]) => boolean;
  /** Errand categories that count all the same. */
  admits?: (category: string) => boolean;
  /** Contexts to treat as never observed. */
  heldOut?: (context: Context) => boolean;
}

/** n check-ins at a venue on one day count as n to the power of 1 minus this, so one event does not set its rhythm. */
const CROWD_DAMPING = 0.2;

/** Each attraction's rows in the check-ins, by venue. */
function rowsByVenue(checkins: Checkins, wanted: (row: number) => boolean): number[][] {
  const rows = checkins.venues.map((): number[] => []);
  for (let row = 0; row < checkins.venue.length; row++) if (wanted(row)) rows[checkins.venue[row]].push(row);
  return rows;
}

/** Numbers the categories that count, in order of first use. Gives undefined for homes and errands. */
function categoryNumbers(kinds: Kind[], admits: TallyOptions["admits"]): (category: string) => number | undefined {
  const bySpelling = new Map<string, number | undefined>();
  const byWords = new Map<string, number>();
  const number = (category: string): number | undefined => {
    const purpose = purposeOf(category);
    if (purpose === "home" || (purpose === "errand" && !admits?.(category))) return undefined;
    const words = wordsOf(category);
    if (!byWords.has(words)) byWords.set(words, kinds.push(purpose === "errand" ? "place" : purpose) - 1);
    return byWords.get(words);
  };
  return (category: string): number | undefined => {
    if (!bySpelling.has(category)) bySpelling.set(category, number(category));
    return bySpelling.get(category);
  };
}

export function tallyCheckins(
  checkins: Checkins,
  history: WeatherHistory | undefined,
  clock: Clock,
  { includes, admits, heldOut }: TallyOptions = {},
): Tally {
  const categoryKinds: Kind[] = [];
  const numberOf = categoryNumbers(categoryKinds, admits);
  const categories = checkins.venues.map((venue) => {
    const isNamedHome = venue.category === "" && venue.name !== undefined && purposeOf(venue.name) === "home";
    return isNamedHome || includes?.(venue) === false ? undefined : numberOf(venue.category);
  });
  const contextOf = (timeS: number): Context => contextAt(toWallS(clock, timeS), WEATHERS[weatherAt(history, timeS)]);
  const byVenue = rowsByVenue(
    checkins,
    (row) => categories[checkins.venue[row]] !== undefined && !heldOut?.(contextOf(checkins.timeS[row])),
  );
  const size = sum(byVenue.map((rows) => rows.length));
  const tally: Tally = {
    venues: [],
    categoryKinds,
    timeS: new Float64Array(size),
    period: new Uint8Array(size),
    month: new Uint8Array(size),
    weather: new Uint8Array(size),
    weight: new Float32Array(size),
  };

  let end = 0;
  for (const [source, rows] of byVenue.entries()) {
    const category = categories[source];
    if (category === undefined || rows.length === 0) continue;
    const dayOf = rows.map((row) => Math.floor(toWallS(clock, checkins.timeS[row]) / DAY_S));
    const byDay = groupBy(dayOf, (day) => day);
    const visitors = new Set(rows.map((row) => checkins.user?.[row] ?? -1).filter((user) => user >= 0));
    const first = end;
    for (const [index, row] of rows.entries()) {
      const timeS = checkins.timeS[row];
      const context = contextOf(timeS);
      tally.timeS[end] = timeS;
      tally.period[end] = periodOf(context);
      tally.month[end] = context.month;
      tally.weather[end] = weatherAt(history, timeS);
      tally.weight[end] = (byDay.get(dayOf[index])?.length ?? 1) ** -CROWD_DAMPING;
      end++;
    }
    const isPublic = checkins.user ? visitors.size >= LEAST_VISITORS : byDay.size >= LEAST_DAYS;
    const kind = categoryKinds[category];
    tally.venues.push({ source, kind, category, first, end, isPublic });
  }
  return tally;
}
