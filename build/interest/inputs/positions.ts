import { type Bounds, type LonLat, unwrapLon } from "../../../tiles/geo.ts";
import { BadRow, type Row } from "./row.ts";
import type { RowCounts, Table } from "./table.ts";

export const POSITION_FIELDS = {
  lat: ["latitude", "venue_lat", "venue_latitude", "poi_lat", "location_lat", "lat_deg", "y"],
  lon: [
    "longitude",
    "lng",
    "long",
    "venue_lon",
    "venue_lng",
    "venue_longitude",
    "poi_lon",
    "location_lng",
    "lon_deg",
    "x",
  ],
};
type PositionField = keyof typeof POSITION_FIELDS;

/** About a kilometre, so that a place just off a small map is not taken for another city's. */
const MARGIN_DEG = 0.01;

function isOnMap([west, south, east, north]: Bounds, lon: number, lat: number): boolean {
  const nearLon = unwrapLon(lon, west);
  return (
    nearLon >= west - MARGIN_DEG &&
    nearLon <= east + MARGIN_DEG &&
    lat >= south - MARGIN_DEG &&
    lat <= north + MARGIN_DEG
  );
}

/**
 * Reads a table whose rows have a position, continuous with the map's. Rows off the map are kept, but it fails if
 * all of them are, or if more would be on it with latitude and longitude exchanged.
 */
export function readPositioned<Field extends string>(
  table: Table<Field | PositionField>,
  bounds: Bounds | undefined,
  visit: (row: Row<Field | PositionField>, position: LonLat) => void,
): RowCounts {
  let onMap = 0;
  let onMapIfSwapped = 0;
  let example = "";
  const refuseSwapped = (): void => {
    if (onMapIfSwapped <= onMap) return;
    throw table.error(
      `latitude and longitude are swapped: ${onMapIfSwapped} rows lie on the map once they are exchanged, and ${onMap} ` +
        "as they stand. Exchange the two column names",
    );
  };
  let counts: RowCounts;
  try {
    counts = table.read((row) => {
      const lat = row.number("lat");
      const lon = row.number("lon");
      if (bounds && isOnMap(bounds, lon, lat)) onMap++;
      else if (bounds && isOnMap(bounds, lat, lon)) onMapIfSwapped++;
      if (Math.abs(lat) > 90) throw row.bad("lat", "is not between -90 and 90 degrees");
      if (Math.abs(lon) > 180) throw row.bad("lon", "is not between -180 and 180 degrees");
      if (lat === 0 && lon === 0) throw new BadRow("the position 0, 0 stands for a missing one");
      example ||= `line ${row.line} is at latitude ${lat}, longitude ${lon}`;
      visit(row, [bounds ? unwrapLon(lon, bounds[0]) : lon, lat]);
    });
  } finally {
    // East of 90° a swap leaves no usable row, and is the better explanation.
    refuseSwapped();
  }
  if (bounds && onMap === 0) {
    const [west, south, east, north] = bounds.map((degrees) => degrees.toFixed(3));
    throw table.error(
      `no row lies on the map, which spans latitudes ${south} to ${north} and longitudes ${west} to ${east}: ${example}`,
    );
  }
  return counts;
}
