import { turnDeg } from "../../tiles/geo.ts";
import type { Course } from "./course.ts";
import { endsAStep, type Manoeuvre } from "./manoeuvres.ts";
import { turnOf } from "./wording.ts";

// Which manoeuvres share a step. The distances were chosen on walks in Helsinki and Midtown Manhattan.

/** What comes this soon is told in advance: there is no time to look twice. */
const FOLLOW_ON_M = 25;
const FOLLOW_ON_INDOORS_M = 5;
/** Where pavements are mapped, a shortest walk changes sides at most corners. A short block's worth is one step. */
const BETWEEN_CROSSINGS_M = 80;
/** A flight of steps no longer than this is only mentioned, if the walk goes straight on. */
const STOOP_M = 8;
/** A last turn this near the end is part of arriving. */
const DOORSTEP_M = 15;

export function isAfootAt({ strides }: Course, joint: number): boolean {
  return joint > 0 && strides[joint - 1].way.kind !== "lift" && strides[joint - 1].way.kind !== "ferry";
}

/** A change of floor or a ride stands alone, so that every step is on one floor or between two. */
export function followsAtOnce(course: Course, previous: Manoeuvre, next: Manoeuvre): boolean {
  const passages = [...previous.passages, ...next.passages];
  if (passages.some((passage) => endsAStep(course, passage))) return false;
  const gapM = course.betweenM(previous.exit, next.entry);
  if (course.isIndoors(next.entry)) return gapM <= FOLLOW_ON_INDOORS_M;
  const hasCrossing = passages.some(({ kind }) => kind === "crossing");
  return gapM <= (hasCrossing ? BETWEEN_CROSSINGS_M : FOLLOW_ON_M) || isStoop(course, next);
}

function isStoop(course: Course, { entry, exit, passages }: Manoeuvre): boolean {
  if (passages[0]?.kind !== "steps" || course.betweenM(entry, exit) > STOOP_M) return false;
  return turnOf(turnDeg(course.bearingInto(entry), course.bearingOutOf(exit))) === "straight";
}

export function isAtDoorstep(course: Course, { entry, exit, passages }: Manoeuvre): boolean {
  if (course.isIndoors(entry) || !isAfootAt(course, entry)) return false;
  const leftM = course.betweenM(exit, course.strides.length);
  return leftM <= DOORSTEP_M && passages.every(({ kind }) => kind === "crossing");
}
