import Flatbush from "flatbush";
import type { Bounds } from "../../tiles/geo.ts";
import { padded } from "./bounds.ts";

/** The numbers of the boxes that touch a box, in no particular order. */
export type BoxSearch = (west: number, south: number, east: number, north: number) => number[];

/** The same for those within `reach` of a point along both axes. */
export type BoxFinder = (x: number, y: number, reach: number) => number[];

export function searchOver(count: number, boxOf: (index: number) => Bounds): BoxSearch {
  if (count === 0) return () => [];
  const index = new Flatbush(count);
  for (let i = 0; i < count; i++) {
    const box = boxOf(i);
    index.add(box[0], box[1], box[2], box[3]);
  }
  index.finish();
  return (west, south, east, north) => index.search(west, south, east, north);
}

export function indexBoxes(count: number, boxOf: (index: number) => Bounds): BoxFinder {
  const search = searchOver(count, boxOf);
  return (x, y, reach) => search(x - reach, y - reach, x + reach, y + reach);
}

/** Finds things by their bounds in degrees. */
export class Nearby<T> {
  private readonly items: readonly T[];
  private readonly search: BoxSearch;

  constructor(items: readonly T[], boundsOf: (item: T) => Bounds) {
    this.items = items;
    this.search = searchOver(items.length, (index) => boundsOf(items[index]));
  }

  /** In the order in which they were given. */
  around(bounds: Bounds, marginM = 0.5): T[] {
    const found = this.search(...padded(bounds, marginM));
    return found.sort((a, b) => a - b).map((index) => this.items[index]);
  }
}
