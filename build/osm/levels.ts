import type { Tags } from "./map.ts";

/** Above the tallest building, so that a mistyped range cannot make millions of floors. */
const MAX_LEVEL = 200;
const LEVEL_OR_RANGE = /^([+-]?\d+(?:\.\d+)?)(?:\s*-\s*([+-]?\d+(?:\.\d+)?))?$/;

/** The floors in a value such as `1`, `0;0.5;1` or `-1-3`, lowest first. What is not a number is left out. */
export function parseLevels(text: string | undefined): number[] {
  if (text === undefined) return [];
  const levels = new Set<number>();
  for (const part of text.split(/[;,]/)) {
    const [, first, last = first] = LEVEL_OR_RANGE.exec(part.trim()) ?? [];
    const low = Math.min(Number(first), Number(last));
    const high = Math.max(Number(first), Number(last));
    if (!(low >= -MAX_LEVEL && high <= MAX_LEVEL)) continue;
    levels.add(low).add(high);
    for (let level = Math.ceil(low); level < high; level++) levels.add(level);
  }
  return [...levels].sort((a, b) => a - b);
}

/** Every floor that an object is on, lowest first; none if the map does not say. */
export function levelsOf({ level, repeat_on: repeats }: Tags): number[] {
  return parseLevels(repeats === undefined ? level : `${level};${repeats}`);
}

/** The same, but the ground floor if the map does not say. */
export function floorsOf(tags: Tags): number[] {
  const levels = levelsOf(tags);
  return levels.length > 0 ? levels : [0];
}
