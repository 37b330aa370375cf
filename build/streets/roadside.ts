import { METRES_PER_DEGREE, metresPerDegreeLon, nearestShare } from "../../tiles/geo.ts";
import { BRIDGE, TUNNEL } from "../../tiles/way.ts";
import { boundsOfPoints, segmentBounds } from "../math/bounds.ts";
import { type BoxSearch, searchOver } from "../math/nearby.ts";
import type { Draft, Line } from "./draft.ts";

/** Within 30° a footway runs beside a street. */
const MIN_PARALLEL_COSINE = Math.cos(Math.PI / 6);
/** A crossing that is drawn in parts may stop this far short of the street's centre line. */
const CROSSING_GAP_M = 12;

/** The segments of streets, to be asked which one a footway follows or crosses. */
export class Roadside {
  private readonly draft: Draft;
  private readonly search: BoxSearch;
  private readonly streets: Line[] = [];
  /** By segment, its two points. */
  private readonly ends: number[] = [];
  /** What `gather` found: streets, and the ends of their segments in metres from `origin`. */
  private readonly near: Line[] = [];
  private readonly nearM: number[] = [];
  private nearCount = 0;
  private origin = 0;
  private lonScale = 0;

  constructor(draft: Draft, streets: Line[]) {
    const { lon, lat } = draft;
    const { ends } = this;
    this.draft = draft;
    for (const street of streets) this.addSegments(street);
    this.search = searchOver(this.streets.length, (i) =>
      segmentBounds(lon[ends[2 * i]], lat[ends[2 * i]], lon[ends[2 * i + 1]], lat[ends[2 * i + 1]]),
    );
  }

  private addSegments(street: Line): void {
    for (let i = 1; i < street.points.length; i++) {
      this.streets.push(street);
      this.ends.push(street.points[i - 1], street.points[i]);
    }
  }

  /** Prepares the questions below for a stretch of a line. One search then serves several of its segments. */
  gather({ points, way }: Line, first: number, last: number, reachM: number): void {
    const { lat } = this.draft;
    this.origin = points[first];
    this.lonScale = metresPerDegreeLon(lat[this.origin]);
    const [west, south, east, north] = boundsOfPoints(this.draft, points.slice(first, last + 1));
    const lonReach = reachM / this.lonScale;
    const latReach = reachM / METRES_PER_DEGREE;
    this.nearCount = 0;
    for (const segment of this.search(west - lonReach, south - latReach, east + lonReach, north + latReach)) {
      const street = this.streets[segment];
      const apart = street.way.flags ^ way.flags;
      // A pavement on a bridge is often drawn without the bridge, but a footbridge is not part of the street below.
      const isOverOrUnder = way.kind === "crossing" || (way.kind !== "sidewalk" && way.flags & BRIDGE);
      if (apart & TUNNEL || (apart & BRIDGE && isOverOrUnder)) continue;
      const at = 4 * this.nearCount;
      this.near[this.nearCount++] = street;
      this.nearM[at] = this.eastM(this.ends[2 * segment]);
      this.nearM[at + 1] = this.northM(this.ends[2 * segment]);
      this.nearM[at + 2] = this.eastM(this.ends[2 * segment + 1]);
      this.nearM[at + 3] = this.northM(this.ends[2 * segment + 1]);
    }
  }

  private eastM(point: number): number {
    return (this.draft.lon[point] - this.draft.lon[this.origin]) * this.lonScale;
  }

  private northM(point: number): number {
    return (this.draft.lat[point] - this.draft.lat[this.origin]) * METRES_PER_DEGREE;
  }

  /** The nearest street that runs beside the middle of the segment between two points. */
  beside(a: number, b: number, reachM: number): Line | undefined {
    const { nearM } = this;
    const dx = this.eastM(b) - this.eastM(a);
    const dy = this.northM(b) - this.northM(a);
    const x = this.eastM(a) + dx / 2;
    const y = this.northM(a) + dy / 2;
    let best: Line | undefined;
    let bestSquared = reachM * reachM;
    for (let i = 0; i < this.nearCount; i++) {
      const sx = nearM[4 * i + 2] - nearM[4 * i];
      const sy = nearM[4 * i + 3] - nearM[4 * i + 1];
      const dot = dx * sx + dy * sy;
      if (dot * dot <= MIN_PARALLEL_COSINE ** 2 * (dx * dx + dy * dy) * (sx * sx + sy * sy)) continue;
      const share = nearestShare(nearM[4 * i] - x, nearM[4 * i + 1] - y, nearM[4 * i + 2] - x, nearM[4 * i + 3] - y);
      const offX = nearM[4 * i] + share * sx - x;
      const offY = nearM[4 * i + 1] + share * sy - y;
      // A path that carries on from the end of a street is not beside it.
      const isBeyond = (offX * sx + offY * sy) ** 2 > (offX * sy - offY * sx) ** 2;
      if (isBeyond || offX * offX + offY * offY >= bestSquared) continue;
      best = this.near[i];
      bestSquared = offX * offX + offY * offY;
    }
    return best;
  }

  /** The street that the straight line between two points crosses, or stops just short of. */
  across(a: number, b: number): Line | undefined {
    const { nearM } = this;
    const dx = this.eastM(b) - this.eastM(a);
    const dy = this.northM(b) - this.northM(a);
    const lengthM = Math.sqrt(dx * dx + dy * dy);
    let best: Line | undefined;
    let bestM = lengthM / 2 + CROSSING_GAP_M;
    for (let i = 0; i < this.nearCount; i++) {
      const x = nearM[4 * i] - this.eastM(a);
      const y = nearM[4 * i + 1] - this.northM(a);
      const sx = nearM[4 * i + 2] - nearM[4 * i];
      const sy = nearM[4 * i + 3] - nearM[4 * i + 1];
      const cross = dx * sy - dy * sx;
      const streetM = Math.sqrt(sx * sx + sy * sy);
      if (Math.abs(cross) <= 0.5 * lengthM * streetM) continue;
      // The chord of a bent crossing can miss the end of the street's segment by a little.
      const beyondM = (Math.abs((x * dy - y * dx) / cross - 0.5) - 0.5) * streetM;
      const fromMiddleM = Math.abs((x * sy - y * sx) / cross - 0.5) * lengthM + Math.max(0, beyondM);
      if (beyondM > 2 || fromMiddleM >= bestM) continue;
      best = this.near[i];
      bestM = fromMiddleM;
    }
    return best;
  }
}
