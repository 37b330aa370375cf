import { InvalidArgumentError } from "commander";
import type { Bounds } from "../../tiles/geo.ts";

/** Standard output is kept for a command's result. */
export function progress(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** `Number` alone reads a blank as 0. */
function toNumber(text: string): number {
  return text.trim() === "" ? Number.NaN : Number(text);
}

export function numberIn(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
    return value;
  };
}

export function wholeNumberIn(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (!(Number.isInteger(value) && value >= min && value <= max)) {
      throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
    }
    return value;
  };
}

/** A box whose east is less than its west crosses the antimeridian. */
export function parseBounds(text: string): Bounds {
  const numbers = text.split(",").map(toNumber);
  const [west, south, east, north] = numbers;
  const isOnEarth = Math.max(Math.abs(west), Math.abs(east)) <= 180 && Math.max(Math.abs(south), Math.abs(north)) <= 90;
  if (numbers.length !== 4 || !isOnEarth) {
    throw new InvalidArgumentError("Give west,south,east,north in degrees, such as 2.15,41.37,2.19,41.41.");
  }
  if (south >= north) throw new InvalidArgumentError("South must be less than north.");
  if (west === east || (west > east && west - east < 180))
    throw new InvalidArgumentError("West must be less than east.");
  return [west, south, east, north];
}

export function parseHttpUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    throw new InvalidArgumentError("Give a URL that starts with https:// or http://.");
  }
  return url;
}
