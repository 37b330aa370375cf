import { WEATHERS } from "../../tiles/context.ts";
import { MONTHS, SCORE_STEPS, SCORED } from "../../tiles/interest.ts";
import type { ContextScore, ScoredVenue } from "./inputs/scores.ts";
import { SLOTS } from "./profile.ts";
import { toSteps } from "./quantise.ts";

interface Rule {
  /** Which dimensions it names. Rules that name the same ones never overlap. */
  tier: string;
  /** Slots, weekdays, months and weathers. */
  masks: number[];
  level: number;
}

const SIZES = [SLOTS, 7, MONTHS, WEATHERS.length];

function ruleOf({ score, slot, weekday, month, weather }: ContextScore, weight: number): Rule {
  const values = [slot, weekday, month, weather && WEATHERS.indexOf(weather)];
  return {
    tier: values.map((value) => value === undefined).join(),
    masks: values.map((value, dimension) => (value === undefined ? 2 ** SIZES[dimension] - 1 : 2 ** value)),
    level: toSteps(score * weight, SCORE_STEPS),
  };
}

/** Joins the rules that differ only in one dimension, so that "Mon-Fri, 9-18" is one rule and not 25. */
function joinAlong(rules: Rule[], dimension: number): Rule[] {
  const joined = new Map<string, Rule>();
  for (const rule of rules) {
    const key = `${rule.tier} ${rule.level} ${rule.masks.with(dimension, 0)}`;
    const mask = rule.masks[dimension] | (joined.get(key)?.masks[dimension] ?? 0);
    joined.set(key, { ...rule, masks: rule.masks.with(dimension, mask) });
  }
  return [...joined.values()];
}

/** The traits of a venue with the user's own scores, the most specific rule first. */
export function scoredTraits({ scores }: ScoredVenue, weight: number): number[] {
  let rules = scores.toReversed().map((score) => ruleOf(score, weight));
  for (const dimension of SIZES.keys()) rules = joinAlong(rules, dimension);
  return [SCORED, rules.length, ...rules.flatMap(({ masks, level }) => [...masks, level])];
}
