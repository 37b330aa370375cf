import { distanceToSegment, METRES_PER_DEGREE, metresPerDegreeLon, nearestShare } from "../../../tiles/geo.ts";
import { type Area, areaContains } from "../../osm/areas.ts";
import type { Draft } from "../draft.ts";

/** Metres east and north, or a direction. */
export interface Spot {
  x: number;
  y: number;
}

/** A flat projection of the draft around one place. */
export class Plane {
  readonly draft: Draft;
  private readonly lonScale: number;

  constructor(draft: Draft, lat: number) {
    this.draft = draft;
    this.lonScale = metresPerDegreeLon(lat);
  }

  project(lon: number, lat: number): Spot {
    return { x: lon * this.lonScale, y: lat * METRES_PER_DEGREE };
  }

  spotOf(point: number): Spot {
    return this.project(this.draft.lon[point], this.draft.lat[point]);
  }

  addPoint({ x, y }: Spot): number {
    return this.draft.addPoint(x / this.lonScale, y / METRES_PER_DEGREE);
  }

  sharedPoint({ x, y }: Spot, height: string): number {
    return this.draft.sharedPoint(x / this.lonScale, y / METRES_PER_DEGREE, height);
  }

  contains(area: Area, { x, y }: Spot): boolean {
    return areaContains(this.draft.map, area, x / this.lonScale, y / METRES_PER_DEGREE);
  }
}

export function apartM(a: Spot, b: Spot): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return Math.sqrt(dx * dx + dy * dy);
}

export function between(a: Spot, b: Spot, share: number): Spot {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function headingOf(from: Spot, to: Spot): Spot {
  const lengthM = apartM(from, to);
  return { x: (to.x - from.x) / lengthM, y: (to.y - from.y) / lengthM };
}

export function stepped({ x, y }: Spot, heading: Spot, aheadM: number, leftM: number): Spot {
  return { x: x + heading.x * aheadM - heading.y * leftM, y: y + heading.y * aheadM + heading.x * leftM };
}

/** How far along the segment from a to b its nearest point to a spot lies, from 0 to 1. */
export function shareNearest(a: Spot, b: Spot, { x, y }: Spot): number {
  return nearestShare(a.x - x, a.y - y, b.x - x, b.y - y);
}

/** The spots at the given shares of a segment, but for any within `gapM` of an end or of the one before. */
export function cutsOf(a: Spot, b: Spot, shares: number[], gapM: number): Spot[] {
  const cuts: Spot[] = [];
  for (const share of shares) {
    const cut = between(a, b, share);
    if (apartM(cuts.at(-1) ?? a, cut) >= gapM && apartM(cut, b) >= gapM) cuts.push(cut);
  }
  return cuts;
}

export function awayM(a: Spot, b: Spot, spot: Spot): number {
  return distanceToSegment(a.x - spot.x, a.y - spot.y, b.x - spot.x, b.y - spot.y);
}

/** How far along the segment from a to b it crosses the one from c to d, if it does. */
export function shareCrossing(a: Spot, b: Spot, c: Spot, d: Spot): number | undefined {
  const skew = (b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x);
  const share = ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) / skew;
  const otherShare = ((c.x - a.x) * (b.y - a.y) - (c.y - a.y) * (b.x - a.x)) / skew;
  return share > 0 && share < 1 && otherShare >= 0 && otherShare <= 1 ? share : undefined;
}
