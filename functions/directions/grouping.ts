import { type Course, TURN_DEG } from "./course.ts";
import { endsAStep, type Manoeuvre } from "./manoeuvres.ts";
import { turnOf } from "./wording.ts";

// Which manoeuvres share a step. The distances were chosen on walks in Helsinki and Midtown Manhattan.

/** What comes this soon is told in advance: there is no time to look twice. */
const FOLLOW_ON_M = 20;
const FOLLOW_ON_INDOORS_M = 5;
/** The same at a crossing, which may lie a wide avenue's width from the corner. */
const FOLLOW_ON_CROSSING_M = 30;
/** A short block. */
const BLOCK_M = 90;
/** A flight of steps no longer than this is only mentioned, if the walk goes straight on. */
const STOOP_M = 8;
/** A last turn this near the end is part of arriving. */
const DOORSTEP_M = 15;

export function isAfootAt({ strides }: Course, joint: number): boolean {
  return joint > 0 && strides[joint - 1].way.kind !== "lift" && strides[joint - 1].way.kind !== "ferry";
}

/**
 * Whether a manoeuvre is told in the step that `opening` began, after `previous`. A change of direction joins only the
 * opening, and only from nearby. A change of floor or a ride stands alone, so a step is on one floor or between two.
 */
export function joinsStep(course: Course, opening: Manoeuvre, previous: Manoeuvre, next: Manoeuvre): boolean {
  const passages = [...previous.passages, ...next.passages];
  if (passages.some((passage) => endsAStep(course, passage))) return false;
  const gapM = course.betweenM(previous.exit, next.entry);
  if (course.isIndoors(next.entry)) return previous === opening && gapM <= FOLLOW_ON_INDOORS_M;
  if (isStoop(course, next) || (previous.entry > 0 && isSidestep(course, next, gapM))) return true;
  const hasCrossing = passages.some(({ kind }) => kind === "crossing");
  return previous === opening && gapM <= (hasCrossing ? FOLLOW_ON_CROSSING_M : FOLLOW_ON_M);
}

/** Where pavements are mapped, a shortest walk often crosses over and carries on as it was going. */
function isSidestep(course: Course, { entry, exit, passages }: Manoeuvre, gapM: number): boolean {
  if (passages.length === 0 || passages.some(({ kind }) => kind !== "crossing")) return false;
  if (Math.abs(course.turnThrough(entry, exit)) >= TURN_DEG) return false;
  const { name } = course.strides[entry - 1].way;
  return gapM <= BLOCK_M || (name !== undefined && name === course.strides[exit]?.way.name);
}

function isStoop(course: Course, { entry, exit, passages }: Manoeuvre): boolean {
  if (passages[0]?.kind !== "steps" || course.betweenM(entry, exit) > STOOP_M) return false;
  return turnOf(course.turnThrough(entry, exit)) === "straight";
}

export function isAtDoorstep(course: Course, { entry, exit, passages }: Manoeuvre): boolean {
  if (course.isIndoors(entry) || !isAfootAt(course, entry)) return false;
  const leftM = course.betweenM(exit, course.strides.length);
  return leftM <= DOORSTEP_M && passages.every(({ kind }) => kind === "crossing");
}
