import type { LandmarkCategory } from "../../tiles/landmarks.ts";
import type { Tags } from "../osm/map.ts";

/** By `key=value`, or by key alone for any other value. */
// biome-ignore format: one line a family
const CATEGORY_BY_TAG = new Map<string, LandmarkCategory>(Object.entries({
  "amenity=restaurant": "restaurant", "amenity=fast_food": "fast_food", "amenity=food_court": "fast_food",
  "amenity=cafe": "cafe", "amenity=ice_cream": "ice_cream", "shop=bakery": "bakery", "shop=pastry": "bakery",
  "amenity=bar": "bar", "amenity=nightclub": "bar", "amenity=pub": "pub", "amenity=biergarten": "pub",
  shop: "shop", "shop=supermarket": "supermarket", "shop=department_store": "department_store", "shop=mall": "mall",
  "shop=kiosk": "kiosk", "shop=newsagent": "kiosk", "shop=books": "bookshop", "amenity=marketplace": "market",
  "shop=hairdresser": "hairdresser", "shop=beauty": "hairdresser", "amenity=pharmacy": "pharmacy",
  "amenity=bureau_de_change": "shop", "amenity=car_rental": "shop", "amenity=fuel": "fuel",
  "amenity=bank": "bank", "amenity=atm": "atm", "amenity=post_office": "post_office", "amenity=post_box": "post_box",
  "tourism=hotel": "hotel", "tourism=hostel": "hotel", "tourism=motel": "hotel", "tourism=guest_house": "hotel",
  "leisure=fitness_centre": "gym", "leisure=sports_centre": "gym", "leisure=stadium": "stadium",
  "tourism=museum": "museum", "tourism=gallery": "gallery", "amenity=arts_centre": "gallery",
  "amenity=theatre": "theatre", "amenity=cinema": "cinema", "amenity=library": "library",
  "tourism=attraction": "attraction", "amenity=casino": "attraction", "historic=castle": "attraction",
  "tourism=yes": "attraction", "amenity=community_centre": "community_centre",
  "amenity=place_of_worship": "place_of_worship", "building=church": "church", "building=cathedral": "church",
  "amenity=school": "school", "amenity=university": "university", "amenity=college": "university",
  "amenity=hospital": "hospital", "amenity=clinic": "clinic", "amenity=townhall": "town_hall",
  "amenity=police": "police", "amenity=fire_station": "fire_station",
  "man_made=tower": "tower", "man_made=water_tower": "tower", "man_made=lighthouse": "tower",
  "historic=monument": "monument", "historic=memorial": "monument", "tourism=artwork": "artwork",
  "amenity=fountain": "fountain", "amenity=clock": "clock",
  "leisure=park": "park", "leisure=garden": "park", "leisure=dog_park": "park", "leisure=playground": "playground",
  "building=train_station": "station", "amenity=bus_station": "station",
  "railway=subway_entrance": "subway_entrance", "railway=tram_stop": "tram_stop",
  "highway=bus_stop": "bus_stop",
  "amenity=toilets": "toilets", "room=toilet": "toilets", "room=toilets": "toilets", "room=restroom": "toilets",
  "highway=elevator": "lift", "room=elevator": "lift", "room=stairs": "stairs", "stairs=yes": "stairs",
  "room=lecture": "lecture_hall", "room=auditorium": "lecture_hall", "amenity=lecture_hall": "lecture_hall",
  "information=office": "information", "amenity=reception_desk": "information", "room=reception": "information",
  "vending=public_transport_tickets": "ticket_machine", "amenity=vending_machine": "vending_machine",
  "indoor=room": "room", building: "building",
} as const));

/** The first key that gives a category decides. */
// biome-ignore format: a list
const KEYS = [
  "vending", "amenity", "shop", "historic", "tourism", "leisure", "man_made", "railway", "highway", "information",
  "room", "stairs", "indoor", "building",
];

/** Recognised by their shape, so they need no name. Behind a wall they cannot be seen. */
// biome-ignore format: a list
export const FIXTURES = new Set<LandmarkCategory>([
  "tower", "monument", "statue", "artwork", "fountain", "clock", "playground", "subway_entrance", "bus_stop", "tram_stop",
  "post_box", "toilets", "lift", "stairs", "ticket_machine", "vending_machine", "atm",
]);

/** The fixtures whose name, if the map has one, is nothing that a passer-by would look for. */
// biome-ignore format: a list
export const NAMELESS = new Set<LandmarkCategory>([
  "subway_entrance", "post_box", "toilets", "lift", "stairs", "ticket_machine", "vending_machine", "atm",
]);

/** The fixtures whose room has a sign on its door. */
export const SIGNPOSTED = new Set<LandmarkCategory>(["toilets", "lift", "stairs"]);

/** Places that a passer-by knows for what they are, even if the map has no name. */
// biome-ignore format: a list
export const KNOWN_UNNAMED = new Set<LandmarkCategory>([
  "church", "pharmacy", "fuel", "post_office", "supermarket", "bakery", "kiosk", "station", "information", "lecture_hall",
]);

/** Too small to steer by in a street. */
export const INDOORS_ONLY = new Set<LandmarkCategory>(["vending_machine", "ticket_machine", "atm", "stairs", "room"]);

export const CAMPUSES = new Set<LandmarkCategory>(["university", "hospital"]);

const UNSEEN_MEMORIALS = new Set(["plaque", "blue_plaque", "stolperstein", "bench", "pavement_plaque"]);

export interface Kind {
  category: LandmarkCategory;
  /** The tag that decided it, which tells a shoe shop from a florist. */
  purpose: string;
}

/** Undefined for what is no use as a landmark. */
export function kindOf(tags: Tags): Kind | undefined {
  for (const key of KEYS) {
    const value = tags[key];
    if (value === undefined || value === "no") continue;
    const purpose = `${key}=${value}`;
    const category = CATEGORY_BY_TAG.get(purpose) ?? CATEGORY_BY_TAG.get(key);
    if (category) return isUnseen(tags) ? undefined : { category: refine(category, tags), purpose };
  }
  return undefined;
}

function isUnseen(tags: Tags): boolean {
  const buried = tags.location === "underground" || (tags.building !== undefined && Number(tags.layer) < 0);
  const gone = tags.shop === "vacant" || tags.disused === "yes" || tags.building === "construction";
  return (
    gone || (buried && tags.level === undefined) || UNSEEN_MEMORIALS.has(tags.memorial ?? tags["memorial:type"] ?? "")
  );
}

function refine(category: LandmarkCategory, tags: Tags): LandmarkCategory {
  if (category === "place_of_worship" && tags.religion === "christian") return "church";
  if (category === "monument" || category === "artwork") {
    const form = tags.artwork_type ?? tags.memorial;
    if (form === "statue" || form === "bust") return "statue";
  }
  return category;
}
