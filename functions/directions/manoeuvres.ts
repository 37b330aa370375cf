import { turnDeg } from "../../tiles/geo.ts";
import type { Stride } from "../routing/answers.ts";
import type { Course } from "./course.ts";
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

/** A turn needs words from this angle on, if another way goes on. */
const TURN_DEG = 45;
/** Two ways this close in direction are a fork, if both lead on. */
const FORK_DEG = 35;
/** Choices within this distance are taken in at a glance: about a street's width, or a corridor's. */
const GLANCE_M = 20;
const GLANCE_INDOORS_M = 3;
/** Beyond this from the start of a manoeuvre, a turn is no longer "then". */
const MAX_SPAN_M = 60;
/** A name that lasts less than this is a corner of some other street. */
const MIN_NAMED_M = 30;
/** After this much without a name, a walker no longer thinks of it as the same street. */
const MIN_UNNAMED_M = 100;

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
  return manoeuvres;
}

function isTurn(course: Course, joint: number): boolean {
  return course.strides[joint - 1].branches.length > 0 && Math.abs(course.turnAt(joint)) > TURN_DEG;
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
    const otherDeg = turnDeg(endBearingDeg, branch.bearingDeg);
    const isRival = branch.way.zone === 0 && branch.way.kind !== "crossing" && branch.way.kind !== "square";
    const isObvious = keepsName && (branch.way.name !== way.name || branch.way.kind !== way.kind);
    if (!isRival || isObvious || Math.abs(otherDeg) > Math.min(FORK_DEG, Math.abs(takenDeg) + 10)) continue;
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
  previous.passages.push(...next.passages);
  previous.isChoice ||= next.isChoice;
  previous.fork = undefined;
}

function belongTogether(course: Course, previous: Manoeuvre, next: Manoeuvre): boolean {
  const glanceM = course.isIndoors(next.entry) ? GLANCE_INDOORS_M : GLANCE_M;
  const [passage] = next.passages;
  const isDeparture = previous.entry === 0 && previous.passages.length === 0;
  if (isDeparture) return !passage && course.betweenM(0, next.entry) <= glanceM / 2;

  let walkedM = course.betweenM(previous.entry, next.entry);
  if (walkedM > MAX_SPAN_M) return false;
  for (const earlier of previous.passages) {
    if (endsAStep(course, earlier)) return false;
    walkedM -= course.betweenM(earlier.first, earlier.last);
  }
  if (walkedM > glanceM) return false;
  if (!passage || previous.passages.length === 0) return passage?.kind !== "ferry";
  return previous.passages.length === 1 && previous.passages[0].kind === "crossing" && passage.kind === "crossing";
}

/** Keeps the manoeuvres that need a step, and adds one wherever the street changes its name straight ahead. */
export function chooseSteps(course: Course, manoeuvres: Manoeuvre[]): Manoeuvre[] {
  const { strides } = course;
  const chosen: Manoeuvre[] = [];
  let current: Stride | undefined;
  for (let index = 0; index < manoeuvres.length; index++) {
    const manoeuvre = manoeuvres[index];
    const end = manoeuvres[index + 1]?.entry ?? strides.length;
    if (manoeuvre.isChoice) {
      chosen.push(manoeuvre);
      const nextChoice = manoeuvres.find((later, i) => i > index && later.isChoice);
      current = leadingStride(course, manoeuvre.exit, nextChoice?.entry ?? strides.length);
    }
    for (let joint = manoeuvre.exit; joint < end; joint++) {
      const stride = strides[joint];
      if (current && isSameStreet(stride, current)) continue;
      if (lastsM(course, joint) < (stride.way.name || isSquare(stride) ? MIN_NAMED_M : MIN_UNNAMED_M)) continue;
      const isNear = course.betweenM(manoeuvre.exit, joint) <= GLANCE_M;
      if (!isNear) chosen.push({ entry: joint, exit: joint, passages: [], isChoice: false });
      else if (chosen.at(-1) !== manoeuvre) chosen.push(manoeuvre);
      current = stride;
    }
  }
  return chosen;
}

const isSquare = (stride: Stride): boolean => stride.way.kind === "square";

function isSameStreet(a: Stride, b: Stride): boolean {
  return a.way.name === b.way.name && (a.way.name !== undefined || isSquare(a) === isSquare(b));
}

/** How far the street of the stride at a joint goes on, up to the most that matters. Side streets do not end it. */
function lastsM(course: Course, joint: number): number {
  const { strides } = course;
  let lengthM = 0;
  for (let next = joint; next < strides.length && lengthM < MIN_UNNAMED_M; next++) {
    if (strides[next].way.kind === "crossing") continue;
    if (!isSameStreet(strides[next], strides[joint])) break;
    lengthM += strides[next].lengthM;
  }
  return lengthM;
}

/** The stride that names the stretch between two joints: the first street that lasts, else the longest. */
export function leadingStride(course: Course, first: number, end: number): Stride | undefined {
  const { strides } = course;
  let best: Stride | undefined;
  let bestM = -1;
  for (let joint = first; joint < end; joint++) {
    const stride = strides[joint];
    if (stride.way.kind === "crossing" || (best && isSameStreet(stride, best))) continue;
    const lengthM = Math.min(lastsM(course, joint), course.betweenM(joint, end));
    if (lengthM >= MIN_NAMED_M) return stride;
    // A short street with a name is still more help than a slightly longer path without.
    const worthM = stride.way.name ? 2 * lengthM : lengthM;
    if (worthM > bestM) [best, bestM] = [stride, worthM];
  }
  return best;
}
