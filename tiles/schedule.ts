import { getTimes } from "suncalc";
import { type Clock, DAY_S, fromWallS, offsetS, toWallS } from "./clock.ts";

/**
 * Opening hours as a list of rules, each
 *
 *     action, weekdays, ordinals, date range count, (first date, last date)..., span count, (start, end)...
 *
 * - weekdays: bit 0 is Monday.
 * - ordinals: 0 for any week; bits 0 to 4 are the first to fifth such weekday of the month, 5 to 9 count from its end.
 * - a date: see `dateCode`. A range without years recurs, and may pass the new year. No range means any date.
 * - a span's start and end: minutes since midnight, or see `sunTime`. An end at or before the start is on the next day.
 *
 * A lone AND separates lists that must all be open. A list starts closed; an empty schedule is always open.
 */
export type Schedule = number[];

/** On its days, these spans take the place of those of earlier rules. What runs over from the night before stays. */
export const REPLACE = 0;
export const OPEN = 1;
export const CLOSE = 2;
export const AND = 3;

export const DAY_MINUTES = 1440;
export const SUN_EVENTS = ["dawn", "sunrise", "sunset", "dusk"] as const;
const SUN_STRIDE = 4096;

/** Year 0 is any year, and January is 1. With a weekday (Monday is 0), the first such day from that date on. */
export function dateCode(year: number, month: number, day: number, weekday = -1): number {
  return ((year * 16 + month) * 32 + day) * 8 + weekday + 1;
}
const YEAR_STRIDE = dateCode(1, 0, 0);

/** `event` indexes SUN_EVENTS. The shift is less than a day either way. */
export function sunTime(event: number, shiftMinutes: number): number {
  return (event + 1) * SUN_STRIDE + DAY_MINUTES + shiftMinutes;
}

export function bothOpen(a: Schedule | undefined, b: Schedule | undefined): Schedule | undefined {
  if (a?.length && b?.length && a !== b) return [...a, AND, ...b];
  return a?.length ? a : b?.length ? b : undefined;
}

export interface Moment {
  clock: Clock;
  timeS: number;
  lon: number;
  lat: number;
}

/** The seconds for which it stays open from that instant: 0 if it is closed, and at most a day. */
export function openForS(schedule: Schedule, at: Moment): number {
  if (schedule.length === 0) return DAY_S;
  const wallS = toWallS(at.clock, at.timeS);
  const startMinute = Math.floor(wallS / 60);
  let minute = startMinute;
  // An hour more than a day, in case the clock is put forward.
  while (minute <= startMinute + DAY_MINUTES + 60) {
    const minutes = minutesSurelyOpen(schedule, minute, at);
    if (minutes === 0) break;
    minute += minutes;
  }
  if (minute === startMinute) return 0;
  const openS = minute * 60 - wallS;
  const clockChanges = offsetS(at.clock, at.timeS + openS) !== wallS - at.timeS;
  return Math.min(DAY_S, clockChanges ? fromWallS(at.clock, minute * 60) - at.timeS : openS);
}

/** Whether it is open in that minute of the wall clock. Cheaper than asking for how long. */
export function isOpenIn(schedule: Schedule, wallMinute: number, at: Moment): boolean {
  return schedule.length === 0 || minutesSurelyOpen(schedule, wallMinute, at) > 0;
}

/** 0 if closed in that minute of the wall clock; else the minutes until a span starts or ends, or until midnight. */
function minutesSurelyOpen(rules: Schedule, wallMinute: number, at: Moment): number {
  const today = Math.floor(wallMinute / DAY_MINUTES);
  const now = wallMinute - today * DAY_MINUTES;
  let soonest = DAY_MINUTES - now;
  // Bit 0: open by today's spans. Bit 1: open by yesterday's.
  let open = 0;
  for (let rule = 0; rule < rules.length; ) {
    const action = rules[rule];
    if (action === AND) {
      if (open === 0) return 0;
      open = 0;
      rule++;
      continue;
    }
    const firstSpan = rule + 5 + 2 * rules[rule + 3];
    const nextRule = firstSpan + 2 * rules[firstSpan - 1];
    for (let daysAgo = 0; daysAgo < 2; daysAgo++) {
      const day = today - daysAgo;
      if (!appliesOn(rules, rule, day)) continue;
      if (action === REPLACE) open &= ~(1 << daysAgo);
      const minute = now + daysAgo * DAY_MINUTES;
      for (let span = firstSpan; span < nextRule; span += 2) {
        const start = minuteOf(rules[span], day, at);
        const end = endMinuteOf(rules[span], rules[span + 1], day, at);
        if (minute >= end) continue;
        soonest = Math.min(soonest, (minute < start ? start : end) - minute);
        if (minute >= start) open = action === CLOSE ? 0 : open | (1 << daysAgo);
      }
    }
    rule = nextRule;
  }
  return open === 0 ? 0 : soonest;
}

/** 1 January 1970, day 0, was a Thursday. */
const weekdayOf = (day: number): number => (((day + 3) % 7) + 7) % 7;

function appliesOn(rules: Schedule, rule: number, day: number): boolean {
  if ((rules[rule + 1] & (1 << weekdayOf(day))) === 0) return false;
  const ordinals = rules[rule + 2];
  const rangeCount = rules[rule + 3];
  if (ordinals === 0 && rangeCount === 0) return true;

  const date = new Date(day * DAY_S * 1000);
  const year = date.getUTCFullYear();
  if (ordinals !== 0) {
    const daysLeft = Date.UTC(year, date.getUTCMonth() + 1, 0) / 1000 / DAY_S - day;
    const own = (1 << Math.floor((date.getUTCDate() - 1) / 7)) | (32 << Math.floor(daysLeft / 7));
    if ((ordinals & own) === 0) return false;
  }
  const code = dateCode(year, date.getUTCMonth() + 1, date.getUTCDate());
  for (let range = rule + 4; range < rule + 4 + 2 * rangeCount; range += 2) {
    const first = dateIn(year, rules[range]);
    const last = dateIn(year, rules[range + 1]);
    if (first <= last ? code >= first && code <= last : code >= first || code <= last) return true;
  }
  return rangeCount === 0;
}

/** The code with its year and day filled in. */
function dateIn(year: number, code: number): number {
  const dated = code < YEAR_STRIDE ? code + year * YEAR_STRIDE : code;
  const weekday = (dated & 7) - 1;
  if (weekday < 0) return dated;
  const day = Date.UTC(Math.floor(dated / YEAR_STRIDE), ((dated >> 8) & 15) - 1, (dated >> 3) & 31) / 1000 / DAY_S;
  return (dated & ~7) + 8 * ((weekday - weekdayOf(day) + 7) % 7);
}

const isMorningEvent = (time: number): boolean => time >= SUN_STRIDE && time < 3 * SUN_STRIDE;
const isEveningEvent = (time: number): boolean => time >= 3 * SUN_STRIDE;

function endMinuteOf(startTime: number, endTime: number, day: number, at: Moment): number {
  const end = minuteOf(endTime, day, at);
  if (startTime < SUN_STRIDE && endTime < SUN_STRIDE) return end > startTime ? end : end + DAY_MINUTES;
  // The kind of time decides, since the sun may pass the other end: 16:00-sunset is empty in winter, not overnight.
  const startsLate = isEveningEvent(startTime) || (startTime >= DAY_MINUTES / 2 && startTime < SUN_STRIDE);
  const endsNextDay = isMorningEvent(endTime)
    ? startsLate
    : endTime < SUN_STRIDE && endTime < (startsLate ? DAY_MINUTES / 2 : DAY_MINUTES / 6);
  return endsNextDay ? minuteOf(endTime, day + 1, at) + DAY_MINUTES : end;
}

function minuteOf(time: number, day: number, { clock, lon, lat }: Moment): number {
  if (time < SUN_STRIDE) return time;
  const times = getTimes(new Date(fromWallS(clock, (day + 0.5) * DAY_S) * 1000), lat, lon);
  const event = times[SUN_EVENTS[Math.floor(time / SUN_STRIDE) - 1]];
  const shift = (time % SUN_STRIDE) - DAY_MINUTES;
  if (event) return Math.round(toWallS(clock, event.getTime() / 1000) / 60) - day * DAY_MINUTES + shift;
  if (times.alwaysDown) return DAY_MINUTES / 2;
  return isMorningEvent(time) ? 0 : DAY_MINUTES;
}
