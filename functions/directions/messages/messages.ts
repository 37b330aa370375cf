import type { Cue } from "../landmark.ts";
import type { ClimbKind, DoorKind } from "../passages.ts";

export type Side = "left" | "right";
export type Turn = Side | `slight ${Side}` | `sharp ${Side}` | "straight" | "uturn";

/** What a way is called if it has no name. */
export type Ground =
  "street" | "pavement" | "path" | "park" | "square" | "platform" | "corridor" | "room" | "bridge" | "tunnel";

/** Where an instruction leads. */
export interface Onto {
  ground: Ground;
  name: string | undefined;
}

/** One language. Clauses start in lower case; an optional part is "" when absent, and else starts with a space. */
export interface Messages {
  /** From north, clockwise. */
  compass: string[];
  head(compass: string): string;
  turn: Record<Turn, string>;
  keep: Record<Side, string>;
  /** After a turn. */
  onto(onto: Onto): string;
  /** After setting off or going straight on. */
  along(onto: Onto): string;
  towards(name: string): string;
  /** Where the way runs on under another name; takes the result of `along`. */
  onward(along: string): string;
  /** Starts a second instruction in one step. */
  after(metres: number): string;
  /** Where a passage lies. */
  side: Record<Side | "behind", string>;
  crossStreet(name: string | undefined, side: string): string;
  crossSquare(name: string | undefined): string;
  otherSide: string;
  /** Streets that are crossed on the way without a turn. */
  crossing(count: number, lastName: string): string;
  /** `rise` is 0 if the map does not say. */
  climb(kind: ClimbKind, side: string, rise: number, level: number): string;
  door(kind: DoorKind, side: string, room: string | undefined): string;
  ferry(name: string | undefined): string;
  leave: Record<"lift" | "ferry", string>;
  and: string;
  next: string;
  /** Puts a landmark into an instruction's first clause, which is `verb + rest`. */
  mark(cue: Cue, verb: string, rest: string, isTurn: boolean): string;
  pass(cue: Cue): string;
  /** `stop` counts via points from 1, and is undefined for the destination. */
  arrive(stop: number | undefined): string;
  /** The same, to follow `after`. */
  willArrive(stop: number | undefined): string;
}

/** Such as 1041 or F05, which needs "room" or "corridor" before it. */
export function isCode(name: string | undefined): boolean {
  return name !== undefined && !name.includes(" ") && /\d/.test(name);
}
