import { RamblaError } from "../../tiles/errors.ts";

/** For a file, and for what it inflates to. */
export const MAX_FILE_BYTES = 2 ** 30;
/** The longest string that V8 can hold, rounded down. */
export const MAX_JSON_BYTES = 500 * 2 ** 20;
/** OSM XML, the most repetitive format, gzips by about 10 to 20 times. */
const MAX_INFLATION = 100;
/** OSM XML nests 4 deep, and Overpass JSON 7. */
export const MAX_NESTING = 16;
export const MAX_NODES = 20_000_000;
/** Ways, relations and tagged nodes together. */
export const MAX_FEATURES = 6_000_000;
/** Nodes of a way or members of a relation. OSM allows 2,000 and 32,000. */
export const MAX_PARTS = 100_000;
/** Nodes of all ways and members of all relations together. */
export const MAX_REFERENCES = 50_000_000;

export function mostInflatedBytes(file: Uint8Array): number {
  return Math.min(MAX_FILE_BYTES, 2 ** 24 + MAX_INFLATION * file.length);
}

/** The reader puts the file's name before the problem. */
export function badMap(problem: string): RamblaError {
  return new RamblaError("BadInput", problem);
}

export function overLimit(what: string, limit: number): RamblaError {
  return badMap(`has more than ${limit.toLocaleString("en-US")} ${what}; cut out one city first, with osmium extract`);
}
