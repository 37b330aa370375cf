import { CLOSE, DAY_MINUTES, dateCode, OPEN, REPLACE, SUN_EVENTS, sunTime } from "../../tiles/schedule.ts";

/** One rule of a schedule; tiles/schedule.ts explains the numbers. */
export interface Rule {
  action: number;
  weekdays: number;
  ordinals: number;
  dates: number[];
  spans: number[];
}

export const WHOLE_DAY = [0, DAY_MINUTES];
export const EVERY_WEEKDAY = 0b1111111;

const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/** What `18:00+` is taken to mean: shorter than any evening out. */
const OPEN_END_MINUTES = 240;

const WEEKDAY = `(?:${WEEKDAYS.join("|")})`;
const MONTH = `(?:${MONTHS.join("|")})`;
const TIME = String.raw`(?:[0-4]\d:[0-5]\d|${SUN_EVENTS.join("|")}|\((?:${SUN_EVENTS.join("|")})[+-][01]\d:[0-5]\d\))`;
const YEAR = String.raw`[12]\d{3}`;
const DAY = String.raw`[0-3]\d(?!:?\d)`;
const DATE = `(?:(?:${YEAR} )?${MONTH}(?: ${DAY})?|${YEAR}|${DAY})`;
const EXACT_DATE = String.raw`(?:${YEAR} )?${MONTH} (?:${DAY}|${WEEKDAY}\[-?[1-4]\])`;
const listOf = (item: string): string => `${item}(?:, ?${item})*`;
const DATES = listOf(`(?:${EXACT_DATE}-${EXACT_DATE}|${DATE}(?:-${DATE})?|easter)`);
const DAYS = listOf(String.raw`(?:${WEEKDAY}(?:-${WEEKDAY}|\[-?[1-5](?:[,-]-?[1-5])*\])?|(?:PH|SH)(?: [+-]\d days?)?)`);
const SPANS = listOf(String.raw`${TIME}(?:-${TIME}\+?|\+)`);
const RULE = new RegExp(
  `(?:24/7|(${DATES}):?)? ?(?:(${DAYS}):?)? ?(${SPANS})? ?(open|off|closed|unknown)? ?("[^"]*")? ?(;|,|\\|\\||$) ?`,
  "y",
);
const SPAN = new RegExp(`(${TIME})(?:-(${TIME}))?`, "g");

/** Translates `opening_hours` in its canonical spelling. Undefined for any other text, and for week numbers. */
export function parseRules(text: string): Rule[] | undefined {
  const rules: Rule[] = [];
  let separator = ";";
  RULE.lastIndex = 0;
  while (RULE.lastIndex < text.length) {
    const match = RULE.exec(text);
    if (!match) return undefined;
    const [, dateText, dayText, spanText, state, comment, next] = match;
    const dates = dateText ? parseDates(dateText) : [];
    if (!dates) return undefined;
    // Without a calendar of holidays, a rule for holidays alone applies on no day.
    const days = dateText && dates.length === 0 ? [] : parseDays(dayText);
    const closes = state === "off" || state === "closed";
    if (spanText || closes || !(comment || state === "unknown")) {
      const spans = spanText ? parseSpans(spanText) : WHOLE_DAY;
      const afterChosenDays = rules.some((rule) => rule.weekdays !== EVERY_WEEKDAY || rule.dates.length > 0);
      const adds = separator !== ";" || (!dateText && !dayText && afterChosenDays);
      // What follows `||` only speaks for times that nothing before it does, so it cannot close.
      if (!closes || separator !== "||") {
        for (const [weekdays, ordinals] of days) {
          if (closes && !spanText) rules.push({ action: REPLACE, weekdays, ordinals, dates, spans: [] });
          else rules.push({ action: closes ? CLOSE : adds ? OPEN : REPLACE, weekdays, ordinals, dates, spans });
        }
      }
    }
    separator = next;
  }
  return rules.length > 0 ? rules : undefined;
}

function parseDays(text: string | undefined): [weekdays: number, ordinals: number][] {
  if (!text) return [[EVERY_WEEKDAY, 0]];
  const days: [number, number][] = [];
  let everyWeek = 0;
  for (const [, first, last = first, nth] of text.matchAll(/([A-Z][a-z])(?:-(\w\w)|\[(.*?)\])?/g)) {
    const day = WEEKDAYS.indexOf(first);
    const count = (WEEKDAYS.indexOf(last) - day + 7) % 7;
    if (nth) days.push([1 << day, parseOrdinals(nth)]);
    else for (let i = 0; i <= count; i++) everyWeek |= 1 << ((day + i) % 7);
  }
  return everyWeek ? [[everyWeek, 0], ...days] : days;
}

function parseOrdinals(text: string): number {
  let ordinals = 0;
  for (const [, minus, first, last = first] of text.matchAll(/(-?)(\d)(?:-(\d))?/g)) {
    for (let nth = Number(first); nth <= Number(last); nth++) ordinals |= (minus ? 32 : 1) << (nth - 1);
  }
  return ordinals;
}

function parseDates(text: string): number[] | undefined {
  const dates = [];
  let year = 0;
  let month = 0;
  for (const range of text.split(/, ?/)) {
    if (range === "easter") continue;
    const [first, last = first] = range.split(/(?<!\[)-/);
    for (const [isLast, date] of [first, last].entries()) {
      const [, yearText, monthText, dayText, weekday, nth] =
        /^(\d{4})? ?([A-Z][a-z]{2})? ?(?:(\d\d)|(\w\w)\[(.+)\])?$/.exec(date) ?? [];
      // A year or month carries over to what follows without one: 2024 Dec 24-26,31.
      if (yearText) year = Number(yearText);
      else if (monthText && !isLast) year = 0;
      else if (monthText && year > 0 && MONTHS.indexOf(monthText) + 1 < month) year++;
      if (monthText) month = MONTHS.indexOf(monthText) + 1;
      else if (yearText) month = isLast ? 12 : 1;
      else if (!dayText || month === 0) return undefined;
      if (weekday) dates.push(dateCode(year, month, firstPossibleDay(month, Number(nth)), WEEKDAYS.indexOf(weekday)));
      else dates.push(dateCode(year, month, dayText ? Math.min(31, Number(dayText)) : isLast ? 31 : 1));
    }
  }
  return dates;
}

/** The earliest date on which a month's nth weekday can fall, in a common year; negative counts from the end. */
function firstPossibleDay(month: number, nth: number): number {
  return nth > 0 ? 7 * nth - 6 : new Date(Date.UTC(2001, month, 0)).getUTCDate() + 7 * nth + 1;
}

function parseSpans(text: string): number[] {
  const spans = [];
  for (const [, start, end] of text.matchAll(SPAN)) {
    spans.push(parseTime(start), end ? parseTime(end) : parseTime(start) + OPEN_END_MINUTES);
  }
  return spans;
}

function parseTime(text: string): number {
  const [, event, sign, hours = 0, minutes = 0] = /([a-z]+)?([+-])?(?:(\d\d):(\d\d))?\)?$/.exec(text) ?? [];
  const total = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return event ? sunTime((SUN_EVENTS as readonly string[]).indexOf(event), total) : total;
}
