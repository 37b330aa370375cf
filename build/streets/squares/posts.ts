import simplify from "simplify-js";
import { CLEARANCE_M } from "../../../tiles/way.ts";
import type { Ground } from "./ground.ts";
import { apartM, headingOf, type Spot, stepped } from "./plane.ts";

/** Detail finer than this makes no post. It is well under the clearance, so neighbouring posts still see each other. */
const DETAIL_M = 0.12;
/** At a corner sharper than 100°, one post would stand too far out. */
const SHARP_COSINE = -0.17;

/** A spot beside a wall. */
export interface Post extends Spot {
  /** Where the wall turns away, so that a shortest line can bend here: its headings before and after. */
  bend?: [before: Spot, after: Spot];
}

/** The posts along each wall, in order, with the wall on their right. Round a closed wall the first is also the last. */
export function findPosts(ground: Ground): Post[][] {
  return ground.faces().map((face) => {
    const wall = simplify(face, DETAIL_M, true);
    const isClosed = apartM(wall[0], wall[wall.length - 1]) === 0;
    if (isClosed && wall.length < 3) return [];
    const headings = wall.slice(1).map((to, i) => headingOf(wall[i], to));
    const last = headings[headings.length - 1];
    const posts = headings.flatMap((after, i) => {
      const before = headings[i - 1] ?? (isClosed ? last : undefined);
      // Where a gap is too narrow for the clearance, a walker squeezes through.
      const roomy = postsAt(wall[i], before, after, CLEARANCE_M);
      return chooseFree(ground, roomy, postsAt(wall[i], before, after, CLEARANCE_M / 4));
    });
    if (isClosed) return [...posts, ...posts.slice(0, 1)];
    const [roomy, tight] = [1, 4].map((part) => postsAt(wall[wall.length - 1], last, undefined, CLEARANCE_M / part));
    return [...posts, ...chooseFree(ground, roomy, tight)];
  });
}

function chooseFree(ground: Ground, roomy: Post[], tight: Post[]): Post[] {
  const posts: Post[] = [];
  for (const [i, post] of roomy.entries()) {
    if (ground.isFree(post) && ground.walls.isClear(tight[i], post)) posts.push(post);
    else if (post.bend && ground.isFree(tight[i])) posts.push(tight[i]);
  }
  return posts;
}

/** Spelt out, so that all bends share one hidden class: a mix of them slows all the geometry. */
function bendAt({ x, y }: Spot, before: Spot, after: Spot): Post {
  return { x, y, bend: [before, after] };
}

/** A heading is undefined where the wall starts or ends. */
function postsAt(corner: Spot, before: Spot | undefined, after: Spot | undefined, offM: number): Post[] {
  const pastEnd = (heading: Spot): Post =>
    bendAt(stepped(corner, heading, offM, offM), heading, { x: heading.y, y: -heading.x });
  const shortOfStart = (heading: Spot): Post =>
    bendAt(stepped(corner, heading, -offM, offM), { x: -heading.y, y: heading.x }, heading);
  if (!before) return after ? [shortOfStart(after), stepped(corner, after, offM, offM)] : [];
  if (!after) return [stepped(corner, before, -offM, offM), pastEnd(before)];

  const leftTurn = before.x * after.y - before.y * after.x;
  const cosine = before.x * after.x + before.y * after.y;
  if (leftTurn <= 0 && cosine < SHARP_COSINE) return [pastEnd(before), shortOfStart(after)];
  const mitre = stepped(corner, before, (-offM * leftTurn) / Math.max(1 + cosine, 0.01), offM);
  return [leftTurn < 0 ? bendAt(mitre, before, after) : mitre];
}
