import type { Tags } from "./map.ts";

export interface Names {
  name?: string;
  /** By language code, where that differs from `name`. */
  names?: Record<string, string>;
}

/** The languages that directions come in. Other names would only fill the tiles. */
const NAME_KEYS = [
  ["de", "name:de"],
  ["en", "name:en"],
  ["es", "name:es"],
] as const;

/** OSM's own limit on a value. */
const MAX_NAME_LENGTH = 255;

function tidy(text: string | undefined): string | undefined {
  return (
    text
      ?.slice(0, MAX_NAME_LENGTH)
      .replace(/[\p{Cc}\p{Cs}]+/gu, " ")
      .trim() || undefined
  );
}

export function namesOf(tags: Tags): Names {
  const name = tidy(tags.name ?? tags["name:en"]);
  if (name === undefined) return {};
  let names: Names["names"];
  for (const [language, key] of NAME_KEYS) {
    const translated = tidy(tags[key]);
    if (translated !== undefined && translated !== name) names = { ...names, [language]: translated };
  }
  return names ? { name, names } : { name };
}
