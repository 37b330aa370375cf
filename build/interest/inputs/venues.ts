import { distanceM, METRES_PER_DEGREE, metresPerDegreeLon } from "../../../tiles/geo.ts";
import { groupBy } from "../../math/group-by.ts";
import { median } from "../../math/statistics.ts";

export interface CheckinVenue {
  /** As the file has it. Venues that share an id but lie far apart, such as a chain's branches, are kept apart. */
  id: string;
  lon: number;
  lat: number;
  name?: string;
  /** Empty if the file gives none. */
  category: string;
}

/** Strings that repeat, as one small number a row. */
export class LabelColumn {
  readonly labels: string[] = [];
  readonly codes: number[] = [];
  private readonly codeOf = new Map<string, number>();

  push(label: string): void {
    let code = this.codeOf.get(label);
    if (code === undefined) {
      code = this.labels.push(label) - 1;
      this.codeOf.set(label, code);
    }
    this.codes.push(code);
  }

  /** The codes in the order of their labels, which does not depend on the order of the rows. */
  sortedCodes(): number[] {
    return this.labels.toSorted().map((label) => this.codeOf.get(label) as number);
  }

  /** The most frequent label among these rows that is not empty; the first in the alphabet on a tie. */
  commonest(rows: number[], mostLabels = Infinity): string {
    const counts = new Map<string, number>();
    let best = "";
    for (const row of rows) {
      const label = this.labels[this.codes[row]];
      if (!label) continue;
      const count = (counts.get(label) ?? 0) + 1;
      const lead = count - (counts.get(best) ?? 0);
      counts.set(label, count);
      if (lead > 0 || (lead === 0 && label < best)) best = label;
    }
    return counts.size > mostLabels ? "" : best;
  }
}

/** What each row of a check-in file says about its venue. */
export interface VenueColumns {
  id: LabelColumn;
  name: LabelColumn;
  category: LabelColumn;
  lon: number[];
  lat: number[];
}

/** Well beyond a phone's error among tall buildings, so that rows farther apart are at different places. */
const SAME_VENUE_M = 300;

/** A venue may be renamed. With more names than this, the column may hold its visitors', which must not be published. */
const MOST_NAMES = 2;

function medianOf(column: number[], rows: number[]): number {
  return median(rows.map((row) => column[row]));
}

/** Splits the rows of one id into places: those around the median, then the others by cells of that size. */
function splitByPlace(rows: number[], { lon, lat }: VenueColumns): number[][] {
  const centreLon = medianOf(lon, rows);
  const centreLat = medianOf(lat, rows);
  const places = groupBy(rows, (row) => {
    if (distanceM(lon[row], lat[row], centreLon, centreLat) <= SAME_VENUE_M) return "";
    const eastM = (lon[row] - centreLon) * metresPerDegreeLon(centreLat);
    const northM = (lat[row] - centreLat) * METRES_PER_DEGREE;
    return `${Math.round(eastM / SAME_VENUE_M)},${Math.round(northM / SAME_VENUE_M)}`;
  });
  return [...places.keys()].sort().map((cell) => places.get(cell) as number[]);
}

/** The venues, sorted by id, and the index of each row's. Nothing depends on the order of the rows. */
export function groupVenues(columns: VenueColumns): { venues: CheckinVenue[]; venueOfRow: Uint32Array } {
  const rowsOfId = columns.id.labels.map((): number[] => []);
  for (const [row, code] of columns.id.codes.entries()) rowsOfId[code].push(row);
  const venues: CheckinVenue[] = [];
  const venueOfRow = new Uint32Array(columns.lon.length);
  for (const code of columns.id.sortedCodes()) {
    for (const rows of splitByPlace(rowsOfId[code], columns)) {
      for (const row of rows) venueOfRow[row] = venues.length;
      const name = columns.name.commonest(rows, MOST_NAMES);
      venues.push({
        id: columns.id.labels[code],
        lon: medianOf(columns.lon, rows),
        lat: medianOf(columns.lat, rows),
        category: columns.category.commonest(rows),
        ...(name ? { name } : {}),
      });
    }
  }
  return { venues, venueOfRow };
}
