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

/** The bends that a line can reach straight from somewhere, and how far each is. */
interface View {
  posts: number[];
  lengthsM: number[];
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

function extend(view: View, post: number, lengthM: number): void {
  view.posts.push(post);
  view.lengthsM.push(lengthM);
}

/** The visibility graph of the posts at which a shortest line can bend. */
export class Bends {
  private readonly walls: Walls;
  private readonly posts: Post[];
  private readonly views: View[];
  private readonly spotViews = new Map<Spot, View>();
  private readonly trees = new Map<Spot, Tree>();

  constructor(walls: Walls, posts: Post[]) {
    this.walls = walls;
    this.posts = posts;
    this.views = posts.map(() => ({ posts: [], lengthsM: [] }));
    for (let a = 0; a < posts.length; a++) {
      for (let b = 0; b < a; b++) {
        if (!wraps(posts[a], posts[b]) || !wraps(posts[b], posts[a]) || !walls.isClear(posts[a], posts[b])) continue;
        const lengthM = apartM(posts[a], posts[b]);
        extend(this.views[a], b, lengthM);
        extend(this.views[b], a, lengthM);
      }
    }
  }

  /** The shortest line between two spots that do not see each other, if there is one no longer than the limit. */
  lineBetween(from: Spot, to: Spot, limitM: number): Spot[] | undefined {
    const { lengthsM, parents } = this.treeFrom(from);
    let last = -1;
    let bestM = limitM;
    const view = this.viewFrom(to);
    for (let i = 0; i < view.posts.length; i++) {
      const lengthM = lengthsM[view.posts[i]] + view.lengthsM[i];
      if (lengthM >= bestM) continue;
      last = view.posts[i];
      bestM = lengthM;
    }
    if (last < 0) return undefined;
    const line = [to];
    for (let post = last; post >= 0; post = parents[post]) line.push(this.posts[post]);
    return [from, ...line.reverse()];
  }

  private viewFrom(spot: Spot): View {
    const known = this.spotViews.get(spot);
    if (known) return known;
    const view: View = { posts: [], lengthsM: [] };
    for (let i = 0; i < this.posts.length; i++) {
      const post = this.posts[i];
      if (wraps(post, spot) && this.walls.isClear(spot, post)) extend(view, i, apartM(spot, post));
    }
    this.spotViews.set(spot, view);
    return view;
  }

  private treeFrom(spot: Spot): Tree {
    const known = this.trees.get(spot);
    if (known) return known;
    const { length } = this.posts;
    const tree = { lengthsM: new Float64Array(length).fill(Infinity), parents: new Int32Array(length).fill(-1) };
    const queue = new FlatQueue<number>();
    relax(tree, queue, -1, this.viewFrom(spot));
    while (queue.length > 0) {
      const reachedM = queue.peekValue() as number;
      const post = queue.pop() as number;
      if (reachedM === tree.lengthsM[post]) relax(tree, queue, post, this.views[post]);
    }
    this.trees.set(spot, tree);
    return tree;
  }
}

/** Dijkstra's step from one bend, or from the root if that is -1. */
function relax({ lengthsM, parents }: Tree, queue: FlatQueue<number>, from: number, view: View): void {
  const reachedM = from < 0 ? 0 : lengthsM[from];
  for (let i = 0; i < view.posts.length; i++) {
    const next = view.posts[i];
    const lengthM = reachedM + view.lengthsM[i];
    if (lengthM >= lengthsM[next]) continue;
    lengthsM[next] = lengthM;
    parents[next] = from;
    queue.push(next, lengthM);
  }
}
