import { Bends } from "./bends.ts";
import type { Ground } from "./ground.ts";
import { apartM, type Spot } from "./plane.ts";
import { findPosts, type Post } from "./posts.ts";

export interface Link {
  from: Spot;
  to: Spot;
  /** It has a wall on its right. */
  isAlongWall: boolean;
}

/** Work grows with the square of these. No ground of Milan, Helsinki or midtown Manhattan reaches them. */
const MAX_WALLS = 20_000;
const MAX_BENDS = 2000;
export const MAX_STOPS = 1000;
const MAX_STOPS_TIMES_BENDS = 400_000;

/** The slack of a stop that only gives points somewhere near to snap to. */
export const LOOSE = 0.3;
/** A share of a short walk is next to nothing, so a pair may also lose a metre for each 2% of slack, up to this. */
const MAX_SLACK_M = 1.5;
/** A pair of stops is sorted as one number, with its length in centimetres above the two indices. */
const PAIR_BASE = 2 ** 13;

/**
 * The lines laid across one ground: a greedy spanner of its stops. Pairs are taken nearest first, and a pair gets its
 * shortest line only if the lines so far do not already join it nearly as well.
 */
export class Web {
  readonly links: Link[] = [];
  private readonly ground: Ground;
  readonly stops: Spot[] = [];
  private readonly indices = new Map<Spot, number>();
  private readonly slacks: number[] = [];
  /** Between every two stops, by the lines so far. */
  private readonly lengthsM: number[][] = [];
  private readonly linked = new Map<Spot, Spot[]>();
  private wovenCount = 0;
  private knownPosts: Post[][] | undefined;
  private bends: Bends | undefined;

  /** Undefined for a ground too detailed to cross in bounded time. */
  static over(ground: Ground, entries: { stops: Spot[] }[]): Web | undefined {
    const stopCount = entries.flatMap(({ stops }) => stops).length;
    if (ground.wallCount > MAX_WALLS || stopCount > MAX_STOPS) return undefined;
    const web = new Web(ground);
    const maxBends = Math.min(MAX_BENDS, MAX_STOPS_TIMES_BENDS / stopCount);
    // A wall seldom makes more than two bends, so most grounds need no count.
    return 2 * ground.wallCount > maxBends && web.bendPosts().length > maxBends ? undefined : web;
  }

  private constructor(ground: Ground) {
    this.ground = ground;
  }

  /** Found on demand: most squares are crossed without a bend. */
  get posts(): Post[][] {
    this.knownPosts ??= findPosts(this.ground);
    return this.knownPosts;
  }

  /** A walk between two stops may be longer than the shortest by the sum of their slacks, as a share. */
  addStop(spot: Spot, slack: number): void {
    if (this.indices.has(spot)) return;
    this.indices.set(spot, this.stops.length);
    for (const row of this.lengthsM) row.push(Infinity);
    this.lengthsM.push([...this.stops.map(() => Infinity), 0]);
    this.stops.push(spot);
    this.slacks.push(slack);
  }

  /** Records that some way of this length joins two stops. */
  join(from: Spot, to: Spot, lengthM: number): void {
    const { lengthsM } = this;
    const viaFrom = lengthsM[this.indices.get(from) as number];
    const viaTo = lengthsM[this.indices.get(to) as number];
    const nearFrom: number[] = [];
    const nearTo: number[] = [];
    for (let stop = 0; stop < lengthsM.length; stop++) {
      if (viaFrom[stop] + lengthM < viaTo[stop]) nearFrom.push(stop);
      else if (viaTo[stop] + lengthM < viaFrom[stop]) nearTo.push(stop);
    }
    for (const a of nearFrom) {
      for (const b of nearTo) {
        const throughM = viaFrom[a] + lengthM + viaTo[b];
        if (throughM >= lengthsM[a][b]) continue;
        lengthsM[a][b] = throughM;
        lengthsM[b][a] = throughM;
      }
    }
  }

  /** Lays a line. Its bends become stops that ask for nothing, so that later walks can share its parts. */
  lay(line: Spot[], isAlongWall = false): void {
    for (const spot of line) this.addStop(spot, Infinity);
    for (let i = 1; i < line.length; i++) {
      const [from, to] = [line[i - 1], line[i]];
      if (from === to || this.linked.get(from)?.includes(to) || this.linked.get(to)?.includes(from)) continue;
      this.linked.set(from, [...(this.linked.get(from) ?? []), to]);
      this.links.push({ from, to, isAlongWall });
      this.join(from, to, apartM(from, to));
    }
  }

  /** Joins the stops added since the last call to each other and to the rest. */
  weave(): void {
    const { stops, ground } = this;
    const pairs: number[] = [];
    for (let a = this.wovenCount; a < stops.length; a++) {
      for (let b = 0; b < a; b++) {
        const straightM = apartM(stops[a], stops[b]);
        if (straightM < this.limitM(a, b)) pairs.push((Math.round(100 * straightM) * PAIR_BASE + a) * PAIR_BASE + b);
      }
    }
    this.wovenCount = stops.length;
    const hidden: number[] = [];
    for (const pair of new Float64Array(pairs).sort()) {
      const rest = Math.floor(pair / PAIR_BASE);
      const a = rest - Math.floor(rest / PAIR_BASE) * PAIR_BASE;
      const b = pair - rest * PAIR_BASE;
      if (apartM(stops[a], stops[b]) >= this.limitM(a, b)) continue;
      if (ground.walls.isClear(stops[a], stops[b])) this.lay([stops[a], stops[b]]);
      else hidden.push(a, b);
    }
    for (let i = 0; i < hidden.length; i += 2) {
      const [from, to] = [stops[hidden[i]], stops[hidden[i + 1]]];
      const limitM = this.limitM(hidden[i], hidden[i + 1]);
      if (apartM(from, to) >= limitM) continue;
      this.bends ??= new Bends(ground.walls, this.bendPosts());
      const line = this.bends.lineBetween(from, to, limitM);
      if (line) this.lay(line);
    }
  }

  /** A new line between two stops is worth laying if it is shorter than this. */
  private limitM(a: number, b: number): number {
    const slack = this.slacks[a] + this.slacks[b];
    if (slack === Infinity) return 0;
    return (this.lengthsM[a][b] - Math.min(MAX_SLACK_M, 50 * slack)) / (1 + slack);
  }

  private bendPosts(): Post[] {
    return [...new Set(this.posts.flat())].filter(({ bend }) => bend);
  }
}
