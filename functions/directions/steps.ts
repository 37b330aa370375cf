import { type LonLat, turnDeg } from "../../tiles/geo.ts";
import type { Walk } from "../routing/answers.ts";
import { Course } from "./course.ts";
import { type Cue, pickAlong, pickAtTurn, type Walker } from "./landmark.ts";
import { chooseSteps, endsAStep, findManoeuvres, leadingStride, type Manoeuvre } from "./manoeuvres.ts";
import { GERMAN } from "./messages/de.ts";
import { ENGLISH } from "./messages/en.ts";
import { SPANISH } from "./messages/es.ts";
import type { Messages, Turn } from "./messages/messages.ts";
import { anglesOf, bearingThrough, groundOf, nameOf, type Scene, turnOf, wordManoeuvre } from "./wording.ts";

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
  const end = legIndex === walk.legs.length - 1 ? messages.arrive : messages.reachStop(legIndex + 1);
  if (strides.length === 0) {
    return [bareStep(walk, "depart", end, firstVertex), bareStep(walk, "arrive", end, lastVertex)];
  }
  const course = new Course(walk.coordinates, strides);
  const steps = describeCourse(walk, course, walker);
  const arrival = bareStep(walk, "arrive", end, lastVertex);
  arrival.name = steps[steps.length - 1].name;
  arrival.bearingBefore = wholeBearing(course.bearingInto(strides.length));
  steps.push(arrival);
  return steps;
}

function describeCourse(walk: Walk, course: Course, walker: Walker): Step[] {
  const { strides } = course;
  const { lang } = walker;
  const messages = MESSAGES[lang];
  const all = findManoeuvres(course);
  const manoeuvres = chooseSteps(course, all);
  const endOf = (index: number): number => manoeuvres[index + 1]?.entry ?? strides.length;
  const ways = manoeuvres.map(({ exit }, index) => leadingStride(course, exit, endOf(index))?.way);
  const names = ways.map((way) => way && nameOf(way, lang));

  let lastCue: Cue | undefined;
  return manoeuvres.map((manoeuvre, index) => {
    const { entry, exit, passages } = manoeuvre;
    const end = endOf(index);
    const way = ways[index];
    const name = names[index];
    const arriving = index > 0 && entry > 0 ? strides[entry - 1] : undefined;
    const isAfoot = arriving && arriving.way.kind !== "lift" && arriving.way.kind !== "ferry";
    const cue = isAfoot ? pickAtTurn(walk, arriving, walker, lastCue) : undefined;
    const onto = way && { ground: groundOf(way), name };
    const towards = onto && !name && !course.isIndoors(exit) ? names[index + 1] : undefined;
    const scene: Scene = { course, manoeuvre, lang, messages, onto, fromName: names[index - 1], towards, cue };
    let text = wordManoeuvre(scene);
    if (passages.length === 0) text += wordSilentCrossings(scene, all, end);

    lastCue = cue ?? lastCue;
    const isLong = course.betweenM(exit, end) >= LONG_STRAIGHT_M;
    const passed = isLong ? pickAlong(walk, strides.slice(exit, end), walker, lastCue) : undefined;
    if (passed) text += `. ${capitalise(messages.pass(passed))}`;
    lastCue = passed ?? lastCue;

    const step = bareStep(walk, "depart", text, course.vertexAt(entry));
    step.lastVertex = course.vertexAt(end);
    step.name = name ?? (passages.length > 0 && !way ? (nameOf(strides[exit - 1].way, lang) ?? "") : "");
    step.distance = course.betweenM(entry, end);
    for (let i = entry; i < end; i++) step.duration += strides[i].durationS;
    if (cue) step.landmark = { name: cue.name, category: cue.category, location: cue.location };
    if (index === 0) step.bearingAfter = wholeBearing(course.bearingOutOf(exit));
    else classify(step, scene);
    return step;
  });
}

/** Names the streets that a step crosses without a turn. */
function wordSilentCrossings({ course, manoeuvre, messages, lang }: Scene, all: Manoeuvre[], end: number): string {
  let count = 0;
  let lastName: string | undefined;
  for (const { entry, passages } of all) {
    if (entry <= manoeuvre.entry || entry >= end) continue;
    for (const { first } of passages) {
      const name = nameOf(course.strides[first].way, lang);
      if (name === undefined || name !== lastName) count++;
      lastName = name;
    }
  }
  return lastName === undefined ? "" : messages.crossing(count, lastName);
}

/** The modifier is the first turn that the instruction speaks of. */
function classify(step: Step, { course, manoeuvre, onto, fromName }: Scene): void {
  const { entry, exit, passages, fork } = manoeuvre;
  const before = course.bearingInto(entry);
  const [passage] = passages;
  let angleDeg = passage ? turnDeg(before, bearingThrough(course, passage, false)) : anglesOf(course, manoeuvre)[0];
  if (passage && Math.abs(angleDeg) <= 45) {
    angleDeg = endsAStep(course, passage) ? 0 : turnDeg(before, course.bearingOutOf(exit));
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
