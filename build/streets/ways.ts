import { BRIDGE, COVERED, INDOOR, LIT, STEPPED, TUNNEL, UNLIT, type Way, type WayKind } from "../../tiles/way.ts";
import { parseLevels } from "../osm/levels.ts";
import type { Tags } from "../osm/map.ts";
import { namesOf } from "../osm/names.ts";
import { type Access, timedAccess, wayAccess } from "./access.ts";
import { type Draft, ESTATE } from "./draft.ts";

export const UNREADABLE_HOURS = "unreadable hours on ways, gates and parks";

/** Its floors are not whole numbers, or V8 would rebuild every way so far on meeting the first half floor. */
const BLANK: Way = {
  kind: "street",
  flags: 0,
  name: undefined,
  names: undefined,
  startLevel: Number.NaN,
  endLevel: Number.NaN,
  extraS: 0,
  schedule: undefined,
  zone: 0,
  island: 0,
  component: 0,
};

const isSet = (value: string | undefined): boolean => value !== undefined && value !== "no";

/** What an object's tags say about walking it, on its lowest floor. Undefined if nobody may. */
export function wayOf(tags: Tags, kind: WayKind, draft?: Draft, usual: Access = wayAccess(tags)): Way | undefined {
  const { access, schedule, isUnreadable } = timedAccess(tags, usual);
  if (isUnreadable) draft?.count(UNREADABLE_HOURS);
  if (access === "barred") return undefined;
  const { name, names } = namesOf(tags);
  const level = parseLevels(tags.level)[0] ?? 0;
  const zone = access === "private" ? ESTATE : 0;
  return copyWay(BLANK, {
    kind,
    flags: flagsOf(tags, kind),
    name,
    names,
    startLevel: level,
    endLevel: level,
    schedule,
    zone,
  });
}

/** Spelt out, because objects made by spreading get hidden classes of their own, which slows every later pass. */
export function copyWay(way: Way, changes: Partial<Way>): Way {
  const { kind, flags, name, names, startLevel, endLevel, extraS, schedule, zone, island, component } = way;
  const copy = { kind, flags, name, names, startLevel, endLevel, extraS, schedule, zone, island, component };
  return Object.assign(copy, changes);
}

function flagsOf(tags: Tags, kind: WayKind): number {
  const isIndoor = isSet(tags.indoor) || kind === "corridor" || kind === "room";
  const hasRamp = tags["ramp:wheelchair"] === "yes" || tags.wheelchair === "yes";
  let flags = 0;
  if (isIndoor) flags |= INDOOR | COVERED;
  if (isSet(tags.covered) || isSet(tags.tunnel)) flags |= COVERED;
  // A passage through a building is at street level.
  if (isSet(tags.tunnel) ? tags.tunnel !== "building_passage" : tags.location === "underground")
    flags |= TUNNEL | COVERED;
  if (isSet(tags.bridge)) flags |= BRIDGE;
  if (kind === "escalator" || (kind === "steps" && !hasRamp) || tags.kerb === "raised") flags |= STEPPED;
  if (tags.lit === "no" || tags.lit === "disused") flags |= UNLIT;
  else if (tags.lit !== undefined || isIndoor) flags |= LIT;
  else if (tags.highway === "track") flags |= UNLIT;
  return flags;
}
