import type { Tags } from "../../osm/map.ts";
import { between, cornersOf, type Spot } from "./plan.ts";
import type { Sketch } from "./sketch.ts";

/** Reads "x,y x,y ...". */
function spots(list: string): Spot[] {
  return list.split(" ").map((pair) => pair.split(",").map(Number) as Spot);
}

/** A Catmull-Rom curve, which passes through the given spots so that other paths can join there. */
function curve(through: Spot[]): Spot[] {
  const bent = through.slice(1).flatMap((end, index) => {
    const start = through[index];
    const before = through[index - 1] ?? start;
    const after = through[index + 2] ?? end;
    return [0, 0.25, 0.5, 0.75].map((share) => {
      const early = between(between(before, start, share + 1), between(start, end, share), (share + 1) / 2);
      const late = between(between(start, end, share), between(end, after, share - 1), share / 2);
      return between(early, late, share);
    });
  });
  return [...bent, through[through.length - 1]];
}

/** The corners, with a spot every 25 m between them. */
function outline(corners: Spot[]): Spot[] {
  return corners.flatMap((start, index) => {
    const end = corners[(index + 1) % corners.length];
    const count = Math.round(Math.hypot(end[0] - start[0], end[1] - start[1]) / 25);
    return Array.from({ length: count }, (_, step) => between(start, end, step / count));
  });
}

function drawPark(sketch: Sketch): void {
  const path = (name: string | undefined, through: string, tags: Tags = {}): void =>
    sketch.line(curve(spots(through)), { highway: "footway", name, surface: "fine_gravel", lit: "no", ...tags });
  sketch.ring(outline(cornersOf({ left: 506, top: 106, right: 894, bottom: 394 })), {
    leisure: "park",
    name: "Linden Park",
  });
  sketch.ring(curve(spots("660,215 690,180 750,172 795,195 780,228 735,232 695,240 660,215")).slice(1), {
    natural: "water",
    water: "pond",
    name: "Swan Pond",
  });
  path("The Promenade", "500,400 560,345 630,318 700,312 770,318 840,345 900,400");
  path("Pond Walk", "630,318 640,262 700,258 760,255 770,318");
  path("Willow Walk", "640,262 625,200 680,150 760,142 825,185 810,240 760,255");
  path("Rose Walk", "500,300 540,275 590,280 640,262");
  path(undefined, "500,100 555,135 580,185 625,200");
  path(undefined, "700,100 695,125 680,150");
  path(undefined, "900,100 870,150 825,185");
  path(undefined, "810,240 855,262 900,300");
  path(undefined, "700,312 704,350 700,380");
  sketch.line(spots("700,380 700,400"), { highway: "steps", name: "Terrace Steps", step_count: "14", lit: "yes" });
}

function drawMarket(sketch: Sketch): void {
  sketch.ring(outline(cornersOf({ left: 600, top: 700, right: 800, bottom: 800 })), {
    highway: "pedestrian",
    area: "yes",
    place: "square",
    name: "Market Square",
    lit: "yes",
  });
  sketch.ring(cornersOf({ left: 640, top: 736, right: 690, bottom: 764 }), { building: "retail", name: "Market Hall" });
  sketch.ring(
    spots("815,738 850,738 850,722 868,722 868,738 886,742 890,750 886,758 868,762 868,778 850,778 850,762 815,762"),
    {
      building: "church",
      amenity: "place_of_worship",
      name: "Abbey Church",
      height: "38",
    },
  );
}

/** A short cut by day only. */
function drawGarden(sketch: Sketch): void {
  const gates = spots("912,612 988,688");
  sketch.ring(cornersOf({ left: 912, top: 612, right: 988, bottom: 688 }), {
    leisure: "garden",
    barrier: "wall",
    name: "Abbey Garden",
  });
  for (const gate of gates) sketch.node(gate, { barrier: "gate", opening_hours: "08:00-20:00" });
  sketch.line([[900, 600], ...curve([gates[0], [942, 656], gates[1]]), [1000, 700]], {
    highway: "footway",
    name: "Herb Walk",
  });
}

/** A short cut that saves a few metres for many turns: a resident takes it, and a visitor keeps to the road. */
function drawAllotments(sketch: Sketch): void {
  sketch.ring(cornersOf({ left: 1106, top: 306, right: 1194, bottom: 394 }), { landuse: "allotments" });
  const path = spots(
    "1100,400 1110,390 1110,370 1130,370 1130,350 1150,350 1150,330 1170,330 1170,310 1190,310 1200,300",
  );
  sketch.line(path, { highway: "footway", name: "Crooked Path", lit: "yes" });
}

export function drawGrounds(sketch: Sketch): void {
  drawPark(sketch);
  drawMarket(sketch);
  drawGarden(sketch);
  drawAllotments(sketch);
}
