import { createRequire } from "node:module";
import type { opening_hours as OpeningHours } from "opening_hours";
import { CLOSE, OPEN, REPLACE, type Schedule } from "../../tiles/schedule.ts";
import { EVERY_WEEKDAY, parseRules, type Rule, WHOLE_DAY } from "./rules.ts";

/** OSM's own limit on a value. */
const MAX_TEXT_LENGTH = 255;
/** The package refuses `PH` without a country. Only its spelling is used, so any will do. */
const ANY_PLACE = { lat: 52.5, lon: 13.4, address: { country_code: "de", state: "Berlin" } };
const ALWAYS: Rule = { action: REPLACE, weekdays: EVERY_WEEKDAY, ordinals: 0, dates: [], spans: WHOLE_DAY };
const NEVER: Rule = { ...ALWAYS, spans: [] };

const compiled = new Map<string, Schedule | undefined>();
const respelt = new Map<string, string>();

/** A schedule for an `opening_hours` value: empty if always open, and undefined if it cannot be read. */
export function compileHours(text: string): Schedule | undefined {
  if (!compiled.has(text)) {
    const rules = readRules(text);
    // A list of exceptions alone, such as `Jan off`, means open at other times.
    const onlyCloses = rules?.every(({ action, spans }) => action === CLOSE || spans.length === 0);
    compiled.set(text, rules && encode(onlyCloses ? [ALWAYS, ...rules] : rules));
  }
  return compiled.get(text);
}

/** A part of a `*:conditional` value. */
export interface Exception {
  opens: boolean;
  when: string;
}

/** A schedule for something that is open or not, but for these times. A later exception wins. */
export function compileExceptions(isOpen: boolean, exceptions: Exception[]): Schedule | undefined {
  const all = [isOpen ? ALWAYS : NEVER];
  for (const { opens, when } of exceptions) {
    const rules = readRules(when);
    if (!rules) return undefined;
    for (const rule of rules) {
      const holds = rule.action !== CLOSE && rule.spans.length > 0;
      const spans = rule.spans.length > 0 ? rule.spans : WHOLE_DAY;
      // Within one condition a rule may replace another; from then on, that day falls back to the usual state.
      if (rule.action === REPLACE && exceptions.length === 1 && !isOpen) all.push(rule);
      else all.push({ ...rule, action: holds === opens ? OPEN : CLOSE, spans });
    }
  }
  return encode(all);
}

/**
 * The opening_hours package knows how people really write hours, but it costs 60 ms to load and 0.5 ms a value, and
 * evaluates in the process's time zone. So it only respells, and only the few values that are not canonical.
 */
function readRules(text: string): Rule[] | undefined {
  if (text.length > MAX_TEXT_LENGTH) return undefined;
  const rules = parseRules(text);
  if (rules) return rules;
  const canonical = respelt.get(text) ?? respell(text);
  respelt.set(text, canonical);
  return parseRules(canonical);
}

function respell(text: string): string {
  const Parser: typeof OpeningHours = createRequire(import.meta.url)("opening_hours");
  try {
    return new Parser(text, ANY_PLACE).prettifyValue();
  } catch {
    return "";
  }
}

function encode(rules: Rule[]): Schedule {
  const numbers = (rule: Rule): number[] => {
    const { action, weekdays, ordinals, dates, spans } = rule;
    return [action, weekdays, ordinals, dates.length / 2, ...dates, spans.length / 2, ...spans];
  };
  const schedule = rules.flatMap(numbers);
  return schedule.join() === numbers(ALWAYS).join() ? [] : schedule;
}
