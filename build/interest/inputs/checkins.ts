import type { InputOptions } from "./options.ts";
import { POSITION_FIELDS, readPositioned } from "./positions.ts";
import { Table } from "./table.ts";
import { requireHours, TIME_FIELDS, timeReader } from "./times.ts";
import { type CheckinVenue, groupVenues, LabelColumn, type VenueColumns } from "./venues.ts";

/** One entry a check-in in each column, sorted by time, venue and user, whatever the file's order. */
export interface Checkins {
  venues: CheckinVenue[];
  /** An index into `venues`. */
  venue: Uint32Array;
  timeS: Float64Array;
  /** From 0 up to `userCount`, or -1 where the user is blank. Absent if the file names nobody. */
  user?: Int32Array;
  userCount: number;
  badRows: number;
}

export const PLACE_FIELDS = {
  ...POSITION_FIELDS,
  name: ["venue_name", "poi_name", "place_name", "location_name", "spot_name", "name", "title"],
  category: [
    ...["venue_category_name", "category_name", "poi_catname", "catname", "cat_name", "category", "venue_category"],
    ...["poi_category", "place_category", "cat", "venue_type", "place_type", "poi_type", "type", "category_id"],
    ...["venue_category_id", "poi_catid"],
  ],
};

const FIELDS = {
  ...PLACE_FIELDS,
  ...TIME_FIELDS,
  venue: [
    ...["venue_id", "poi_id", "place_id", "location_id", "loc_id", "spot_id", "business_id", "poi_idx", "venue_idx"],
    ...["venue", "poi", "place", "vid"],
  ],
  user: [
    "user_id",
    "user_idx",
    "uid",
    "user",
    "user_name",
    "visitor_id",
    "visitor",
    "person_id",
    "person",
    "device_id",
    "customer_id",
  ],
};

function rankUsers(users: LabelColumn): { userOfRow: Int32Array; userCount: number } {
  const named = users.sortedCodes().filter((code) => users.labels[code] !== "");
  const rankOfCode = new Int32Array(users.labels.length).fill(-1);
  for (const [rank, code] of named.entries()) rankOfCode[code] = rank;
  return { userOfRow: new Int32Array(users.codes).map((code) => rankOfCode[code]), userCount: named.length };
}

export function readCheckins(path: string, options: InputOptions): Checkins {
  const table = new Table(path, { ...options, fields: FIELDS, required: ["lat", "lon", "time"] });
  const timeOf = timeReader(table, options.clock);
  const hasIds = table.header("venue") !== undefined;
  const columns: VenueColumns = {
    id: new LabelColumn(),
    name: new LabelColumn(),
    category: new LabelColumn(),
    lon: [],
    lat: [],
  };
  const users = new LabelColumn();
  const timesS: number[] = [];
  const { badRows } = readPositioned(table, options.bounds, (row, [lon, lat]) => {
    const name = row.text("name");
    const category = row.text("category");
    const id = hasIds ? row.text("venue") : `${lon},${lat},${name || category}`;
    if (!id) throw row.bad("venue", "is missing");
    timesS.push(timeOf(row));
    columns.id.push(id);
    columns.name.push(name);
    columns.category.push(category);
    columns.lon.push(lon);
    columns.lat.push(lat);
    users.push(row.text("user"));
  });
  requireHours(table, timesS, options.clock);
  if (!hasIds) table.warn("there is no venue column, so a venue is the rows with exactly the same position and name");
  if (!table.header("category")) table.warn("there is no category column, so homes and offices cannot be told by it");

  const { venues, venueOfRow } = groupVenues(columns);
  const { userOfRow, userCount } = rankUsers(users);
  const compare = (a: number, b: number): number =>
    timesS[a] - timesS[b] || venueOfRow[a] - venueOfRow[b] || userOfRow[a] - userOfRow[b];
  const rows = timesS
    .map((_, row) => row)
    .sort(compare)
    // One person cannot check in twice in one second; overlapping exports repeat rows.
    .filter((row, at, sorted) => at === 0 || userOfRow[row] < 0 || compare(row, sorted[at - 1]) !== 0);
  return {
    venues,
    venue: new Uint32Array(rows.map((row) => venueOfRow[row])),
    timeS: new Float64Array(rows.map((row) => timesS[row])),
    ...(userCount > 0 ? { user: new Int32Array(rows.map((row) => userOfRow[row])) } : {}),
    userCount,
    badRows,
  };
}
