import { type LonLat, turnDeg } from "../../tiles/geo.ts";
import type { Walk } from "../routing/answers.ts";
import { Course, TURN_DEG } from "./course.ts";
import { isAfootAt, isAtDoorstep, joinsStep } from "./grouping.ts";
import { type Cue, pickAlong, pickAtTurn, type Walker } from "./landmark.ts";
import { endsAStep, findManoeuvres, type Manoeuvre } from "./manoeuvres.ts";
import { GERMAN } from "./messages/de.ts";
import { ENGLISH } from "./messages/en.ts";
import { SPANISH } from "./messages/es.ts";
import type { Messages, Turn } from "./messages/messages.ts";
import { type Scene, setScene } from "./scene.ts";
import { findStretches } from "./stretches.ts";
import { anglesOf, bearingThrough, turnOf, wordStretch } from "./wording.ts";

export const LANGUAGES = ["en", "es", "de"] as const;
const MESSAGES: Record<string, Messages> = { en: ENGLISH, es: SPANISH, de: GERMAN };

/** An instruction, and the stretch of the walk up to the next. */
export interface Step {
  instruction: string;
  /** OSRM's maneuver types. */
  type: "depart" | "turn" | "fork" | "new name" | "continue" | "notification" | "arrive";
  modifier: Turn;
  /** Empty if the way has none. */
  name: string;
  distance: number;
  duration: number;
  location: LonLat;
  /** The floor at `location`, if the walk leaves the ground. */
  level?: number;
  landmark?: { name: string; category: string; location: LonLat };
  /** Indices into the walk's coordinates. */
  firstVertex: number;
  lastVertex: number;
  /** Whole degrees from 0 to 359. */
  bearingBefore: number;
  bearingAfter: number;
}

/** Two and a half minutes without a word is long enough to start doubting. */
const LONG_STRAIGHT_M = 200;

/** Directions for one leg. Distances and durations are not rounded, and add up to the leg's. */
export function describeLeg(walk: Walk, legIndex: number, walker: Walker): Step[] {
  const { strides, firstVertex, lastVertex } = walk.legs[legIndex];
  const messages = MESSAGES[walker.lang];
  const stop = legIndex === walk.legs.length - 1 ? undefined : legIndex + 1;
  const arrival = bareStep(walk, "arrive", messages.arrive(stop), lastVertex);
  if (strides.length === 0) return [bareStep(walk, "depart", messages.arrive(stop), firstVertex), arrival];

  const course = new Course(walk.coordinates, strides);
  const stretches = findStretches(course, findManoeuvres(course));
  const steps: Step[] = [];
  let lastCue: Cue | undefined;
  let opening = stretches[0].manoeuvre;
  for (const [index, { manoeuvre, end }] of stretches.entries()) {
    const { entry, exit } = manoeuvre;
    const previous = stretches[Math.max(0, index - 1)].manoeuvre;
    const isFollowOn = index > 0 && joinsStep(course, opening, previous, manoeuvre);
    if (!isFollowOn) opening = manoeuvre;
    const cue = isFollowOn ? undefined : cueFor(walk, course, manoeuvre, walker, lastCue);
    const isLong = course.betweenM(exit, end) >= LONG_STRAIGHT_M;
    const passed = isLong ? pickAlong(walk, strides.slice(exit, end), walker, cue ?? lastCue) : undefined;
    lastCue = passed ?? cue ?? lastCue;
    const scene = setScene(course, stretches, index, { lang: walker.lang, messages, cue });
    const text = passed ? `${wordStretch(scene)}. ${capitalise(messages.pass(passed))}` : wordStretch(scene);

    if (isFollowOn) {
      steps[steps.length - 1].instruction +=
        `. ${messages.after(roundM(course.betweenM(previous.exit, entry)))} ${text}`;
    } else if (index > 0 && end === strides.length && isAtDoorstep(course, manoeuvre)) {
      arrival.instruction = `${capitalise(text)}. ${messages.after(roundM(course.betweenM(exit, end)))} ${messages.willArrive(stop)}`;
      if (cue) arrival.landmark = landmarkOf(cue);
    } else {
      steps.push(startStep(walk, scene, text, index === 0));
    }
    extendStep(steps[steps.length - 1], scene, end);
  }
  arrival.name = steps[steps.length - 1].name;
  arrival.bearingBefore = wholeBearing(course.bearingInto(strides.length));
  steps.push(arrival);
  return steps;
}

/** A named room's door, a lift and a stair are their own landmarks. */
function cueFor(
  walk: Walk,
  course: Course,
  { entry, passages }: Manoeuvre,
  walker: Walker,
  previous?: Cue,
): Cue | undefined {
  const { strides } = course;
  const isAtRoom = passages.some(
    ({ kind, first }) => kind === "outOfRoom" || (kind === "intoRoom" && strides[first].way.name),
  );
  const cue =
    isAfootAt(course, entry) && !isAtRoom ? pickAtTurn(walk, strides[entry - 1], walker, previous) : undefined;
  const isTaken = passages.some(({ kind }) => cue?.category === (kind === "steps" ? "stairs" : kind));
  return isTaken ? undefined : cue;
}

function startStep(walk: Walk, scene: Scene, text: string, isFirst: boolean): Step {
  const { course, manoeuvre, cue } = scene;
  const step = bareStep(walk, "depart", text, course.vertexAt(manoeuvre.entry));
  if (cue) step.landmark = landmarkOf(cue);
  if (isFirst) step.bearingAfter = wholeBearing(course.bearingOutOf(manoeuvre.exit));
  else classify(step, scene);
  return step;
}

function extendStep(step: Step, { course, manoeuvre: { entry }, name }: Scene, end: number): void {
  const lengthM = course.betweenM(entry, end);
  // A step goes by the street on which most of it lies.
  if (name && (!step.name || lengthM > step.distance)) step.name = name;
  step.lastVertex = course.vertexAt(end);
  step.distance += lengthM;
  for (let i = entry; i < end; i++) step.duration += course.strides[i].durationS;
}

/** The modifier is the first turn that the instruction speaks of. */
function classify(step: Step, { course, manoeuvre, onto, fromName }: Scene): void {
  const { entry, exit, passages, fork } = manoeuvre;
  const before = course.bearingInto(entry);
  const [passage] = passages;
  let angleDeg = passage ? turnDeg(before, bearingThrough(course, passage, false)) : anglesOf(course, manoeuvre)[0];
  if (passage && Math.abs(angleDeg) <= TURN_DEG) {
    angleDeg = endsAStep(course, passage) ? 0 : course.turnThrough(entry, exit);
  }
  const ridden = [passage?.kind, course.strides[entry - 1]?.way.kind];
  const changesMode = ridden.includes("lift") || ridden.includes("ferry");
  step.bearingBefore = wholeBearing(before);
  step.bearingAfter = wholeBearing(before + angleDeg + 360);
  step.modifier = changesMode ? "straight" : fork ? `slight ${fork}` : turnOf(angleDeg);
  if (changesMode) step.type = "notification";
  else if (step.modifier !== "straight") step.type = fork ? "fork" : "turn";
  else step.type = !passage && onto?.name !== fromName ? "new name" : "continue";
}

function bareStep(walk: Walk, type: Step["type"], text: string, vertex: number): Step {
  const step: Step = {
    instruction: capitalise(text),
    type,
    modifier: "straight",
    name: "",
    distance: 0,
    duration: 0,
    location: walk.coordinates[vertex],
    firstVertex: vertex,
    lastVertex: vertex,
    bearingBefore: 0,
    bearingAfter: 0,
  };
  if (walk.levels) step.level = walk.levels[vertex];
  return step;
}

const wholeBearing = (degrees: number): number => Math.round(degrees) % 360;
const capitalise = (text: string): string => text[0].toUpperCase() + text.slice(1);
const roundM = (metres: number): number => 5 * Math.round(metres / 5);
const landmarkOf = ({ name, category, location }: Cue): Step["landmark"] => ({ name, category, location });
