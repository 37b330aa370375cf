import { BRIDGE, INDOOR, TUNNEL, type Way } from "../../tiles/way.ts";
import { boundsOfPoints } from "../math/bounds.ts";
import { Nearby } from "../math/nearby.ts";
import { ringsOf } from "../osm/areas.ts";
import type { Draft, Line } from "../streets/draft.ts";
import { segmentsOf } from "../streets/squares/ground.ts";
import { apartM, between, headingOf, type Plane, type Spot, shareNearest, stepped } from "../streets/squares/plane.ts";
import { fencesOn, findSolids, type Surroundings } from "../streets/squares/surroundings.ts";
import { Walls } from "../streets/squares/walls.ts";
import { wayOf } from "../streets/ways.ts";
import type { Place } from "./places.ts";

/** A forecourt, a pavement and half a wide road. */
const MAX_APPROACH_M = 30;
/** A building's outline is often drawn this far outside its rooms. */
const FACADE_M = 0.5;
const NO_WAY_IN = new Set<string | undefined>([undefined, "no", "emergency", "exit"]);

interface Approach {
  line: Line;
  /** The line's point after the spot. */
  index: number;
  spot: Spot;
}

/** Joins each ground-floor entrance that no mapped way leads to, to the nearest way in plain sight of it. */
export function joinEntrances(draft: Draft, places: Place[], around: Surroundings): void {
  const onGround = places.filter(({ level }) => level === 0);
  const uses = new Map<number, number>();
  for (const { entries } of onGround) for (const { point } of entries) uses.set(point, (uses.get(point) ?? 0) + 1);
  const solids = findSolids(draft);
  const insides = new Nearby(
    onGround.flatMap(({ ground }) => ground.areas),
    ({ bounds }) => bounds,
  );

  for (const { entries, ground } of onGround) {
    for (const { point } of entries) {
      if (uses.get(point) !== 1 || NO_WAY_IN.has(draft.map.nodeTags.get(point)?.entrance)) continue;
      const bounds = boundsOfPoints(draft, [point]);
      const lines = around.lines.around(bounds, MAX_APPROACH_M).filter(({ way }) => !(way.flags & INDOOR));
      if (lines.some(({ points }) => points.includes(point))) continue;
      const rings = [...solids.around(bounds, MAX_APPROACH_M), ...insides.around(bounds, MAX_APPROACH_M)].flatMap(
        ringsOf,
      );
      const fences = fencesOn(around.fences.around(bounds, MAX_APPROACH_M), 0);
      const walls = new Walls(segmentsOf(ground.plane, [...rings, ...fences.map(({ nodes }) => nodes)]));
      const approach = findApproach(ground.plane, ground.plane.spotOf(point), lines, walls);
      if (!approach) continue;
      const joint = jointAt(ground.plane, approach);
      draft.lines.push({ points: [joint, point], way: wayOf({}, "footway") as Way });
      draft.count("entrances joined to the nearest way");
    }
  }
}

function findApproach(plane: Plane, door: Spot, lines: Line[], walls: Walls): Approach | undefined {
  let best: Approach | undefined;
  let bestM = MAX_APPROACH_M;
  for (const line of lines) {
    const { kind, flags, startLevel, endLevel } = line.way;
    if (startLevel !== 0 || endLevel !== 0 || flags & (TUNNEL | BRIDGE) || kind === "steps" || kind === "ferry")
      continue;
    for (let index = 1; index < line.points.length; index++) {
      const [a, b] = [plane.spotOf(line.points[index - 1]), plane.spotOf(line.points[index])];
      const spot = between(a, b, shareNearest(a, b, door));
      const lengthM = apartM(door, spot);
      if (lengthM >= bestM) continue;
      if (lengthM > FACADE_M && !walls.isClear(stepped(door, headingOf(door, spot), FACADE_M, 0), spot)) continue;
      best = { line, index, spot };
      bestM = lengthM;
    }
  }
  return best;
}

/** The line's point at the spot, which is added unless one is there already. */
function jointAt(plane: Plane, { line, index, spot }: Approach): number {
  const known = line.points.slice(index - 1, index + 1).find((point) => apartM(plane.spotOf(point), spot) < FACADE_M);
  if (known !== undefined) return known;
  line.points = line.points.toSpliced(index, 0, plane.addPoint(spot));
  return line.points[index];
}
