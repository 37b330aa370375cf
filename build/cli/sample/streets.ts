import type { Tags } from "../../osm/map.ts";
import { BLOCK_M, type Block, between, cornersOf, RIVER_Y, type Spot, TOWN_WIDTH_M } from "./plan.ts";
import type { Sketch } from "./sketch.ts";

/** Streets have a node this often, so that they follow the plan's bends and lanes can join them. */
const STEP_M = BLOCK_M / 2;

const names = (list: string): string[] => list.trim().split(/,\s+/);

const ROWS = names(`Ridge Road, Orchard Road, Beech Avenue, Linden Avenue, Park Road, Lantern Street, Weavers Street,
  Corn Street, Guild Street, North Quay, South Quay, Foundry Street, Meadow Road, Vineyard Road, Boundary Road`);
const NORTH_COLUMNS = names(`West Fields, Windmill Road, Quarry Street, Mill Street, Chapel Street, Fountain Street,
  Salt Street, High Street, Bell Street, Abbey Street, Castle Street, Tanners Street, Well Street, Almond Road,
  Olive Road, East Fields`);
const SOUTH_COLUMNS = names(`Reed Road, Heron Road, Willow Road, Granary Street, Kiln Street, Rope Walk, Anchor Street,
  Bridge Street, Sail Street, Dock Street, Timber Street, Ferry Street, Brick Street, Poplar Road, Marsh Road`);
const LANES =
  names(`Lark, Thyme, Holly, Ivy, Sparrow, Hazel, Cork, Fiddle, Moon, Barrel, Candle, Pepper, Swift, Fig, Needle,
  Glove, Honey, Inkwell, Saffron, Thimble, Clover, Pump, Dyers, Oyster, Basket, Eel, Net, Plum, Tar, Flint, Wren, Sorrel`);
const BRIDGES = new Map([
  [300, { name: "Mill Bridge", highway: "tertiary" }],
  [700, { name: "Old Bridge", highway: "pedestrian" }],
  [900, { name: "Iron Footbridge", highway: "footway" }],
  [1100, { name: "Tanners Bridge", highway: "tertiary" }],
]);
const MAIN_ROADS = new Set(names("Park Road, Mill Street, Tanners Street, Granary Street, Ferry Street, South Quay"));
const CAR_FREE = new Set(names("High Street, Lantern Street, North Quay"));

function streetTags(name: string): Tags {
  if (MAIN_ROADS.has(name)) return { highway: "tertiary", name, sidewalk: "both", lit: "yes" };
  return {
    highway: CAR_FREE.has(name) ? "pedestrian" : "residential",
    name,
    lit: name.endsWith("Fields") ? "no" : "yes",
  };
}

/** The two ends of the lane through a block. */
export function laneOf(block: Block): [Spot, Spot] | undefined {
  const [topLeft, topRight, bottomRight, bottomLeft] = cornersOf(block);
  if (block.lane === "|") return [between(topLeft, topRight, 0.5), between(bottomLeft, bottomRight, 0.5)];
  if (block.lane === "-") return [between(topLeft, bottomLeft, 0.5), between(topRight, bottomRight, 0.5)];
  if (block.lane === "/") return [topRight, bottomLeft];
  return block.lane === "\\" ? [topLeft, bottomRight] : undefined;
}

/** A street runs between any two blocks, unless both are park or both are market. */
function isStreet(blocks: Block[], [x, y]: Spot): boolean {
  const beside = blocks.filter(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom);
  if (beside.length === 2) return beside[0].use !== beside[1].use || !"PM".includes(beside[0].use);
  return beside.some(({ left, top, right, bottom }) => x === left || x === right || y === top || y === bottom);
}

/** Draws the stretches of one line of the plan that are street. */
function drawStretches(
  sketch: Sketch,
  blocks: Block[],
  spotAt: (alongM: number) => Spot,
  nameAt: (spot: Spot) => string,
): void {
  let stretch: Spot[] = [];
  for (let alongM = 0; alongM <= TOWN_WIDTH_M; alongM += STEP_M) {
    stretch.push(spotAt(alongM));
    if (isStreet(blocks, spotAt(alongM + STEP_M / 2))) continue;
    if (stretch.length > 1) sketch.line(stretch, streetTags(nameAt(stretch[0])));
    stretch = [];
  }
}

function drawLanes(sketch: Sketch, blocks: Block[]): void {
  let named = 0;
  for (const block of blocks) {
    const ends = laneOf(block);
    if (!ends) continue;
    const spots = [ends[0], between(...ends, 0.5), ends[1]];
    if (block.top > RIVER_Y && "/\\".includes(block.lane ?? "")) {
      sketch.line(spots, streetTags(block.lane === "/" ? "Harvest Avenue" : "Harbour Avenue"));
    } else {
      const name = `${LANES[named++]} ${block.use === "o" ? "Alley" : "Lane"}`;
      sketch.line(spots, { highway: block.use === "o" ? "pedestrian" : "living_street", name, lit: "yes" });
    }
  }
}

function drawRiver(sketch: Sketch): void {
  const course = (y: number): Spot[] =>
    Array.from({ length: TOWN_WIDTH_M / 20 + 11 }, (_, step): Spot => [step * 20 - 95, y]);
  sketch.line(course(RIVER_Y), { waterway: "river", name: "River Lull" });
  sketch.ring([...course(RIVER_Y - 34), ...course(RIVER_Y + 34).reverse()], { natural: "water", water: "river" });
  for (const [x, tags] of BRIDGES) {
    const banks = [-STEP_M, STEP_M].map((offsetM): Spot => [x, RIVER_Y + offsetM]);
    sketch.line(banks, { ...tags, bridge: "yes", layer: "1", lit: "yes" });
  }
}

export function drawStreets(sketch: Sketch, blocks: Block[]): void {
  for (const [row, name] of ROWS.entries()) {
    drawStretches(
      sketch,
      blocks,
      (alongM) => [alongM, row * BLOCK_M],
      () => name,
    );
  }
  for (const [column, name] of NORTH_COLUMNS.entries()) {
    const nameAt = ([, y]: Spot): string => (y < RIVER_Y ? name : SOUTH_COLUMNS[column]);
    drawStretches(sketch, blocks, (alongM) => [column * BLOCK_M, alongM], nameAt);
  }
  drawLanes(sketch, blocks);
  drawRiver(sketch);
}
