import { type Draft, ESTATE } from "../streets/draft.ts";
import { Groups } from "../streets/groups.ts";
import { levelAt } from "../streets/junctions.ts";
import type { Place } from "./places.ts";

interface Room {
  place: Place;
  /** Its doors, as vertices: points on one floor. */
  doors: number[];
  /** A vertex of the common ground from which it is reached through the fewest rooms, and the last of those rooms. */
  source?: number;
  parent?: Room;
  isThoroughfare?: boolean;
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
 * Gives each room a zone, which keeps through walks out of it. A room behind another shares its zone, and a room
 * that is the only way to some corridor or staircase stays public.
 */
export function assignZones(draft: Draft, places: Place[]): void {
  const commons = findCommons(draft, places);
  const { rooms } = commons;
  const roomsAt = new Map<number, Room[]>();
  for (const room of rooms) for (const door of room.doors) roomsAt.set(door, [...(roomsAt.get(door) ?? []), room]);

  const reached = rooms.filter((room) => {
    room.source = room.doors.find((door) => commons.isCommon[door]);
    return room.source !== undefined;
  });
  for (const room of reached) {
    for (const door of room.doors) {
      if (commons.isCommon[door]) {
        openBetween(commons, room, { source: door });
        continue;
      }
      for (const next of roomsAt.get(door) as Room[]) {
        if (next.source === undefined) reached.push(Object.assign(next, { source: room.source, parent: room }));
        else openBetween(commons, room, next);
      }
    }
  }

  const zones = new Map<Room | undefined, number>();
  for (const room of reached) {
    if (!room.isThoroughfare) zones.set(room, zones.get(room.parent) ?? draft.newZone());
  }
  for (const room of rooms) {
    // Rooms that no corridor or street leads to become one estate with whatever they adjoin.
    if (!room.isThoroughfare) room.place.spaces[0].way.zone = zones.get(room) ?? ESTATE;
  }
}

/** Where two searches from unconnected grounds meet, the rooms on the way are the link between those. */
function openBetween({ groups, hasStreet }: Commons, first: Room, second: Partial<Room>): void {
  const [from, to] = [first, second].map(({ source }) => groups.rootOf(source as number));
  if (from === to || (hasStreet[from] && hasStreet[to])) return;
  groups.join({ from, to });
  hasStreet[groups.rootOf(from)] = hasStreet[from] | hasStreet[to];
  for (const end of [first, second]) {
    for (let room: Partial<Room> | undefined = end; room; room = room.parent) room.isThoroughfare = true;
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
    if (place.spaces[0].way.kind === "room") rooms.push({ place, doors });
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
