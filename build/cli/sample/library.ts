import type { Tags } from "../../osm/map.ts";
import { cornersOf, type Spot } from "./plan.ts";
import type { Sketch } from "./sketch.ts";

/*
 *   520     540      560     580
 *   +--------+--------+--------+ 730
 *   |   1    |   2    |   3    |
 *   +---+-d--+---d----+---d----+ 746
 *   | S d       corridor       e
 *   +---+-d-+--d---+----d------+ 754
 *   |   4   | lift |     5     |
 *   +-------+------+-----------+ 770
 */
const ROOMS: { walls: Spot[]; door: Spot; names: string[] }[] = [
  { walls: box(520, 730, 540, 746), door: [534, 746], names: ["Newspapers", "Poetry", "Archive"] },
  { walls: box(540, 730, 560, 746), door: [550, 746], names: ["Children's Books", "Fiction", "Map Room"] },
  { walls: box(560, 730, 580, 746), door: [570, 746], names: ["Information", "Music", "Rare Books"] },
  { walls: box(520, 754, 546, 770), door: [534, 754], names: ["Cloakroom", "Study Room", "Workshop"] },
  { walls: box(550, 754, 580, 770), door: [564, 754], names: ["Library Café", "Reading Room", "Lecture Hall"] },
];
const STAIRS_DOOR: Spot = [528, 750];
const LIFT_DOOR: Spot = [548, 754];
const ENTRANCE: Spot = [580, 750];
const DOORS = [...ROOMS.map(({ door }) => door), STAIRS_DOOR, LIFT_DOOR];

function box(left: number, top: number, right: number, bottom: number): Spot[] {
  return cornersOf({ left, top, right, bottom });
}

/** The corners, with every door that stands between two of them. */
function withDoors(corners: Spot[]): Spot[] {
  return corners.flatMap((start, index) => {
    const end = corners[(index + 1) % corners.length];
    const apartM = (a: Spot, b: Spot): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
    const doors = [...DOORS, ENTRANCE].filter((door) => apartM(start, door) + apartM(door, end) === apartM(start, end));
    return [start, ...doors.sort((a, b) => apartM(start, a) - apartM(start, b))];
  });
}

/** Three floors in Simple Indoor Tagging, with a door onto the market. */
export function drawLibrary(sketch: Sketch): void {
  const space = (corners: Spot[], tags: Tags): void => sketch.ring(withDoors(corners), tags);
  space(box(520, 730, 580, 770), {
    building: "civic",
    amenity: "library",
    name: "Town Library",
    "building:levels": "3",
  });
  space(box(520, 746, 528, 754), { indoor: "room", stairs: "yes", level: "0-2" });
  space(box(546, 754, 550, 758), { indoor: "room", highway: "elevator", level: "0-2" });
  for (const level of [0, 1, 2]) {
    space(box(528, 746, 580, 754), { indoor: "corridor", level: String(level) });
    for (const [index, { walls, names }] of ROOMS.entries()) {
      space(walls, { indoor: "room", level: String(level), name: names[level], ref: `${level}.0${index + 1}` });
    }
  }
  for (const door of DOORS) sketch.node(door, { door: "yes", level: "0", repeat_on: "1;2" });
  sketch.node(ENTRANCE, { entrance: "main", door: "sliding", level: "0" });
  sketch.line([ENTRANCE, [600, 750]], { highway: "footway", lit: "yes" });
}
