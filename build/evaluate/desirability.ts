import Flatbush from "flatbush";
import { distanceM, distanceToSegment, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { padded, segmentBounds } from "../math/bounds.ts";
import { sum } from "../math/statistics.ts";

/** A venue this near a walk's line is passed. */
export const VICINITY_M = 40;

/** What a walk passes, measured on its line alone, with nothing from the tiles or the search. */
export interface Passing {
  lengthM: number;
  /** For each straight piece of the line that has any, the venues that are nearer to it than to any other piece. */
  venuesBySegment: number[][];
}

/** The paper's equation 2 and its three variants, each still to be divided by the walk's length. */
export const MEASURES = {
  sum: (bySegment: number[][]): number => sum(bySegment.flat()),
  mean: (bySegment: number[][]): number => sum(bySegment.flat()) / (bySegment.flat().length || 1),
  segmentMax: (bySegment: number[][]): number => sum(bySegment.map((visits) => Math.max(...visits))),
  max: (bySegment: number[][]): number => Math.max(0, ...bySegment.flat()),
};
export type Measure = keyof typeof MEASURES;

export function rawDesirability({ lengthM, venuesBySegment }: Passing, visits: Float64Array, measure: Measure): number {
  return MEASURES[measure](venuesBySegment.map((venues) => venues.map((venue) => visits[venue]))) / lengthM;
}

/** The venues on which walks are judged. */
export class Judge {
  private readonly positions: LonLat[];
  private readonly index: Flatbush;

  constructor(positions: LonLat[]) {
    this.positions = positions;
    this.index = new Flatbush(positions.length);
    for (const [lon, lat] of positions) this.index.add(lon, lat);
    this.index.finish();
  }

  /** The venues within a distance of the straight line from a to b, each with its own distance. */
  near([lonA, latA]: LonLat, [lonB, latB]: LonLat, withinM: number): [venue: number, gapM: number][] {
    const scale = metresPerDegreeLon(latA);
    return this.index
      .search(...padded(segmentBounds(lonA, latA, lonB, latB), withinM))
      .map((venue): [number, number] => {
        const [lon, lat] = this.positions[venue];
        const [ay, by] = [(latA - lat) * METRES_PER_DEGREE, (latB - lat) * METRES_PER_DEGREE];
        return [venue, distanceToSegment((lonA - lon) * scale, ay, (lonB - lon) * scale, by)];
      })
      .filter(([, gapM]) => gapM <= withinM);
  }

  passing(line: LonLat[]): Passing {
    const nearest = new Map<number, { segment: number; gapM: number }>();
    let lengthM = 0;
    for (let segment = 1; segment < line.length; segment++) {
      lengthM += distanceM(...line[segment - 1], ...line[segment]);
      for (const [venue, gapM] of this.near(line[segment - 1], line[segment], VICINITY_M)) {
        if (gapM < (nearest.get(venue)?.gapM ?? Infinity)) nearest.set(venue, { segment, gapM });
      }
    }
    const bySegment = line.map((): number[] => []);
    for (const [venue, { segment }] of nearest) bySegment[segment].push(venue);
    return { lengthM, venuesBySegment: bySegment.filter((venues) => venues.length > 0) };
  }
}
