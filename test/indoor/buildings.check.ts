import { beforeAll, describe, expect, test } from "vitest";
import { type Area, areaCentre, areaContains, findAreas } from "../../build/osm/areas.ts";
import { levelsOf } from "../../build/osm/levels.ts";
import type { OsmMap, Tags } from "../../build/osm/map.ts";
import { readMap } from "../../build/osm/read.ts";
import { distanceM, type LonLat } from "../../tiles/geo.ts";
import { seededRandom } from "../../tiles/random.ts";
import { serveMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

type Service = Awaited<ReturnType<typeof serveMap>>;
type Walk = Awaited<ReturnType<Service["route"]>>;

function pointIn(map: OsmMap, area: Area, random: () => number): LonLat {
  const [west, south, east, north] = area.bounds;
  for (;;) {
    const point: LonLat = [west + random() * (east - west), south + random() * (north - south)];
    if (areaContains(map, area, ...point)) return point;
  }
}

/** Where two segments meet, ends included. It shares no code with the builder's visibility test. */
function meeting(a: number[], b: number[], c: number[], d: number[]): LonLat | undefined {
  const side = (p: number[], q: number[], r: number[]) => (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
  const [sideA, sideB] = [side(c, d, a), side(c, d, b)];
  if (sideA === sideB || sideA * sideB > 0 || side(a, b, c) * side(a, b, d) > 0) return undefined;
  const share = sideA / (sideA - sideB);
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];
}

/** The spots where a walk touches a room's outline or a wall away from any door of that floor, or leaves the floor. */
function faultsOf(map: OsmMap, { coordinates, levels }: Pick<Walk, "coordinates" | "levels">): string[] {
  const at = (node: number): LonLat => [map.lon[node], map.lat[node]];
  const faults = [];
  for (let i = 1; i < coordinates.length; i++) {
    const [a, b] = [coordinates[i - 1], coordinates[i]];
    const level = levels?.[i] ?? 0;
    const isHere = (tags: Tags) => levelsOf(tags).includes(level);
    const { walls, doors, floors } = planOf(map, level, isHere);
    for (const wall of walls) {
      for (let j = 1; j < wall.length; j++) {
        const spot = meeting(a, b, at(wall[j - 1]), at(wall[j]));
        if (spot && !doors.some((door) => distanceM(...spot, ...at(door)) < 0.3))
          faults.push(`wall at ${spot} on ${level}`);
      }
    }
    const isFloor = (share: number) =>
      floors.some((area) => areaContains(map, area, a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])));
    if (distanceM(a[0], a[1], b[0], b[1]) > 1 && ![0.2, 0.4, 0.6, 0.8].every(isFloor))
      faults.push(`no floor after ${a} on ${level}`);
  }
  return faults;
}

const plans = new Map<number, { walls: number[][]; doors: number[]; floors: Area[] }>();

function planOf(map: OsmMap, level: number, isHere: (tags: Tags) => boolean) {
  const plan = plans.get(level) ?? {
    walls: map.ways
      .filter(({ tags }) => ["room", "wall"].includes(tags.indoor ?? "") && isHere(tags))
      .map(({ nodes }) => nodes),
    doors: [...map.nodeTags].filter(([, tags]) => tags.door && isHere(tags)).map(([node]) => node),
    floors: findAreas(map, (tags) => ["room", "corridor", "area"].includes(tags.indoor ?? "") && isHere(tags)),
  };
  plans.set(level, plan);
  return plan;
}

describe("the station of Massy-Palaiseau", () => {
  const STREETS: LonLat[] = [
    [2.2567, 48.7266],
    [2.2612, 48.7245],
  ];
  /** The map draws the lifts of these two platforms well clear of them, with no way between. */
  const WITHOUT_LIFT = ["1;A", "2;B"];

  test("every platform is reached from both sides, and without steps where a lift serves it", async () => {
    const path = sharedPath("indoor", "massy-palaiseau.osm.pbf");
    const [map, service] = [await readMap(path), await serveMap(path)];
    const platforms = findAreas(map, (tags) => tags.railway === "platform");
    expect(platforms).toHaveLength(6);
    for (const platform of platforms) {
      for (const from of STREETS) {
        const [to_level] = levelsOf(platform.tags);
        const request = { from, to: areaCentre(map, platform), to_level, detour: 0, steps: true };
        const walks = [await service.route(request)];
        const stepFree = service.route({ ...request, avoid: "steps" });
        if (WITHOUT_LIFT.includes(platform.tags.ref ?? ""))
          await expect(stepFree).rejects.toMatchObject({ code: "NoRoute" });
        else {
          walks.push(await stepFree);
          const directions = walks[1].steps?.map(({ instruction }) => instruction).join();
          expect(directions).toMatch(/lift/);
          expect(directions).not.toMatch(/stairs|escalator/);
        }
        for (const { snapped, levels } of walks) {
          expect(areaContains(map, platform, ...snapped[1].location)).toBe(true);
          expect(levels?.at(-1)).toBe(to_level);
        }
        console.log(
          `massy-palaiseau, platform ${platform.tags.ref}: ${walks.map(({ distance }) => `${distance} m`).join(", step-free ")}`,
        );
      }
    }
  });
});

describe("a university building in Dresden", () => {
  let map: OsmMap;
  let service: Service;
  let rooms: Area[];
  beforeAll(async () => {
    const path = sharedPath("indoor", "dresden-apb.osm.pbf");
    [map, service] = [await readMap(path), await serveMap(path)];
    rooms = findAreas(map, (tags) => tags.indoor === "room" && levelsOf(tags).length === 1);
  });
  const levelOf = (room: Area) => levelsOf(room.tags)[0];

  test("the wall test catches a straight line between two rooms", () => {
    const random = seededRandom(1);
    const coordinates = rooms
      .filter((room) => levelOf(room) === 0)
      .slice(0, 2)
      .map((room) => pointIn(map, room, random));
    expect(faultsOf(map, { coordinates }).join()).toContain("wall");
  });

  test.each([undefined, "steps"])(
    "99% of 300 room pairs across floors get a walk through no wall, avoiding %s",
    async (avoid) => {
      const random = seededRandom(3);
      const faults = [];
      let routed = 0;
      for (let pairs = 0; pairs < 300; ) {
        const ends = [0, 1].map(() => rooms[Math.floor(random() * rooms.length)]);
        const [from_level, to_level] = ends.map(levelOf);
        if (from_level === to_level) continue;
        pairs++;
        const [from, to] = ends.map((room) => pointIn(map, room, random));
        const walk = await service.route({ from, to, from_level, to_level, avoid }).catch(() => undefined);
        if (!walk) continue;
        faults.push(...faultsOf(map, walk));
        expect([walk.levels?.[0], walk.levels?.at(-1)]).toEqual([from_level, to_level]);
        // A walk that starts or ends in the room next door does not count.
        if (ends.every((room, i) => areaContains(map, room, ...walk.snapped[i].location))) routed++;
      }
      console.log(`dresden-apb, avoid=${avoid ?? ""}: ${routed} of 300 pairs room to room, ${faults.length} faults`);
      expect(faults).toEqual([]);
      expect(routed).toBeGreaterThanOrEqual(297);
    },
  );

  test("a point in a room snaps inside it", async () => {
    const random = seededRandom(5);
    let inside = 0;
    for (const room of rooms) {
      for (let i = 0; i < 10; i++) {
        const point = pointIn(map, room, random);
        const { features } = await service.json("/v1/nearest", { point, level: levelOf(room) });
        if (areaContains(map, room, ...(features[0].geometry.coordinates as LonLat))) inside++;
      }
    }
    console.log(`dresden-apb: ${inside} of ${10 * rooms.length} points snap inside their room`);
    expect(inside / (10 * rooms.length)).toBeGreaterThan(0.99);
  });
});
