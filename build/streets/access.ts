import { bothOpen, type Schedule } from "../../tiles/schedule.ts";
import type { WayKind } from "../../tiles/way.ts";
import type { Tags } from "../osm/map.ts";
import { compileExceptions, compileHours, type Exception } from "./hours.ts";

/** A private place may be walked to or from, but never through. */
export type Access = "open" | "private" | "barred";

/** Turns rows of a result and the values that give it into a look-up by value. */
function table<T>(...rows: [T, string][]): Map<string | undefined, T> {
  return new Map(rows.flatMap(([result, values]) => values.split(" ").map((value) => [value, result])));
}

/** By `highway`. A value that is not here is never walked, such as construction, proposed or raceway. */
const HIGHWAYS = table<[WayKind, Access]>(
  [["street", "open"], "trunk trunk_link primary primary_link secondary secondary_link tertiary tertiary_link"],
  [["street", "open"], "unclassified residential living_street pedestrian service road"],
  [["street", "barred"], "motorway motorway_link busway bus_guideway"],
  [["footway", "open"], "footway pier"],
  [["crossing", "open"], "crossing"],
  [["path", "open"], "path track"],
  [["path", "barred"], "cycleway bridleway"],
  [["steps", "open"], "steps"],
  [["lift", "open"], "elevator"],
  [["corridor", "open"], "corridor"],
  [["platform", "open"], "platform"],
);

/** By `foot`, or failing that `access`. Any other value is open: yes, designated, permissive, destination... */
const PERMISSIONS = table<Access>(
  ["barred", "no agricultural forestry military emergency psv bus official"],
  ["private", "private customers delivery permit residents employees staff members students"],
);

/** By a node's `barrier`. Any other lets a walker by: gate, bollard, lift_gate, cycle_barrier... */
const BARRIERS = table<"solid" | "stepped">(
  ["solid", "wall fence hedge retaining_wall city_wall ditch guard_rail handrail debris"],
  ["stepped", "stile turnstile full-height_turnstile kissing_gate step horse_stile log"],
);

/** By `sac_scale`: from T3 up a walker needs hands and a head for heights. */
const ALPINE = table([true, "demanding_mountain_hiking alpine_hiking demanding_alpine_hiking difficult_alpine_hiking"]);
const HAS_SIDEWALK = table([true, "yes both left right"]);
const YES = table([true, "yes true 1"]);

/** What a line is to a walker, or undefined if it is no way at all. */
export function kindOf(tags: Tags): WayKind | undefined {
  if (tags.highway === undefined) {
    if (tags.route === "ferry") return "ferry";
    if (tags.railway === "platform" || tags.public_transport === "platform") return "platform";
    return tags.man_made === "pier" ? "footway" : undefined;
  }
  const kind = HIGHWAYS.get(tags.highway)?.[0];
  if (kind === "steps") return tags.conveying && tags.conveying !== "no" ? "escalator" : kind;
  if (kind !== "footway" && kind !== "path") return kind;
  const role = tags.footway ?? tags.path ?? tags.cycleway;
  if (role === "sidewalk") return "sidewalk";
  return role === "crossing" || role === "traffic_island" ? "crossing" : kind;
}

/** A room, a corridor or the like, mapped as a polygon. */
export function isSpace({ indoor }: Tags): boolean {
  return indoor === "room" || indoor === "corridor" || indoor === "area";
}

/** Whether a closed way stands for the ground inside it. Any other is a ring to walk round. */
export function isFilled(tags: Tags): boolean {
  if (tags.area === "no") return false;
  return tags.area === "yes" || isSpace(tags) || kindOf(tags) === "platform" || tags.man_made === "pier";
}

function permission(value: string): Access {
  if (!value.includes(";")) return PERMISSIONS.get(value) ?? "open";
  const all = value.split(";").map((part) => permission(part.trim()));
  return all.includes("open") ? "open" : all.includes("private") ? "private" : "barred";
}

/** `foot=official` is a signed footpath, whereas `access=official` is for officials. */
function footPermission(value: string): Access {
  return value === "official" ? "open" : permission(value);
}

export function wayAccess(tags: Tags): Access {
  if (ALPINE.has(tags.sac_scale) || YES.has(tags.impassable) || tags.smoothness === "impassable") return "barred";
  if (YES.has(tags.construction) || YES.has(tags.disused) || YES.has(tags.abandoned)) return "barred";
  if (tags.foot !== undefined) return footPermission(tags.foot);
  if (footPermission(tags["foot:forward"] ?? "no") === "open") return "open";
  if (footPermission(tags["foot:backward"] ?? "no") === "open") return "open";
  // A general `access=yes` does not open a motorway or a cycleway to walkers, but a pavement does.
  const isForOthers = HIGHWAYS.get(tags.highway)?.[1] === "barred" || YES.has(tags.motorroad);
  if (isForOthers && !HAS_SIDEWALK.has(tags.sidewalk) && tags.segregated === undefined) return "barred";
  return tags.access === undefined ? "open" : permission(tags.access);
}

export function nodeAccess(tags: Tags): Access {
  const stated = tags.foot !== undefined ? footPermission(tags.foot) : tags.access && permission(tags.access);
  // A lock outranks a general permission, but not one for walkers: that is a gate with a gap beside it.
  if (YES.has(tags.locked) && !(tags.foot !== undefined && stated === "open")) return "barred";
  return stated || (BARRIERS.get(tags.barrier) === "solid" ? "barred" : "open");
}

export function isSteppedNode(tags: Tags): boolean {
  if (tags.wheelchair === "yes") return false;
  return BARRIERS.get(tags.barrier) === "stepped" || tags.kerb === "raised" || tags.highway === "steps";
}

/** 1 if walkers may only follow the way's drawing, -1 if they may only go against it, else 0. */
export function directionOf(tags: Tags, kind: WayKind): number {
  // On a road or a shared path a plain `oneway` is for vehicles.
  const isForWalkers = kind === "steps" || kind === "escalator" || kind === "corridor" || kind === "ferry";
  const isFootway = tags.highway === "footway" && tags.bicycle === undefined;
  const oneway = tags["oneway:foot"] ?? (isForWalkers || isFootway ? tags.oneway : undefined);
  if (tags.conveying === "forward" || YES.has(oneway)) return 1;
  if (tags.conveying === "backward" || oneway === "-1") return -1;
  const { "foot:forward": forward, "foot:backward": backward } = tags;
  if (forward === undefined && backward === undefined) return 0;
  const plain = { ...tags, "foot:forward": undefined, "foot:backward": undefined };
  const allows = (foot = tags.foot): number => Number(wayAccess({ ...plain, foot }) !== "barred");
  return allows(forward) - allows(backward);
}

export interface TimedAccess {
  access: Access;
  schedule?: Schedule;
  /** Some hours were given and could not be read. They are ignored. */
  isUnreadable: boolean;
}

/** Adds `opening_hours` and conditional tags to the access that holds otherwise. */
export function timedAccess(tags: Tags, usual: Access): TimedAccess {
  const { opening_hours: hoursText } = tags;
  if (
    (hoursText ?? tags["foot:conditional"] ?? tags["access:conditional"] ?? tags["locked:conditional"]) === undefined
  ) {
    return { access: usual, schedule: undefined, isUnreadable: false };
  }
  const hours = hoursText === undefined ? [] : compileHours(hoursText);
  const exceptions = exceptionsOf(tags, usual);
  const conditional = exceptions.length > 0 ? compileExceptions(usual === "open", exceptions) : [];
  return {
    access: exceptions.length > 0 && conditional ? "open" : usual,
    schedule: bothOpen(hours, conditional),
    isUnreadable: !hours || !conditional,
  };
}

function exceptionsOf(tags: Tags, usual: Access): Exception[] {
  // `foot` outranks `access`, with or without a condition.
  const text = tags["foot:conditional"] ?? (tags.foot === undefined ? tags["access:conditional"] : undefined);
  const exceptions = [
    ...clausesOf(text).map(([value, when]) => ({ opens: permission(value) === "open", when })),
    ...clausesOf(tags["locked:conditional"]).map(([value, when]) => ({ opens: value === "no", when })),
  ];
  return exceptions.some(({ opens }) => opens !== (usual === "open")) ? exceptions : [];
}

/** `no @ (22:00-06:00); yes @ Su`, whose brackets may hold semicolons of their own. */
function clausesOf(text: string | undefined): [value: string, when: string][] {
  if (text === undefined) return [];
  return text.split(/;(?=[^;@()]*@)/).map((clause) => {
    const [value, when = ""] = clause.split("@").map((part) => part.trim());
    return [value, when.startsWith("(") && when.endsWith(")") ? when.slice(1, -1).trim() : when];
  });
}
