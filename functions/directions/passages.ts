import { turnDeg } from "../../tiles/geo.ts";
import { DOOR_AT_END, DOOR_AT_START, INDOOR } from "../../tiles/way.ts";
import type { Stride } from "../routing/answers.ts";
import { type Course, TURN_DEG } from "./course.ts";

export type DoorKind = "door" | "entrance" | "exit" | "intoRoom" | "outOfRoom";
export type ClimbKind = "steps" | "escalator" | "ramp" | "lift";

/** Something that a walker goes through rather than along. It runs between two joints; a door stands at one. */
export interface Passage {
  kind: "crossing" | "ferry" | ClimbKind | DoorKind;
  first: number;
  last: number;
}

/** Flights with no more than this between them are one stair, and two halves of a crossing one crossing. */
const LANDING_M = 8;
/** A door this near a lift is the lift's own. */
const CABIN_M = 3;

export function doorAt(course: Course, joint: number): Passage | undefined {
  if (joint === 0) return undefined;
  const { strides } = course;
  const { way: from, forward } = strides[joint - 1];
  const { way: to } = strides[joint];
  const hasDoor = (from.flags & (forward ? DOOR_AT_END : DOOR_AT_START)) !== 0;
  const indoorChange = (to.flags & INDOOR) - (from.flags & INDOOR);
  let kind: DoorKind | undefined;
  if (to.kind === "room" && (from.kind !== "room" || from.name !== to.name)) kind = "intoRoom";
  else if (hasDoor && indoorChange !== 0) kind = indoorChange > 0 ? "entrance" : "exit";
  else if (from.kind === "room" && to.kind !== "room") kind = "outOfRoom";
  // The rim of a square or a hall runs past doors that the walker does not use.
  else if (hasDoor && !isPassedBy(strides[joint - 1], strides[joint])) kind = "door";
  return kind && !isAtLift(course, joint) ? { kind, first: joint, last: joint } : undefined;
}

function isAtLift(course: Course, joint: number): boolean {
  const distanceM = (i: number): number => Math.abs(course.betweenM(joint, i < joint ? i + 1 : i));
  return course.strides.some(({ way }, i) => way.kind === "lift" && distanceM(i) <= CABIN_M);
}

function isPassedBy(arriving: Stride, leaving: Stride): boolean {
  return arriving.way.kind === leaving.way.kind && (arriving.branches.length > 0 || leaving.way.kind === "square");
}

/** The crossing, climb or ferry that starts at a joint. */
export function passageFrom(course: Course, first: number): Passage | undefined {
  const { strides } = course;
  const { kind } = strides[first].way;
  const isClimb = kind === "steps" || kind === "escalator" || kind === "ramp" || kind === "lift";
  if (!isClimb && kind !== "crossing" && kind !== "ferry") return undefined;
  let last = first + 1;
  for (let next = last; next < strides.length && course.betweenM(last, next) <= LANDING_M; next++) {
    if (strides[next].way.kind !== kind) continue;
    if (!goesOn(course, first, last, next)) break;
    last = next + 1;
  }
  const isLevel = strides[first].fromLevel === strides[last - 1].toLevel;
  return kind === "ramp" && isLevel ? undefined : { kind, first, last };
}

/** Whether stride `next` is more of the passage that so far runs from `first` to `last`. */
function goesOn(course: Course, first: number, last: number, next: number): boolean {
  const { way, fromLevel, toLevel, startBearingDeg } = course.strides[next];
  const start = course.strides[first];
  if (way.kind === "ferry") return next === last && way.name === start.way.name;
  if (way.kind === "lift") return next === last;
  if (way.kind === "crossing") {
    const offDeg = Math.abs(turnDeg(course.bearingBetween(first, last), startBearingDeg));
    return way.name === start.way.name && (offDeg < 60 || course.betweenM(first, last) < 3);
  }
  const risen = course.strides[last - 1].toLevel - start.fromLevel;
  // Where the floor to reach is named, the turns on the way there need no words.
  if (risen !== 0 || toLevel !== fromLevel) return risen * (toLevel - fromLevel) >= 0;
  for (let joint = last; joint <= next; joint++) {
    if (course.strides[joint - 1].branches.length > 0 && Math.abs(course.turnThrough(joint)) > TURN_DEG) return false;
  }
  return true;
}
