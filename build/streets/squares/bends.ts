import FlatQueue from "flatqueue";
import { CLEARANCE_M } from "../../../tiles/way.ts";
import { apartM, type Spot } from "./plane.ts";
import type { Post } from "./posts.ts";
import type { Walls } from "./walls.ts";

/** Shortest lines from one spot to every bend. */
interface Tree {
  lengthsM: Float64Array;
  /** The bend before each, or -1. */
  parents: Int32Array;
}

/** A shortest line only bends where it wraps a corner. The slack allows for ends that stand off the walls. */
function wraps({ x, y, bend }: Post, other: Spot): boolean {
  if (!bend) return false;
  const leftOfBeforeM = bend[0].x * (other.y - y) - bend[0].y * (other.x - x);
  const leftOfAfterM = bend[1].x * (other.y - y) - bend[1].y * (other.x - x);
  return (
    Math.min(leftOfBeforeM, leftOfAfterM) < 2 * CLEARANCE_M && Math.max(leftOfBeforeM, leftOfAfterM) > -2 * CLEARANCE_M
  );
}

/** The visibility graph of the posts at which a shortest line can bend. */
export class Bends {
  private readonly walls: Walls;
  private readonly posts: Post[];
  private readonly neighbours: number[][];
  private readonly inSight = new Map<Spot, number[]>();
  private readonly trees = new Map<Spot, Tree>();

  constructor(walls: Walls, posts: Post[]) {
    this.walls = walls;
    this.posts = posts;
    this.neighbours = posts.map(() => []);
    for (let a = 0; a < posts.length; a++) {
      for (let b = 0; b < a; b++) {
        if (!wraps(posts[a], posts[b]) || !wraps(posts[b], posts[a]) || !walls.isClear(posts[a], posts[b])) continue;
        this.neighbours[a].push(b);
        this.neighbours[b].push(a);
      }
    }
  }

  /** The shortest line between two spots that do not see each other, if there is one no longer than the limit. */
  lineBetween(from: Spot, to: Spot, limitM: number): Spot[] | undefined {
    const { lengthsM, parents } = this.treeFrom(from);
    let last = -1;
    let bestM = limitM;
    for (const post of this.seenFrom(to)) {
      const lengthM = lengthsM[post] + apartM(this.posts[post], to);
      if (lengthM >= bestM) continue;
      last = post;
      bestM = lengthM;
    }
    if (last < 0) return undefined;
    const line = [to];
    for (let post = last; post >= 0; post = parents[post]) line.push(this.posts[post]);
    return [from, ...line.reverse()];
  }

  private seenFrom(spot: Spot): number[] {
    let seen = this.inSight.get(spot);
    if (seen) return seen;
    seen = [];
    for (const [i, post] of this.posts.entries()) if (wraps(post, spot) && this.walls.isClear(spot, post)) seen.push(i);
    this.inSight.set(spot, seen);
    return seen;
  }

  private treeFrom(spot: Spot): Tree {
    const known = this.trees.get(spot);
    if (known) return known;
    const { posts } = this;
    const lengthsM = new Float64Array(posts.length).fill(Infinity);
    const parents = new Int32Array(posts.length).fill(-1);
    const queue = new FlatQueue<number>();
    for (const post of this.seenFrom(spot)) {
      lengthsM[post] = apartM(spot, posts[post]);
      queue.push(post, lengthsM[post]);
    }
    while (queue.length > 0) {
      const reachedM = queue.peekValue() as number;
      const post = queue.pop() as number;
      if (reachedM > lengthsM[post]) continue;
      for (const next of this.neighbours[post]) {
        const lengthM = reachedM + apartM(posts[post], posts[next]);
        if (lengthM >= lengthsM[next]) continue;
        lengthsM[next] = lengthM;
        parents[next] = post;
        queue.push(next, lengthM);
      }
    }
    this.trees.set(spot, { lengthsM, parents });
    return { lengthsM, parents };
  }
}
