import { Bends } from "./bends.ts";
import type { Ground } from "./ground.ts";
import { apartM, awayM, between, type Spot } from "./plane.ts";
import { findPosts, type Post } from "./posts.ts";

export interface Link {
  from: Spot;
  to: Spot;
  /** It has a wall on its right. */
  isAlongWall: boolean;
}

/** Work grows with the square of these. The most detailed square of Manhattan has a third as many. */
const MAX_WALLS = 20_000;
const MAX_BENDS = 2000;
export const MAX_STOPS = 1000;

/** The slack of a stop that only gives points somewhere near to snap to. */
export const LOOSE = 0.2;
const MAX_FILLERS = 40;
const MAX_GRID_SPOTS = 400;

/**
 * The lines laid across one ground: a greedy spanner of its stops. Pairs are taken nearest first, and a pair gets its
 * shortest line only if the lines so far do not already join it nearly as well.
 */
export class Web {
  readonly links: Link[] = [];
  readonly posts: Post[][];
  private readonly ground: Ground;
  private readonly stops: Spot[] = [];
  private readonly indices = new Map<Spot, number>();
  private readonly slacks: number[] = [];
  /** Between every two stops, by the lines so far. */
  private readonly lengthsM: number[][] = [];
  private readonly linked = new Map<Spot, Spot[]>();
  private wovenCount = 0;
  private bends: Bends | undefined;

  /** Undefined for a ground too detailed to cross in bounded time. */
  static over(ground: Ground, entryCount: number): Web | undefined {
    if (ground.wallCount > MAX_WALLS || entryCount > MAX_STOPS) return undefined;
    const web = new Web(ground);
    return web.bendPosts().length > MAX_BENDS ? undefined : web;
  }

  private constructor(ground: Ground) {
    this.ground = ground;
    this.posts = findPosts(ground);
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

  /** Lays a line whose ends are stops. */
  lay(line: Spot[], isAlongWall = false): void {
    let lengthM = 0;
    for (let i = 1; i < line.length; i++) {
      const [from, to] = [line[i - 1], line[i]];
      lengthM += apartM(from, to);
      if (from === to || this.linked.get(from)?.includes(to) || this.linked.get(to)?.includes(from)) continue;
      this.linked.set(from, [...(this.linked.get(from) ?? []), to]);
      this.links.push({ from, to, isAlongWall });
    }
    this.join(line[0], line[line.length - 1], lengthM);
  }

  /** Joins the stops added since the last call to each other and to the rest. */
  weave(): void {
    const { stops, slacks, lengthsM, ground } = this;
    const limitM = (a: number, b: number): number => lengthsM[a][b] / (1 + slacks[a] + slacks[b]);
    const pairs: { a: number; b: number; straightM: number }[] = [];
    for (let a = this.wovenCount; a < stops.length; a++) {
      for (let b = 0; b < a; b++) {
        const straightM = apartM(stops[a], stops[b]);
        if (straightM < limitM(a, b)) pairs.push({ a, b, straightM });
      }
    }
    this.wovenCount = stops.length;
    const hidden: typeof pairs = [];
    for (const pair of pairs.sort((first, second) => first.straightM - second.straightM)) {
      const { a, b, straightM } = pair;
      if (straightM >= limitM(a, b)) continue;
      if (ground.walls.isClear(stops[a], stops[b])) this.lay([stops[a], stops[b]]);
      else hidden.push(pair);
    }
    for (const { a, b, straightM } of hidden) {
      if (straightM >= limitM(a, b)) continue;
      this.bends ??= new Bends(ground.walls, this.bendPosts());
      const line = this.bends.lineBetween(stops[a], stops[b], limitM(a, b));
      if (line) this.lay(line);
    }
  }

  /** Adds stops, the remotest first, until no part of the ground is further than `reachM` from a line. */
  fill(reachM: number): void {
    const spots = [...this.gridSpots(reachM), ...this.posts.flat()];
    const gapsM = spots.map((spot) =>
      this.stops.reduce((least, stop) => Math.min(least, apartM(stop, spot)), Infinity),
    );
    let measured = 0;
    for (let fillers = 0; fillers < MAX_FILLERS; fillers++) {
      const fresh = this.links.slice(measured);
      measured = this.links.length;
      let remotest = 0;
      for (const [i, spot] of spots.entries()) {
        for (let j = 0; j < fresh.length && gapsM[i] > reachM; j++) {
          gapsM[i] = Math.min(gapsM[i], awayM(fresh[j].from, fresh[j].to, spot));
        }
        if (gapsM[i] > gapsM[remotest]) remotest = i;
      }
      if (!(gapsM[remotest] > reachM)) return;
      gapsM[remotest] = 0;
      this.addStop(spots[remotest], LOOSE);
      this.weave();
    }
  }

  private gridSpots(spacingM: number): Spot[] {
    const { plane, bounds } = this.ground;
    const [low, high] = [plane.project(bounds[0], bounds[1]), plane.project(bounds[2], bounds[3])];
    const [columns, rows] = [high.x - low.x, high.y - low.y].map((sideM) =>
      Math.min(Math.ceil(sideM / spacingM), Math.sqrt(MAX_GRID_SPOTS)),
    );
    const spots: Spot[] = [];
    for (let column = 0.5; column < columns; column++) {
      for (let row = 0.5; row < rows; row++) {
        const spot = { x: between(low, high, column / columns).x, y: between(low, high, row / rows).y };
        if (this.ground.isRoomy(spot)) spots.push(spot);
      }
    }
    return spots;
  }

  private bendPosts(): Post[] {
    return [...new Set(this.posts.flat())].filter(({ bend }) => bend);
  }
}
