import { turnDeg } from "../../tiles/geo.ts";
import { type Course, TURN_DEG } from "./course.ts";
import { endsAStep, type Manoeuvre } from "./manoeuvres.ts";
import type { Turn } from "./messages/messages.ts";
import type { Passage } from "./passages.ts";
import { nameOf, type Scene } from "./scene.ts";

/** Two turns closer than this are one. */
const MIN_JOG_M = 4;

export function turnOf(angleDeg: number): Turn {
  const size = Math.abs(angleDeg);
  const side = angleDeg < 0 ? "left" : "right";
  if (size < 25) return "straight";
  if (size < 55) return `slight ${side}`;
  return size < 130 ? side : size < 170 ? `sharp ${side}` : "uturn";
}

/** The angles of a manoeuvre without passages: two for a jog or a hairpin, else one. */
export function anglesOf(course: Course, { entry, exit }: Manoeuvre): number[] {
  const before = course.bearingInto(entry);
  const after = course.bearingOutOf(exit);
  if (course.betweenM(entry, exit) >= (course.isIndoors(entry) ? MIN_JOG_M / 2 : MIN_JOG_M)) {
    const middle = course.bearingBetween(entry, exit);
    const first = turnDeg(before, middle);
    const second = turnDeg(middle, after);
    const areBothTurns = Math.min(Math.abs(first), Math.abs(second)) >= 30;
    if (areBothTurns && (first * second < 0 || Math.abs(first + second) >= 130)) return [first, second];
  }
  return [uncut(course, turnDeg(before, after), entry, exit)];
}

/** A line through a corridor cuts its corners, so what is a slight turn at the joint may be half of a full one. */
function uncut(course: Course, angleDeg: number, entry: number, exit: number): number {
  if (!course.isIndoors(exit) || !turnOf(angleDeg).startsWith("slight")) return angleDeg;
  const wideDeg = course.wideTurnThrough(entry, exit);
  return turnOf(wideDeg) === (angleDeg < 0 ? "left" : "right") ? wideDeg : angleDeg;
}

/** The direction in which a passage is entered, or left. A crossing's dropped kerbs do not count. */
export function bearingThrough(course: Course, { kind, first, last }: Passage, isLeaving: boolean): number {
  if (kind === "crossing") return course.bearingBetween(first, last);
  if (kind === "lift") return course.bearingInto(first);
  if (first < last) return isLeaving ? course.bearingInto(last) : course.bearingOutOf(first);
  // A door in a wall is entered by the turn off the corridor, and left in the direction in which it was reached.
  return kind === "intoRoom" || kind === "entrance" ? course.bearingOutOf(first) : course.bearingInto(first);
}

export function wordStretch(scene: Scene): string {
  const { onward, crossed, messages, lang } = scene;
  let text = wordManoeuvre(scene);
  if (onward.length > 0) text += messages.onward(onward.map(messages.along).join(messages.and.trimEnd()));
  const lastName = nameOf(crossed.at(-1), lang);
  if (lastName === undefined) return text;
  return text + messages.crossing(new Set(crossed.map(({ way }) => way.name ?? way)).size, lastName);
}

function wordManoeuvre(scene: Scene): string {
  const { course, manoeuvre, messages } = scene;
  if (manoeuvre.passages.length > 0) return wordPassages(scene);
  const arrivedBy = manoeuvre.entry > 0 ? course.strides[manoeuvre.entry - 1].way.kind : undefined;
  if (arrivedBy !== undefined && arrivedBy !== "lift" && arrivedBy !== "ferry") return wordTurn(scene);
  const heading = `${wordHeading(scene)}${wordOnto(scene, false)}`;
  return arrivedBy ? `${messages.leave[arrivedBy]}${messages.and}${heading}` : heading;
}

function wordHeading({ course, manoeuvre, messages }: Scene): string {
  return messages.head(messages.compass[Math.round(course.bearingOutOf(manoeuvre.exit) / 45) % 8]);
}

function wordOnto({ onto, fromName, towards, messages }: Scene, turns: boolean): string {
  if (!onto) return "";
  const isNew = onto.name === undefined ? turns : onto.name !== fromName && (turns || fromName !== undefined);
  return `${isNew ? messages.onto(onto) : messages.along(onto)}${towards ? messages.towards(towards) : ""}`;
}

function marked({ cue, messages }: Scene, verb: string, rest: string, isTurn: boolean): string {
  return cue ? messages.mark(cue, verb, rest, isTurn) : `${verb}${rest}`;
}

function wordTurn(scene: Scene): string {
  const { course, manoeuvre, messages, onto, fromName } = scene;
  const [first, second] = anglesOf(course, manoeuvre).map(turnOf);
  if (second) {
    return marked(
      scene,
      messages.turn[first],
      `${messages.next}${messages.turn[second]}${wordOnto(scene, true)}`,
      true,
    );
  }
  const verb = manoeuvre.fork ? messages.keep[manoeuvre.fork] : messages.turn[first];
  const turns = manoeuvre.fork !== undefined || first !== "straight";
  if (onto?.ground !== "square" || (onto.name !== undefined && onto.name === fromName)) {
    return marked(scene, verb, wordOnto(scene, turns), turns);
  }
  const crossing = `${messages.crossSquare(onto.name)}${scene.towards ? messages.towards(scene.towards) : ""}`;
  return turns ? marked(scene, verb, `${messages.and}${crossing}`, true) : marked(scene, crossing, "", false);
}

function wordPassages(scene: Scene): string {
  const { course, manoeuvre, messages, onto } = scene;
  const { entry, exit, passages } = manoeuvre;
  const wasRiding = entry > 0 && course.strides[entry - 1].way.kind === "lift";
  let bearing = course.bearingInto(entry);
  const clauses = passages.map((passage) => {
    const angleDeg = wasRiding ? 0 : turnDeg(bearing, bearingThrough(course, passage, false));
    const side = Math.abs(angleDeg) > 150 ? "behind" : angleDeg < 0 ? "left" : "right";
    bearing = bearingThrough(course, passage, true);
    return wordPassage(scene, passage, Math.abs(angleDeg) > TURN_DEG ? messages.side[side] : "");
  });

  const last = passages[passages.length - 1];
  let rest = clauses.length > 1 ? `${messages.next}${clauses[1]}` : "";
  const onwardDeg = uncut(course, turnDeg(bearing, course.bearingOutOf(exit)), exit, exit);
  const turn = exit < course.strides.length ? turnOf(onwardDeg) : "straight";
  if (last.kind === "intoRoom" || endsAStep(course, last) || (!onto && turn === "straight")) {
    return marked(scene, clauses[0], rest, false);
  }
  const crossed = last.kind === "crossing" ? nameOf(course.strides[last.first], scene.lang) : undefined;
  const keepsOn = Math.abs(course.turnThrough(entry, exit)) < TURN_DEG;
  const changesSide = crossed !== undefined && crossed === onto?.name && crossed === scene.fromName && keepsOn;
  rest += messages.and;
  rest += changesSide ? messages.otherSide : `${messages.turn[turn]}${wordOnto(scene, turn !== "straight")}`;
  return marked(scene, clauses[0], rest, false);
}

function wordPassage({ course: { strides }, messages, lang }: Scene, passage: Passage, side: string): string {
  const { kind, first, last } = passage;
  const name = nameOf(strides[kind === "outOfRoom" ? first - 1 : first], lang);
  switch (kind) {
    case "crossing":
      return messages.crossStreet(name, side);
    case "ferry":
      return messages.ferry(name);
    case "steps":
    case "escalator":
    case "ramp":
    case "lift": {
      const level = strides[last - 1].toLevel;
      return messages.climb(kind, side, level - strides[first].fromLevel, level);
    }
    default:
      return messages.door(kind, side, name);
  }
}
