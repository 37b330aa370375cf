import { RADIANS_PER_DEGREE, turnDeg } from "../../tiles/geo.ts";
import { type Course, TURN_DEG } from "./course.ts";
import { doorAt, type Passage, passageFrom } from "./passages.ts";

/** What a walker does in one go, between two joints of the course: a turn, a jog, a crossing with its corners. */
export interface Manoeuvre {
  entry: number;
  exit: number;
  passages: Passage[];
  /** Whether the walker could go wrong here. */
  isChoice: boolean;
  /** Which of two ways that lead on at a narrow angle is taken. */
  fork?: "left" | "right";
}

/** Two ways this close in direction are a fork, if both lead on. */
const FORK_DEG = 35;
/** Choices within this distance are taken in at a glance: about a street's width, or a corridor's. */
const GLANCE_M = 20;
const GLANCE_INDOORS_M = 4;
/** Beyond this from the start of a manoeuvre, a turn is no longer "then". */
const MAX_SPAN_M = 60;
/** A walker who starts this near a corner is at it, and only needs the way to head. */
const AT_START_M = 2;
/** A broad pavement's width. */
const MAX_SWERVE_M = 8;

/** The departure, then every manoeuvre that could matter, in order. Some are straight crossings that need no step. */
export function findManoeuvres(course: Course): Manoeuvre[] {
  const { strides } = course;
  const manoeuvres: Manoeuvre[] = [{ entry: 0, exit: 0, passages: [], isChoice: true }];
  let mustSpeak = false;
  for (let joint = 0; joint < strides.length; ) {
    const door = doorAt(course, joint);
    const passage = passageFrom(course, joint);
    const fork = joint > 0 ? forkAt(course, joint) : undefined;
    const isChoice = mustSpeak || fork !== undefined || (joint > 0 && isTurn(course, joint));
    const isStairDoor = door?.kind === "door" && passage;
    if (door && !isStairDoor) add(course, manoeuvres, { entry: joint, exit: joint, passages: [door], isChoice: true });
    if (passage) {
      const isSpoken = isChoice || passage.kind !== "crossing" || hasTurnInside(course, passage);
      add(course, manoeuvres, { entry: joint, exit: passage.last, passages: [passage], isChoice: isSpoken });
    } else if (!door && isChoice) {
      add(course, manoeuvres, { entry: joint, exit: joint, passages: [], isChoice, fork });
    }
    mustSpeak = passage !== undefined && endsAStep(course, passage);
    joint = passage?.last ?? joint + 1;
  }
  for (const manoeuvre of manoeuvres) if (isStraightCrossing(course, manoeuvre)) manoeuvre.isChoice = false;
  return manoeuvres;
}

/** The map's line swerves to the dropped kerbs and back, but the walker just carries on over the street. */
function isStraightCrossing(course: Course, { entry, exit, passages }: Manoeuvre): boolean {
  if (passages.length !== 1 || passages[0].kind !== "crossing" || entry === 0) return false;
  if (course.strides[entry - 1].way.extraS > 0) return false;
  const before = course.bearingInto(entry);
  const offDeg = turnDeg(before, course.bearingBetween(entry, exit));
  const asideM = course.betweenM(entry, exit) * Math.sin(offDeg * RADIANS_PER_DEGREE);
  const turnsDeg = Math.abs(course.turnThrough(entry, exit));
  return turnsDeg < FORK_DEG && Math.abs(offDeg) < TURN_DEG && Math.abs(asideM) < MAX_SWERVE_M;
}

function isTurn(course: Course, joint: number): boolean {
  const { branches, way } = course.strides[joint - 1];
  return (
    (branches.length > 0 || way.kind === "square") &&
    !course.isStraightAt(joint) &&
    Math.abs(course.turnThrough(joint)) > TURN_DEG
  );
}

function hasTurnInside(course: Course, { first, last }: Passage): boolean {
  for (let joint = first + 1; joint < last; joint++) if (isTurn(course, joint)) return true;
  return false;
}

/** The side of the way taken, where a way just as good leads on at least as straight. */
function forkAt(course: Course, joint: number): Manoeuvre["fork"] {
  const { branches, endBearingDeg } = course.strides[joint - 1];
  const { way, startBearingDeg, lengthM } = course.strides[joint];
  // An open floor has many lines across it, but a walker sees none of them.
  if (way.kind === "square" || way.kind === "crossing" || lengthM < GLANCE_M || course.isIndoors(joint)) return;
  const takenDeg = turnDeg(endBearingDeg, startBearingDeg);
  if (Math.abs(takenDeg) > TURN_DEG) return;
  const keepsName = way.name !== undefined && way.name === course.strides[joint - 1].way.name;
  for (const branch of branches) {
    const isRival = branch.way.zone === 0 && branch.way.kind !== "crossing" && branch.way.kind !== "square";
    const isObvious = keepsName && (branch.way.name !== way.name || branch.way.kind !== way.kind);
    if (!isRival || isObvious) continue;
    const otherDeg = turnDeg(endBearingDeg, branch.bearingDeg);
    if (Math.abs(otherDeg) > Math.min(FORK_DEG, Math.abs(takenDeg) + 10)) continue;
    return takenDeg < otherDeg ? "left" : "right";
  }
  return undefined;
}

/** After a ride or a change of floor, a walker has to be set off again. */
export function endsAStep({ strides }: Course, { kind, first, last }: Passage): boolean {
  return (
    kind === "lift" || kind === "ferry" || (last > first && strides[first].fromLevel !== strides[last - 1].toLevel)
  );
}

function add(course: Course, manoeuvres: Manoeuvre[], next: Manoeuvre): void {
  const previous = manoeuvres[manoeuvres.length - 1];
  if (!belongTogether(course, previous, next)) {
    manoeuvres.push(next);
    return;
  }
  previous.exit = next.exit;
  const [passage] = next.passages;
  const last = previous.passages.at(-1);
  if (last && passage && isMoreOf(course, last, passage)) last.last = passage.last;
  else if (passage) previous.passages.push(passage);
  previous.isChoice ||= next.isChoice;
  previous.fork = undefined;
}

function belongTogether(course: Course, previous: Manoeuvre, next: Manoeuvre): boolean {
  const glanceM = course.isIndoors(next.entry) ? GLANCE_INDOORS_M : GLANCE_M;
  const [passage] = next.passages;
  const isDeparture = previous.entry === 0 && previous.passages.length === 0;
  if (isDeparture) return !passage && course.betweenM(0, next.entry) <= AT_START_M;

  let walkedM = course.betweenM(previous.entry, next.entry);
  if (walkedM > MAX_SPAN_M) return false;
  for (const earlier of previous.passages) {
    if (endsAStep(course, earlier)) return false;
    walkedM -= course.betweenM(earlier.first, earlier.last);
  }
  if (walkedM > glanceM) return false;
  if (!passage || previous.passages.length === 0) return passage?.kind !== "ferry";
  if (isMoreOf(course, previous.passages[previous.passages.length - 1], passage)) return true;
  return previous.passages.length === 1 && previous.passages[0].kind === "crossing" && passage.kind === "crossing";
}

/** The second half of a staggered crossing, or the cycle lane beside the road. */
function isMoreOf({ strides }: Course, earlier: Passage, later: Passage): boolean {
  if (earlier.kind !== "crossing" || later.kind !== "crossing") return false;
  const { name } = strides[later.first].way;
  return name === undefined || name === strides[earlier.first].way.name;
}
