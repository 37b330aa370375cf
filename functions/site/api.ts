import type { Feature, FeatureCollection, LineString, MultiPolygon } from "geojson";
import type { Bounds, LonLat } from "../../tiles/geo.ts";

export interface Region {
  name: string;
  bounds: Bounds;
  centre: LonLat;
  timeZone: string;
}

export interface Totals {
  distance: number;
  duration: number;
  interest: number;
}

interface Resolved {
  context: { dark: boolean };
}

export interface WalkProperties extends Totals, Resolved {
  shortest: Totals;
  highlights: { name?: string; category: string; location: LonLat }[];
  levels?: number[];
  steps?: {
    instruction: string;
    type: string;
    modifier?: string;
    distance: number;
    location: LonLat;
    level?: number;
  }[];
}

export type Walk = Feature<LineString, WalkProperties>;
export type Reach = Feature<MultiPolygon, Resolved>;

interface Replies {
  regions: { regions: Region[] };
  route: FeatureCollection<LineString, WalkProperties>;
  loop: FeatureCollection<LineString, WalkProperties>;
  isochrone: FeatureCollection<MultiPolygon, Resolved>;
}

const PLAIN_WORDS = new Map([
  ["OutsideCoverage", "There is no street or path near that point. Move it closer to one."],
  ["NoRoute", "No walk is open from there at this hour. Try another point or time, or allow steps."],
  ["TooFar", "That is too far to walk. Bring the ends closer together."],
  ["StorageUnavailable", "The map cannot be read just now. Try again in a moment."],
]);

export function addressOf(endpoint: string, query: Record<string, string>): string {
  return `${new URL("v1/", location.href)}${endpoint}?${new URLSearchParams(query)}`;
}

/** Throws errors whose message can be shown as it is. */
export async function ask<Endpoint extends keyof Replies>(
  endpoint: Endpoint,
  query: Record<string, string> = {},
): Promise<Replies[Endpoint]> {
  const unanswered = (cause: unknown): never => {
    throw new Error("The server did not answer. Check your connection and try again.", { cause });
  };
  const response = await fetch(addressOf(endpoint, query)).catch(unanswered);
  const body = await response.json().catch(unanswered);
  if (!response.ok) throw new Error(PLAIN_WORDS.get(body.code) ?? body.message);
  return body;
}
