import type { Tags } from "../osm/map.ts";
import type { Kind } from "./kinds.ts";

/** What a map object is, as an attraction. */
export interface PlaceType {
  kind: Kind;
  /** The tag that decided it. */
  key: string;
  value: string;
}

/** The keys that say what an object is, in order of precedence. */
const KEYS = [
  "amenity",
  "shop",
  "tourism",
  "leisure",
  "historic",
  "place",
  "natural",
  "waterway",
  "man_made",
  "office",
];

/** `key=*` covers the values that no row names. */
const TAGS: [Kind | "errand", key: string, values: string][] = [
  ["bar", "amenity", "bar pub biergarten nightclub karaoke_box"],
  ["cafe", "amenity", "cafe"],
  ["cafe", "shop", "coffee tea"],
  ["bakery", "amenity", "ice_cream"],
  ["bakery", "shop", "bakery pastry confectionery chocolate"],
  ["fast food", "amenity", "fast_food food_court"],
  ["restaurant", "amenity", "restaurant"],
  ["grocery", "shop", "supermarket convenience deli greengrocer butcher cheese seafood health_food wine alcohol"],
  ["market", "amenity", "marketplace"],
  ["mall", "shop", "mall department_store"],
  ["service", "amenity", "pharmacy"],
  ["service", "shop", "chemist hairdresser beauty massage tattoo optician tailor kiosk newsagent tobacco"],
  ["errand", "shop", "no vacant car car_repair car_parts tyres fuel laundry dry_cleaning copyshop funeral_directors"],
  ["errand", "shop", "storage_rental money_lender pawnbroker travel_agency estate_agent insurance trade wholesale"],
  ["errand", "shop", "medical_supply hearing_aids locksmith outpost bookmaker lottery"],
  ["shop", "shop", "*"],
  ["museum", "tourism", "museum gallery zoo aquarium"],
  ["museum", "amenity", "planetarium"],
  ["theatre", "amenity", "theatre arts_centre concert_hall music_venue"],
  ["cinema", "amenity", "cinema"],
  ["entertainment", "amenity", "casino events_venue conference_centre exhibition_centre"],
  ["entertainment", "leisure", "bowling_alley amusement_arcade ice_rink escape_game water_park miniature_golf"],
  ["entertainment", "tourism", "theme_park"],
  ["stadium", "leisure", "stadium"],
  ["park", "leisure", "park garden playground"],
  ["square", "place", "square"],
  ["waterfront", "natural", "beach water coastline"],
  ["waterfront", "waterway", "river canal riverbank"],
  ["waterfront", "leisure", "marina"],
  ["waterfront", "man_made", "pier"],
  ["sight", "tourism", "attraction viewpoint artwork"],
  ["sight", "amenity", "fountain"],
  ["sight", "man_made", "lighthouse"],
  ["sight", "historic", "monument memorial castle palace fort ruins archaeological_site city_gate tower ship building"],
  ["worship", "amenity", "place_of_worship monastery"],
  ["library", "amenity", "library"],
  ["hotel", "tourism", "hotel hostel"],
];

const PURPOSES = new Map<string, Kind | "errand">(
  TAGS.flatMap(([purpose, key, values]) => values.split(" ").map((value) => [`${key}=${value}`, purpose] as const)),
);

const DWELLINGS = /^(house|detached|semidetached_house|terrace|bungalow|apartments|residential|dormitory)$/;
const DULL_WATER = /^(wastewater|basin|ditch|drain|stream|reflecting_pool)$/;

function isOffLimits(tags: Tags): boolean {
  return (
    tags.access === "private" ||
    tags.access === "no" ||
    tags.disused === "yes" ||
    tags["garden:type"] === "residential" ||
    tags["garden:type"] === "private" ||
    (tags.waterway !== undefined && tags.tunnel !== undefined && tags.tunnel !== "no") ||
    DULL_WATER.test(tags.water ?? "")
  );
}

function taggedType(tags: Tags, admits: (type: PlaceType) => boolean): PlaceType | undefined {
  let admitted: PlaceType | undefined;
  for (const key of KEYS) {
    const value = tags[key]?.split(";")[0];
    if (value === undefined || (key === "historic" && DWELLINGS.test(tags.building ?? ""))) continue;
    const purpose = PURPOSES.get(`${key}=${value}`) ?? PURPOSES.get(`${key}=*`) ?? "errand";
    if (purpose !== "errand") return { kind: purpose, key, value };
    if (admits({ kind: "place", key, value })) admitted ??= { kind: "place", key, value };
  }
  // A named pedestrian area is a square, though few are tagged as one.
  const isSquare = tags.highway === "pedestrian" && (tags.area === "yes" || tags.type === "multipolygon") && tags.name;
  return isSquare ? { kind: "square", key: "place", value: "square" } : admitted;
}

/** Undefined for what draws nobody. `admits` lets in types that the table leaves out. */
export function placeTypeOf(tags: Tags, admits: (type: PlaceType) => boolean): PlaceType | undefined {
  const type = taggedType(tags, admits);
  return type && !isOffLimits(tags) ? type : undefined;
}

/** Whether it is a shore or bank, whose draw goes with its length. */
export function isShore({ key, value }: PlaceType): boolean {
  return key === "waterway" || (key === "natural" && value !== "beach");
}

/** Shop values that name the shop, and not what it sells. */
const SHOP_NOUNS =
  /^(supermarket|deli|greengrocer|butcher|bakery|mall|department_store|chemist|hairdresser|optician|tailor|kiosk|newsagent|florist|boutique)$/;

/** The plain word or two that users see. */
export function labelOfType(type: PlaceType): string {
  const { kind, key, value } = type;
  if (isShore(type)) return "waterfront";
  if (key === "historic" && value === "building") return "historic building";
  if (value === "place_of_worship") return "religious site";
  if (value === "yes" || !/^[a-z]+(_[a-z]+)?$/.test(value)) return kind;
  if (key !== "shop" || SHOP_NOUNS.test(value)) return value.replace("_", " ");
  return value.includes("_") ? "shop" : `${value.replace(/^(book|shoe|toy|sport)s$/, "$1")} shop`;
}
