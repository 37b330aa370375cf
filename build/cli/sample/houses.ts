import { type Block, between, cornersOf, type Spot } from "./plan.ts";
import type { Sketch } from "./sketch.ts";
import { laneOf } from "./streets.ts";

interface Style {
  building: string;
  setbackM: number;
  depthM: number;
  frontM: number;
  gapM: number;
  floors: number;
}

const STYLES: Record<string, Style | undefined> = {
  o: { building: "yes", setbackM: 5, depthM: 15, frontM: 15, gapM: 0, floors: 3 },
  h: { building: "apartments", setbackM: 8, depthM: 13, frontM: 26, gapM: 0, floors: 3 },
  v: { building: "house", setbackM: 13, depthM: 13, frontM: 24, gapM: 11, floors: 1 },
};

/** The block, or the two parts that its lane leaves: convex, and clockwise on the page. */
function plotsOf(block: Block): Spot[][] {
  const [a, b, c, d] = cornersOf(block);
  const lane = laneOf(block);
  if (!lane) return [[a, b, c, d]];
  const [start, end] = lane;
  if (block.lane === "|")
    return [
      [a, start, end, d],
      [start, b, c, end],
    ];
  if (block.lane === "-")
    return [
      [a, b, end, start],
      [start, end, c, d],
    ];
  return block.lane === "/"
    ? [
        [a, b, d],
        [b, c, d],
      ]
    : [
        [a, b, c],
        [a, c, d],
      ];
}

/** For each side of a plot, the unit vector at right angles into it. */
function inwardOf(plot: Spot[]): Spot[] {
  return plot.map(([x, y], corner) => {
    const [nextX, nextY] = plot[(corner + 1) % plot.length];
    const lengthM = Math.hypot(nextX - x, nextY - y);
    return [(y - nextY) / lengthM, (nextX - x) / lengthM];
  });
}

function moved([x, y]: Spot, [dx, dy]: Spot, byM: number): Spot {
  return [x + dx * byM, y + dy * byM];
}

function inset(plot: Spot[], byM: number): Spot[] {
  const inward = inwardOf(plot);
  return plot.map((spot, corner) => {
    const [ax, ay] = inward[(corner + plot.length - 1) % plot.length];
    const [bx, by] = inward[corner];
    return moved(spot, [ax + bx, ay + by], byM / (1 + ax * bx + ay * by));
  });
}

/** A house on each corner of the plot, and a row of them along each side, round a yard. */
function outlinesOf(plot: Spot[], style: Style, random: () => number): Spot[][] {
  const inward = inwardOf(plot);
  const front = inset(plot, style.setbackM);
  const back = inset(plot, style.setbackM + style.depthM);
  const outlines: Spot[][] = [];
  for (let side = 0; side < plot.length; side++) {
    const before = inward[(side + plot.length - 1) % plot.length];
    const start = moved(back[side], inward[side], -style.depthM);
    const end = moved(back[(side + 1) % plot.length], inward[side], -style.depthM);
    outlines.push([front[side], start, back[side], moved(back[side], before, -style.depthM)]);
    const lengthM = Math.hypot(end[0] - start[0], end[1] - start[1]);
    const count = Math.max(1, Math.round(lengthM / style.frontM + random() - 0.5));
    const pitchM = (lengthM - style.gapM) / count;
    for (let house = 0; house < count; house++) {
      const left = between(start, end, (house * pitchM + style.gapM) / lengthM);
      const right = between(start, end, ((house + 1) * pitchM) / lengthM);
      const depthM = style.depthM * (0.7 + 0.3 * random());
      outlines.push([left, right, moved(right, inward[side], depthM), moved(left, inward[side], depthM)]);
    }
  }
  return outlines;
}

export function drawHouses(sketch: Sketch, blocks: Block[], random: () => number): void {
  for (const block of blocks) {
    const style = STYLES[block.use];
    if (!style) continue;
    for (const outline of plotsOf(block).flatMap((plot) => outlinesOf(plot, style, random))) {
      const floors = style.floors + Math.floor(random() * 2);
      sketch.ring(outline, { building: style.building, "building:levels": String(floors) });
    }
  }
}
