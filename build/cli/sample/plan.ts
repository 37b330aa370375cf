import { type LonLat, METRES_PER_DEGREE, metresPerDegreeLon } from "../../../tiles/geo.ts";
import { seededRandom } from "../../../tiles/random.ts";

/** Metres east and south of the plan's top left corner, before `locate` bends the plan. */
export type Spot = [x: number, y: number];

export const BLOCK_M = 100;

/**
 * One word a block: v villas, h houses, o old town, P park, M market, C church, L library, G garden,
 * A allotments, ~ river. A second sign is a lane through it, and < or ^ extends the block to the left or above.
 */
const PLAN = String.raw`
  .  .  .  .  v  <  v  v  <  v  v  .  .  .  .
  .  .  v  v  h  P  P  P  P  h  v  <  v  .  .
  .  v  h  <  ^  P  P  P  P  h  h  h/ ^  v  .
  v  v  h| h  h- P  P  P  P  ^  ^  A  h  v  .
  ^  h  h  h  h\ o  <  o  <  h/ h  h  <  v  v
  v  h- h  o  o  o| o| o| o| o  o- h  h- h  ^
  v  h  ^  o| o- o  o- o| o  G  o  h| ^  h  v
  v  h| h  o  o| L  M  M  C  o- o| h  h  <  v
  v  h  <  o- o  o| o  o- o| o  <  o  h| h  v
  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~  ~
  .  v  h  <  h| h  h/ h\ h  h- h  <  h  v  .
  .  v  v  h  h  h/ h  h  h\ h  h| h  v  ^  .
  .  .  ^  v  h/ h  ^  h- h  h\ h  v  v  .  .
  .  .  .  .  v  <  v  v  <  v  v  .  .  .  .`;

export const RIVER_Y = 950;
export const TOWN_WIDTH_M = 1500;

/** In the open Mediterranean, so that nobody takes the town for a real one. Its clock is that of Paris. */
const CENTRE: LonLat = [5, 41.5];
const CENTRE_SPOT: Spot = [750, 700];

export interface Block {
  use: string;
  lane: string | undefined;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function readBlocks(): Block[] {
  const blocks: Block[] = [];
  const byColumn: Block[] = [];
  for (const [row, line] of PLAN.trim().split("\n").entries()) {
    for (const [column, [use, lane]] of line.trim().split(/ +/).entries()) {
      const corner = { right: (column + 1) * BLOCK_M, bottom: (row + 1) * BLOCK_M };
      if (use === "<") byColumn[column] = byColumn[column - 1];
      else if (use !== "^") {
        byColumn[column] = { use, lane, left: column * BLOCK_M, top: row * BLOCK_M, ...corner };
        if (use !== "." && use !== "~") blocks.push(byColumn[column]);
      }
      Object.assign(byColumn[column], corner);
    }
  }
  return blocks;
}

export function cornersOf({ left, top, right, bottom }: Pick<Block, "left" | "top" | "right" | "bottom">): Spot[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function between([ax, ay]: Spot, [bx, by]: Spot, share: number): Spot {
  return [ax + (bx - ax) * share, ay + (by - ay) * share];
}

/** Each block corner is pushed aside at random, and the ground between corners follows. */
function jitter([x, y]: Spot): Spot {
  const column = Math.floor(x / BLOCK_M);
  const row = Math.floor(y / BLOCK_M);
  const push = (right: number, down: number): Spot => {
    const random = seededRandom((column + right) * 7919 + (row + down) * 104_729);
    const sizeM = 10 + 26 * Math.exp(-(((column + right - 7) / 5) ** 2) - ((row + down - 7) / 2.2) ** 2);
    return [(random() - 0.5) * sizeM, (random() - 0.5) * sizeM];
  };
  const across = x / BLOCK_M - column;
  return between(between(push(0, 0), push(1, 0), across), between(push(0, 1), push(1, 1), across), y / BLOCK_M - row);
}

/** Bends the square plan into a town that has grown along a winding river. */
export function locate(spot: Spot): LonLat {
  const [pushX, pushY] = jitter(spot);
  const x = spot[0] - CENTRE_SPOT[0];
  const y = spot[1] - CENTRE_SPOT[1];
  const meanderM = 62 * Math.sin(x / 175 + 0.9) * Math.exp(-(((spot[1] - RIVER_Y) / 330) ** 2));
  const eastM = x * (1 - y / 5200) + 34 * Math.sin(y / 210 + x / 520) + pushX;
  const southM = y + meanderM + (x * x) / 9000 - 0.12 * x + pushY;
  return [CENTRE[0] + eastM / metresPerDegreeLon(CENTRE[1]), CENTRE[1] - southM / METRES_PER_DEGREE];
}
