import type { Tags } from "../osm/map.ts";
import type { Kind } from "./kinds.ts";
import { isShore, type PlaceType } from "./tags.ts";

// The figures here are rounded estimates. They started from each kind's share of the check-ins in the rest of
// Manhattan, and were adjusted by a Poisson regression of check-ins on map places in Midtown south of 40.7485° N.

/** Check-ins an hour at an ordinary restaurant in that data. */
export const RESTAURANT_VISITS = 0.0004;

/** The draw of an ordinary place of each kind, in restaurants. */
const DRAWS: Record<Kind, number> = {
  bar: 4,
  cafe: 1.3,
  bakery: 1.1,
  "fast food": 0.6,
  restaurant: 1,
  grocery: 0.45,
  market: 3.5,
  mall: 2.5,
  shop: 0.35,
  service: 0.15,
  museum: 0.8,
  theatre: 0.8,
  cinema: 5,
  entertainment: 1.5,
  stadium: 2,
  park: 1.2,
  square: 3,
  waterfront: 1,
  sight: 0.3,
  worship: 0.05,
  library: 0.25,
  hotel: 0.45,
  place: 1,
};

/** Values that draw more or less than the rest of their kind. */
const VALUE_FACTORS = new Map([
  ["supermarket", 4],
  ["attraction", 2],
  ["gallery", 0.3],
  ["artwork", 0.3],
  ["memorial", 0.2],
  ["building", 0.3],
  ["fountain", 0.5],
  ["garden", 0.1],
  ["playground", 0.3],
  ["pier", 0.5],
]);

const BRAND = 2.8;
const ARTICLE = 2.5;
const HERITAGE = 1.15;
const ALSO_AN_ATTRACTION = 1.8;
const UNNAMED = 0.3;
/** The draw grows with these powers of the number of translated names, and of the number of tags. */
const LANGUAGES_POWER = 0.8;
const DETAIL_POWER = 0.3;
const MAX_LANGUAGES = 10;
const ORDINARY_TAGS = 10;
const MAX_TAGS = 30;

/** A building of this size, or a park of that, is ordinary. */
const ORDINARY_INDOOR_M2 = 1000;
const ORDINARY_OUTDOOR_M2 = 2000;
const SIZE_POWER = 0.6;
const MAX_INDOOR_FACTOR = 8;
const MAX_OUTDOOR_FACTOR = 60;
/** A shore draws as one restaurant does for each stretch of this length. */
const SHORE_M = 100;

export function isOutdoors(kind: Kind): boolean {
  return kind === "park" || kind === "square" || kind === "waterfront";
}

function fame(type: PlaceType, tags: Tags): number {
  const keys = Object.keys(tags);
  const isChain = (tags.brand ?? tags["brand:wikidata"]) !== undefined;
  // A chain's article says nothing of this branch.
  const hasArticle =
    (tags.wikidata ?? tags.wikipedia) !== undefined && (!isChain || tags.wikidata !== tags["brand:wikidata"]);
  const languages = Math.min(MAX_LANGUAGES, keys.filter((key) => key.startsWith("name:")).length);
  return (
    (isChain ? BRAND : 1) *
    (hasArticle ? ARTICLE * (1 + languages) ** LANGUAGES_POWER : 1) *
    (tags.heritage ? HERITAGE : 1) *
    (tags.tourism === "attraction" && type.value !== "attraction" ? ALSO_AN_ATTRACTION : 1) *
    (tags.name ? 1 : UNNAMED) *
    (Math.min(MAX_TAGS, keys.length) / ORDINARY_TAGS) ** DETAIL_POWER
  );
}

function sizeFactor(kind: Kind, sizeM2: number): number {
  if (sizeM2 === 0) return 1;
  return isOutdoors(kind)
    ? Math.min(MAX_OUTDOOR_FACTOR, (sizeM2 / ORDINARY_OUTDOOR_M2) ** SIZE_POWER)
    : Math.min(MAX_INDOOR_FACTOR, Math.max(1, sizeM2 / ORDINARY_INDOOR_M2) ** SIZE_POWER);
}

/** Expected visits an hour, averaged over the week. A point has no size and no length. */
export function visitsOfPlace(type: PlaceType, tags: Tags, sizeM2: number, lengthM: number): number {
  if (isShore(type)) return (RESTAURANT_VISITS * lengthM) / SHORE_M;
  const draw = DRAWS[type.kind] * (VALUE_FACTORS.get(type.value) ?? 1);
  return RESTAURANT_VISITS * draw * fame(type, tags) * sizeFactor(type.kind, sizeM2);
}
