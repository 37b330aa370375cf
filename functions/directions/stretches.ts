import { NARROW, type Way } from "../../tiles/way.ts";
import type { Stride } from "../routing/answers.ts";
import type { Course } from "./course.ts";
import type { Manoeuvre } from "./manoeuvres.ts";

/** A manoeuvre that is spoken, and the way from it to the next. */
export interface Stretch {
  manoeuvre: Manoeuvre;
  /** The joint where it ends. */
  end: number;
  /** What the manoeuvre leads onto, unless the next follows at once. */
  lead: Stride | undefined;
  /** The first stride of each street of another name that it runs on into. */
  onward: Stride[];
  /** The first stride of each crossing that is taken straight, in passing. */
  crossed: Stride[];
}

/** Consecutive strides under one name. Side streets that are crossed do not end it. */
interface Run {
  first: number;
  lengthM: number;
}

/** A name that lasts less than this is a corner of some other street. */
const MIN_NAMED_M = 25;
/** Straight ahead, a new name gets a step of its own only between two stretches this long. Else it is mentioned. */
const MIN_RENAMED_M = 200;
/** A square gets a step of its own if the walk across it is this long. */
const MIN_SQUARE_M = 50;
/** No turn is needed this near the end. */
const ARRIVED_M = 3;

export function findStretches(course: Course, manoeuvres: Manoeuvre[]): Stretch[] {
  const { strides } = course;
  const choices = manoeuvres.filter(({ isChoice }) => isChoice);
  const last = choices[choices.length - 1];
  const isPointless = last.passages.length === 0 && course.betweenM(last.entry, strides.length) < ARRIVED_M;
  if (isPointless && choices.length > 1) choices.pop();
  const stretches: Stretch[] = [];
  for (const [index, manoeuvre] of choices.entries()) {
    const end = choices[index + 1]?.entry ?? strides.length;
    const runs = findRuns(strides, manoeuvre.exit, end);
    const lead = runs.find(({ lengthM }) => lengthM >= MIN_NAMED_M) ?? longest(strides, runs);
    let stretch: Stretch = { manoeuvre, end, lead: lead && strides[lead.first], onward: [], crossed: [] };
    stretches.push(stretch);
    for (const { first, lengthM } of runs) {
      const { way } = strides[first];
      const { name } = way;
      if (!lead || first <= lead.first || lengthM < MIN_NAMED_M) continue;
      const current = (stretch.onward.at(-1) ?? stretch.lead)?.way;
      const isWideSquare = isOpen(way) && lengthM >= MIN_SQUARE_M && !isOpen(current);
      if (name === undefined ? !isWideSquare : name === current?.name) continue;
      const isDue = isOpen(current) || course.betweenM(stretch.manoeuvre.exit, first) >= MIN_RENAMED_M;
      if (isWideSquare || (isDue && lengthM >= MIN_RENAMED_M)) {
        stretch.end = first;
        const straightOn = { entry: first, exit: first, passages: [], isChoice: false };
        stretch = { manoeuvre: straightOn, end, lead: strides[first], onward: [], crossed: [] };
        stretches.push(stretch);
      } else {
        stretch.onward.push(strides[first]);
      }
    }
  }

  let index = 0;
  for (const { entry, passages, isChoice } of manoeuvres) {
    if (isChoice) continue;
    while (stretches[index].end <= entry) index++;
    const { lead, crossed } = stretches[index];
    // A crossing straight ahead that bears the street's own name is only over a slip road of it.
    for (const { first } of passages) if (strides[first].way.name !== lead?.way.name) crossed.push(strides[first]);
  }
  return stretches;
}

const isOpen = (way: Way | undefined): boolean => way?.kind === "square" && !(way.flags & NARROW);

function findRuns(strides: readonly Stride[], first: number, end: number): Run[] {
  const runs: Run[] = [];
  for (let joint = first; joint < end; joint++) {
    const { way, lengthM } = strides[joint];
    const run = runs.at(-1);
    if (way.kind === "crossing") continue;
    const earlier = run && strides[run.first].way;
    const isSame = earlier?.name === way.name && (way.name !== undefined || earlier?.kind === way.kind);
    if (run && isSame) run.lengthM += lengthM;
    else runs.push({ first: joint, lengthM });
  }
  return runs;
}

/** A short street with a name is still more help than a somewhat longer path without. */
function longest(strides: readonly Stride[], runs: Run[]): Run | undefined {
  const worthM = ({ first, lengthM }: Run): number => (strides[first].way.name ? 2 * lengthM : lengthM);
  return runs.length > 0 ? runs.reduce((best, run) => (worthM(run) > worthM(best) ? run : best)) : undefined;
}
