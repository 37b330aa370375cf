import type { Way } from "../../tiles/way.ts";
import { type Draft, ESTATE, levelAt } from "../streets/draft.ts";
import { Groups } from "../streets/groups.ts";
import type { Entry } from "../streets/squares/entries.ts";
import type { Place } from "./places.ts";

interface Room {
  place: Place;
  /** The vertex of each entry: its point on one floor. */
  doors: number[];
  arrival?: Arrival;
  /** The doors that everyone must be able to walk between. */
  publicDoors: Set<number>;
}

/** How a room is reached through the fewest others. */
interface Arrival {
  /** A vertex of the common ground where that way starts. */
  source: number;
  door: number;
  before?: Room;
}

/** A public way between some doors of a room. */
export interface Passage {
  place: Place;
  entries: Entry[];
  way: Way;
}

/** The parts of the network that need no room to get around in. */
interface Commons {
  groups: Groups;
  isCommon: Uint8Array;
  /** By root. */
  hasStreet: Uint8Array;
  rooms: Room[];
}

/**
 * Gives each room a zone, which keeps through walks out of it. A room behind another shares its zone. A room that is
 * the only way to some corridor or staircase needs a passage as well, and those are returned.
 */
export function assignZones(draft: Draft, places: Place[]): Passage[] {
  const commons = findCommons(draft, places);
  const zones = new Map<Room | undefined, number>();
  for (const room of searchRooms(commons)) zones.set(room, zones.get(room.arrival?.before) ?? draft.newZone());

  const passages: Passage[] = [];
  for (const room of commons.rooms) {
    const { place, doors, publicDoors } = room;
    const [space] = place.spaces;
    const entries = place.entries.filter((_, i) => publicDoors.has(doors[i]));
    if (entries.length > 0) passages.push({ place, entries, way: space.way });
    // Rooms that no corridor or street leads to become one estate with whatever they adjoin.
    space.way = { ...space.way, zone: zones.get(room) ?? ESTATE };
  }
  return passages;
}

/** Spreads from all common ground at once, and returns the rooms in the order reached. */
function searchRooms(commons: Commons): Room[] {
  const { rooms, isCommon } = commons;
  const roomsAt = new Map<number, Room[]>();
  for (const room of rooms) {
    for (const door of room.doors) roomsAt.set(door, [...(roomsAt.get(door) ?? []), room]);
    const door = room.doors.find((vertex) => isCommon[vertex]);
    if (door !== undefined) room.arrival = { source: door, door };
  }
  const reached = rooms.filter(({ arrival }) => arrival);
  for (const room of reached) {
    for (const door of room.doors) {
      const onward = { source: (room.arrival as Arrival).source, door, before: room };
      if (isCommon[door]) openBetween(commons, onward, { source: door, door });
      for (const next of isCommon[door] ? [] : (roomsAt.get(door) as Room[])) {
        if (next.arrival) openBetween(commons, onward, { source: next.arrival.source, door, before: next });
        else reached.push(Object.assign(next, { arrival: onward }));
      }
    }
  }
  return reached;
}

/** Where ways from two unconnected grounds meet at a door, they are the link between those. Streets get no such link. */
function openBetween({ groups, hasStreet }: Commons, first: Arrival, second: Arrival): void {
  const [from, to] = [groups.rootOf(first.source), groups.rootOf(second.source)];
  if (from === to || (hasStreet[from] && hasStreet[to])) return;
  groups.join({ from, to });
  hasStreet[groups.rootOf(from)] = hasStreet[from] | hasStreet[to];
  for (const end of [first, second]) {
    for (let at = end; at.before?.arrival; at = at.before.arrival) {
      at.before.publicDoors.add(at.door).add(at.before.arrival.door);
    }
  }
}

function findCommons(draft: Draft, places: Place[]): Commons {
  const { lines, lon, map } = draft;
  const aloft = new Map<string, number>();
  const vertexOf = (point: number, level: number): number => {
    if (level === 0 || map.nodeTags.get(point)?.highway === "elevator") return point;
    const key = `${point} ${level}`;
    if (!aloft.has(key)) aloft.set(key, lon.length + aloft.size);
    return aloft.get(key) as number;
  };
  const runs = lines.map((line) => line.points.map((point, i) => vertexOf(point, levelAt(line, i))));
  const rooms: Room[] = [];
  for (const place of places) {
    const doors = place.entries.map(({ point }) => vertexOf(point, place.level));
    if (place.spaces[0].way.kind === "room") rooms.push({ place, doors, publicDoors: new Set() });
    else runs.push(doors);
  }

  const groups = new Groups(lon.length + aloft.size);
  const isCommon = new Uint8Array(lon.length + aloft.size);
  for (const run of runs) {
    for (const vertex of run) {
      groups.join({ from: run[0], to: vertex });
      isCommon[vertex] = 1;
    }
  }
  const hasStreet = new Uint8Array(isCommon.length);
  for (const [i, { way }] of lines.entries()) {
    if (way.kind === "street" || way.kind === "sidewalk") hasStreet[groups.rootOf(runs[i][0])] = 1;
  }
  return { groups, isCommon, hasStreet, rooms };
}
