import type { Tags } from "../osm/map.ts";
import type { Kind } from "./kinds.ts";
import { isShore, type PlaceType } from "./tags.ts";

/** The draw of an ordinary place of each kind, in restaurants. */
export const DRAWS: Record<Kind, number> = {
  bar: 6,
  cafe: 2,
  bakery: 2,
  "fast food": 1,
  restaurant: 1,
  grocery: 1.2,
  market: 5,
  mall: 5,
  shop: 0.7,
  service: 0.4,
  museum: 2,
  theatre: 2,
  cinema: 12,
  entertainment: 4,
  stadium: 5,
  park: 3,
  square: 5,
  waterfront: 3,
  sight: 0.7,
  worship: 0.1,
  library: 0.5,
  hotel: 1,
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

export const P: Record<string, number> = {
  wiki: 3,
  lang: 0.5,
  heritage: 1.3,
  brand: 1.5,
  unnamed: 0.3,
  size: 0.5,
  open: 0.5,
  hours: 1,
  web: 1,
  spacing: 50,
  attraction: 2,
};

/** Check-ins an hour at an ordinary restaurant. */
const RESTAURANT_VISITS = 0.0003;

/** A shop of this size, or a park of that, is ordinary. */
const ORDINARY_INDOOR_M2 = 1000;
const ORDINARY_OUTDOOR_M2 = 2000;
const MAX_SIZE_FACTOR = 40;
/** A shore draws as one restaurant does for each stretch of this length. */
const SHORE_M = 50;

export function isOutdoors(kind: Kind): boolean {
  return kind === "park" || kind === "square" || kind === "waterfront";
}

function fame(tags: Tags): number {
  // A chain's articles and translations are about the chain, and say nothing of this branch.
  if (tags.brand ?? tags["brand:wikidata"]) return P.brand;
  let factor = 1;
  if (tags.wikidata ?? tags.wikipedia) {
    const languages = Object.keys(tags).filter((key) => key.startsWith("name:")).length;
    factor *= P.wiki * (1 + Math.min(languages, 15)) ** P.lang;
  }
  if (tags.heritage) factor *= P.heritage;
  if (!tags.name) factor *= P.unnamed;
  return factor;
}

/** Expected visits an hour, averaged over the week. A point has no size. */
export function visitsOfPlace(type: PlaceType, tags: Tags, sizeM2: number, lengthM: number): number {
  if (isShore(type)) return (RESTAURANT_VISITS * lengthM) / SHORE_M;
  const size = isOutdoors(type.kind)
    ? ((sizeM2 || ORDINARY_OUTDOOR_M2) / ORDINARY_OUTDOOR_M2) ** P.open
    : Math.max(1, sizeM2 / ORDINARY_INDOOR_M2) ** P.size;
  const sight = tags.tourism === "attraction" && type.value !== "attraction" ? P.attraction : 1;
  const draw =
    DRAWS[type.kind] *
    (VALUE_FACTORS.get(type.value) ?? 1) *
    sight *
    (tags.opening_hours ? P.hours : 1) *
    (tags.website ? P.web : 1);
  return RESTAURANT_VISITS * draw * fame(tags) * Math.min(MAX_SIZE_FACTOR, size);
}
