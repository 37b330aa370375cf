import Flatbush from "flatbush";
import { type Bounds, METRES_PER_DEGREE, metresPerDegreeLon } from "../../../tiles/geo.ts";
import type { Draft } from "../draft.ts";

/** Finds things by their boxes. */
export class Nearby<T> {
  private readonly items: T[];
  private readonly index: Flatbush | undefined;

  constructor(items: T[], boundsOf: (item: T) => Bounds) {
    this.items = items;
    if (items.length === 0) return;
    this.index = new Flatbush(items.length);
    for (const item of items) {
      const bounds = boundsOf(item);
      this.index.add(bounds[0], bounds[1], bounds[2], bounds[3]);
    }
    this.index.finish();
  }

  /** In the order in which they were given. */
  around(bounds: Bounds, marginM = 0.5): T[] {
    const found = this.index?.search(...padded(bounds, marginM)) ?? [];
    return found.sort((a, b) => a - b).map((index) => this.items[index]);
  }
}

export function padded([west, south, east, north]: Bounds, marginM: number): Bounds {
  const width = marginM / metresPerDegreeLon(south);
  const height = marginM / METRES_PER_DEGREE;
  return [west - width, south - height, east + width, north + height];
}

export function boundsOfPoints({ lon, lat }: Draft, points: number[]): Bounds {
  const bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    bounds[0] = Math.min(bounds[0], lon[point]);
    bounds[1] = Math.min(bounds[1], lat[point]);
    bounds[2] = Math.max(bounds[2], lon[point]);
    bounds[3] = Math.max(bounds[3], lat[point]);
  }
  return bounds;
}

export function encloses(outer: Bounds, inner: Bounds): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}
