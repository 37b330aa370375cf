import { RamblaError } from "../../tiles/errors.ts";
import { LANDMARK_CATEGORIES, type LandmarkCategory } from "../../tiles/landmarks.ts";
import { readTable } from "../interest/inputs/table.ts";

/** For each role, how much each category has to do with it, from 0 to 1. */
export type RoleTable = Map<string, Map<LandmarkCategory, number>>;

/** Each role costs two bytes a landmark in the tiles. */
const MAX_ROLES = 16;
const UNLISTED_RELEVANCE = 0.2;

/** Model-labelled: what each role comes for (0.9), then what it often uses (0.6). */
const SHIPPED_ROLES: Record<string, [main: LandmarkCategory[], usual: LandmarkCategory[]]> = {
  shopper: [
    ["shop", "supermarket", "department_store", "mall", "market", "bookshop", "pharmacy", "bakery"],
    ["cafe", "fast_food", "restaurant", "ice_cream", "kiosk", "hairdresser", "bank", "atm", "toilets", "information"],
  ],
  staff: [
    ["room", "cafe", "restaurant", "station", "subway_entrance", "bank", "post_office"],
    ["fast_food", "bakery", "pub", "supermarket", "pharmacy", "gym", "building", "lift", "bus_stop", "tram_stop"],
  ],
  student: [
    ["lecture_hall", "library", "university", "school", "bookshop", "cafe", "fast_food"],
    ["bar", "pub", "cinema", "gym", "supermarket", "park", "room", "vending_machine", "subway_entrance", "tram_stop"],
  ],
  tourist: [
    ["attraction", "museum", "monument", "statue", "church", "tower", "hotel", "theatre", "fountain", "information"],
    ["restaurant", "cafe", "gallery", "park", "market", "department_store", "station", "town_hall", "place_of_worship"],
  ],
};

/** From a CSV file of role, category and relevance, or else the shipped table. Roles are in alphabetical order. */
export function readRoles(path: string | undefined, progress?: (message: string) => void): RoleTable {
  const table: RoleTable = new Map();
  const set = (role: string, category: LandmarkCategory, relevance: number): void => {
    table.set(role, (table.get(role) ?? new Map()).set(category, relevance));
  };
  if (path === undefined) {
    for (const [role, [main, usual]] of Object.entries(SHIPPED_ROLES)) {
      for (const category of main) set(role, category, 0.9);
      for (const category of usual) set(role, category, 0.6);
    }
    return table;
  }
  const fields = { role: [], category: [], relevance: ["sem_rel"] };
  readTable(path, { fields, required: ["role", "category", "relevance"], progress }, (row) => {
    const category = LANDMARK_CATEGORIES.find((known) => known === row.text("category").toLowerCase());
    const role = row.text("role").toLowerCase();
    const relevance = row.number("relevance");
    if (!/^[\p{L}\d_-]{1,32}$/u.test(role)) throw row.bad("role", "is not one word of at most 32 letters");
    if (!category) throw row.bad("category", "is not a landmark category, such as cafe or bus_stop");
    if (relevance < 0 || relevance > 1) throw row.bad("relevance", "is not from 0 to 1");
    set(role, category, relevance);
  });
  if (table.size > MAX_ROLES)
    throw new RamblaError("BadInput", `${path} has ${table.size} roles; the limit is ${MAX_ROLES}.`);
  return new Map([...table].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** First for a walker without a role, who is taken to have the role to which it matters most, then for each role. */
export function relevanceOf(table: RoleTable, category: LandmarkCategory): number[] {
  const byRole = [...table.values()].map((relevance) => relevance.get(category) ?? UNLISTED_RELEVANCE);
  return [Math.max(...byRole), ...byRole];
}
