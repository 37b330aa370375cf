import { distanceToSegment } from "../../tiles/geo.ts";
import { segmentBounds } from "../math/bounds.ts";
import { type BoxFinder, indexBoxes } from "../math/nearby.ts";
import { type Area, areaContains, findAreas, ringsOf } from "../osm/areas.ts";
import { floorsOf } from "../osm/levels.ts";
import { MISSING_NODE, type OsmMap, type Tags } from "../osm/map.ts";
import type { Plane } from "./plane.ts";

/** A wall this near the eye or its target hides nothing: doors and signs are mapped on the wall itself. */
const TOUCH_M = 0.2;
const ISOVIST_RAYS = 16;
/** The landmark paper's authors count what is in sight within this distance. */
const ISOVIST_M = 20;
const RAYS = Array.from({ length: ISOVIST_RAYS }, (_, ray) => {
  const angle = (2 * Math.PI * (ray + 0.5)) / ISOVIST_RAYS;
  return { dx: ISOVIST_M * Math.cos(angle), dy: ISOVIST_M * Math.sin(angle) };
});
/** A place is mapped somewhere behind its shop front. Deeper than this it has none. */
const MAX_FRONT_DEPTH_M = 15;
/** A corner shop has a second front, a little farther from its point than the first. */
const SECOND_FRONT_M = 5;

/** What blocks the view: building outlines above ground, and rooms and indoor walls on their own floors. */
export class Walls {
  /** ax, ay, bx, by of each wall. */
  private readonly ends: number[] = [];
  /** For each wall, its index in `enclosures`, or beyond them for a free-standing one. */
  private readonly owners: number[] = [];
  /** By owner. Undefined for a building. */
  private readonly floors: (number[] | undefined)[] = [];
  private readonly enclosures: Area[];
  private readonly findWalls: BoxFinder;
  private readonly findEnclosures: BoxFinder;
  private readonly map: OsmMap;

  constructor(map: OsmMap, { eastScale, northScale }: Plane) {
    this.map = map;
    this.enclosures = findAreas(map, (tags) => tags.indoor === "room" || isSolidBuilding(tags));
    const add = (lines: number[][], tags: Tags): void => {
      for (const line of lines) {
        for (let i = 1; i < line.length; i++) {
          const a = line[i - 1];
          const b = line[i];
          if (a === MISSING_NODE || b === MISSING_NODE) continue;
          this.ends.push(
            map.lon[a] * eastScale,
            map.lat[a] * northScale,
            map.lon[b] * eastScale,
            map.lat[b] * northScale,
          );
          this.owners.push(this.floors.length);
        }
      }
      this.floors.push(tags.indoor === "room" || tags.indoor === "wall" ? floorsOf(tags) : undefined);
    };
    for (const area of this.enclosures) add(ringsOf(area), area.tags);
    for (const { nodes, tags } of map.ways) if (tags.indoor === "wall") add([nodes], tags);
    const { ends } = this;
    this.findWalls = indexBoxes(this.owners.length, (i) =>
      segmentBounds(ends[4 * i], ends[4 * i + 1], ends[4 * i + 2], ends[4 * i + 3]),
    );
    this.findEnclosures = indexBoxes(this.enclosures.length, (i) => this.enclosures[i].bounds);
  }

  /** The rooms and buildings that hold a point. */
  around(lon: number, lat: number, level: number): Area[] {
    return this.findEnclosures(lon, lat, 0)
      .filter((owner) => this.standsOn(owner, level) && areaContains(this.map, this.enclosures[owner], lon, lat))
      .map((owner) => this.enclosures[owner]);
  }

  near(x: number, y: number, reachM: number, level: number): number[] {
    return this.findWalls(x, y, reachM).filter((wall) => this.standsOn(this.owners[wall], level));
  }

  /** The walls of `hosts` that can carry the sign of a place mapped at this point inside them. */
  frontsOf(x: number, y: number, level: number, hosts: Area[]): number[] {
    const { ends } = this;
    const own = this.near(x, y, MAX_FRONT_DEPTH_M, level).filter((wall) =>
      hosts.includes(this.enclosures[this.owners[wall]]),
    );
    const depthsM = own.map((wall) =>
      distanceToSegment(ends[4 * wall] - x, ends[4 * wall + 1] - y, ends[4 * wall + 2] - x, ends[4 * wall + 3] - y),
    );
    // The nearest wall is often one shared with the next house, so a front always may lie half the limit deep.
    const limitM = Math.max(MAX_FRONT_DEPTH_M / 2, Math.min(...depthsM) + SECOND_FRONT_M);
    return own.filter((_, i) => depthsM[i] <= Math.min(limitM, MAX_FRONT_DEPTH_M));
  }

  /** How much of the way from (x, y) to (x + dx, y + dy) is clear of `walls`, looking through `fronts`: 0 to 1. */
  clearShare(walls: number[], fronts: number[], x: number, y: number, dx: number, dy: number): number {
    const { ends } = this;
    const touch = TOUCH_M / Math.sqrt(dx * dx + dy * dy);
    let clear = 1;
    for (const wall of walls) {
      const ax = ends[4 * wall] - x;
      const ay = ends[4 * wall + 1] - y;
      const bx = ends[4 * wall + 2] - x;
      const by = ends[4 * wall + 3] - y;
      const sideA = ax * dy - ay * dx;
      const sideB = bx * dy - by * dx;
      if (sideA > 0 === sideB > 0) continue;
      const share = (ax * by - ay * bx) / (sideA - sideB);
      if (share > touch && share < Math.min(clear, 1 - touch) && !fronts.includes(wall)) clear = share;
    }
    return clear;
  }

  /** The area from which a point is in sight, summed over sectors. */
  isovistM2(x: number, y: number, level: number, fronts: number[]): number {
    const walls = this.near(x, y, ISOVIST_M, level);
    let areaM2 = 0;
    for (const { dx, dy } of RAYS) {
      areaM2 += (Math.PI * (this.clearShare(walls, fronts, x, y, dx, dy) * ISOVIST_M) ** 2) / ISOVIST_RAYS;
    }
    return areaM2;
  }

  private standsOn(owner: number, level: number): boolean {
    return this.floors[owner]?.includes(level) ?? level >= 0;
  }
}

export function isSolidBuilding(tags: Tags): boolean {
  if (tags.building === undefined || ["no", "roof", "carport", "bridge"].includes(tags.building)) return false;
  return !(tags.location === "underground" || Number(tags.layer) < 0 || Number(tags["building:min_level"]) > 0);
}
