import type { WayKind } from "../../tiles/way.ts";

// Round figures, not measurements: 0.5 m/s along a stair, and 18 steps of 0.6 s to a floor.
const STAIR_EXTRA_S_PER_M = 1.3;
const STEP_S = 0.6;
const STEPS_PER_FLOOR = 18;
const LIFT_WAIT_S = 30;
const LIFT_S_PER_FLOOR = 5;
/** A harbour ferry's average, mooring included, for a line without a `duration`. */
const FERRY_M_PER_S = 12_000 / 3600;
const MAX_FERRY_S = 7 * 86_400;

/** The seconds that a change of floors takes on top of walking its length. An escalator keeps a walker's pace. */
export function climbS(kind: WayKind, floors: number): number {
  if (kind === "lift") return Math.round(LIFT_WAIT_S + LIFT_S_PER_FLOOR * Math.abs(floors));
  return kind === "steps" ? Math.round(STEP_S * STEPS_PER_FLOOR * Math.abs(floors)) : 0;
}

/** The same for a mapped flight, from the best that the map knows of it. */
export function stairsS(stepCount: string | undefined, floors: number, lengthM: number): number {
  const steps = Number(stepCount);
  if (steps > 0 && steps < 10_000) return Math.ceil(steps * STEP_S);
  return Math.max(climbS("steps", floors), Math.ceil(lengthM * STAIR_EXTRA_S_PER_M));
}

/** `duration` is minutes, `hh:mm`, `hh:mm:ss` or ISO 8601. */
export function ferryS(duration: string | undefined, lengthM: number): number {
  const [, hours = 0, minutes = 0, seconds = 0] =
    /^(?:(\d+):)?(\d+)(?::(\d+))?(?: ?min)?$/.exec(duration ?? "") ??
    /^PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?$/.exec(duration ?? "") ??
    [];
  const statedS = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return statedS > 0 && statedS <= MAX_FERRY_S ? statedS : Math.ceil(lengthM / FERRY_M_PER_S);
}
