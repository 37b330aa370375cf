import { levelsOf, parseLevels } from "../osm/levels.ts";
import type { OsmMap, Tags } from "../osm/map.ts";
import { kindOf } from "./access.ts";

/** The floors at a line's first and last point. */
type Flight = [from: number, to: number];

export function nearestLevel(levels: number[], wanted: number): number {
  return levels.reduce((best, level) => (Math.abs(level - wanted) < Math.abs(best - wanted) ? level : best));
}

/** Works out the floors of lines that the map leaves open: `level=0;1` does not say which end is the upper. */
export class Floors {
  /** By node, the floors of the level ways and rooms that touch it. */
  private readonly known = new Map<number, number[]>();
  private readonly onGround: Uint8Array;

  constructor(map: OsmMap) {
    this.onGround = new Uint8Array(map.nodeIds.length);
    for (const { nodes, tags } of map.ways) {
      const kind = kindOf(tags);
      if ((!kind && !tags.indoor) || kind === "steps" || kind === "escalator" || kind === "lift") continue;
      if (tags.level === undefined && tags.repeat_on === undefined) {
        if (kind && !tags.tunnel && !tags.indoor && !tags.layer) for (const node of nodes) this.onGround[node] = 1;
      } else if (parseLevels(tags.level).length <= 1) {
        const levels = levelsOf(tags);
        for (const node of nodes) this.note(node, levels);
      }
    }
    for (const [node, tags] of map.nodeTags) {
      if (tags.level !== undefined && (tags.door ?? tags.entrance) !== undefined) this.note(node, levelsOf(tags));
    }
  }

  private note(node: number, levels: number[]): void {
    const known = this.known.get(node) ?? [];
    if (levels.some((level) => !known.includes(level))) this.known.set(node, [...new Set([...known, ...levels])]);
  }

  private at(node: number): number[] {
    return this.known.get(node) ?? (this.onGround[node] ? [0] : []);
  }

  /** The floor of a line without one: the ground, unless both its ends are on one other floor. */
  between(points: number[]): number {
    const first = this.known.get(points[0]);
    const last = first && this.known.get(points[points.length - 1]);
    return first?.length === 1 && last?.length === 1 && first[0] === last[0] ? first[0] : 0;
  }

  /** One flight, or one for each pair of floors where a single line stands for a whole staircase. */
  flightsOf(points: number[], tags: Tags, isStairs: boolean): Flight[] {
    const stated = parseLevels(tags.level ?? tags.repeat_on);
    if (tags.level === undefined || (stated.length <= 1 && !isStairs)) stated.length = Math.min(stated.length, 1);
    if (stated.length <= 1 && !isStairs) return [[stated[0] ?? 0, stated[0] ?? 0]];

    const ends = [points[0], points[points.length - 1]];
    const [first, last] = ends.map((node) => this.at(node));
    const orient = (low: number, high: number): Flight => {
      const fit = (from: number, to: number): number => Number(first.includes(from)) + Number(last.includes(to));
      const lead = fit(low, high) - fit(high, low);
      return (lead === 0 ? /^(down|-)/.test(tags.incline ?? "") : lead < 0) ? [high, low] : [low, high];
    };
    const served = stated.filter((level) => first.includes(level) || last.includes(level));
    if (served.length > 2) return served.slice(1).map((high, i) => orient(served[i], high));

    const guess = stated[0] ?? first[0] ?? last[0] ?? 0;
    const flight = orient(guess, stated.at(-1) ?? guess);
    for (const [end, levels] of [first, last].entries()) {
      // A floor that is only presumed to be the ground does not overrule the line's own tag.
      const isPresumed = !this.known.has(ends[end]) && stated.length > 1 && !stated.includes(0);
      if (levels.length > 0 && !isPresumed) flight[end] = nearestLevel(levels, flight[end]);
      // The next flight of a stair goes on from where this one ends.
      else if (stated.length > 0) this.note(ends[end], [flight[end]]);
    }
    return [flight];
  }
}
