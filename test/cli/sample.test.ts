import { readFile } from "node:fs/promises";
import { beforeAll, expect, test } from "vitest";
import { locate } from "../../build/cli/sample/plan.ts";
import { type SampleTown, writeSampleTown } from "../../build/cli/sample/town.ts";
import { WEATHERS } from "../../tiles/context.ts";
import { bearingDeg, turnDeg } from "../../tiles/geo.ts";
import { scratchFolders } from "../support/scratch.ts";
import { serveMap } from "../support/service.ts";

const scratch = scratchFolders();
let town: SampleTown;
let service: Awaited<ReturnType<typeof serveMap>>;

beforeAll(async () => {
  town = await writeSampleTown(scratch());
  service = await serveMap(town.map, { checkins: town.checkins, weather: town.weather });
}, 60_000);

/** Every month and weekday, with the weather changing from one to the next. */
const DAYS = Array.from({ length: 12 * 7 }, (_, i) => ({
  date: `2026-${String(1 + Math.floor(i / 7)).padStart(2, "0")}-${10 + (i % 7)}`,
  weather: [undefined, ...WEATHERS][i % (WEATHERS.length + 1)],
}));

function turnsOf(line: number[][]) {
  const bearings = line.slice(1).map(([lon, lat], i) => bearingDeg(line[i][0], line[i][1], lon, lat));
  return bearings.slice(1).filter((bearing, i) => Math.abs(turnDeg(bearings[i], bearing)) > 35).length;
}

test.each([
  ["14:00", "The Promenade", "Lantern Street"],
  ["23:00", "Lantern Street", "The Promenade"],
])("at %s the walk takes %s, and a visitor turns less than a resident", async (clock, taken, shunned) => {
  for (const { date, weather } of DAYS) {
    const request = { from: town.from, to: town.to, time: `${date}T${clock}`, weather, steps: true };
    const [visitor, resident] = [await service.route(request), await service.route({ ...request, familiarity: 1 })];
    const names = visitor.steps?.map(({ name }) => name);
    expect(names, request.time).toContain(taken);
    expect(names, request.time).not.toContain(shunned);
    expect(turnsOf(visitor.coordinates), request.time).toBeLessThan(turnsOf(resident.coordinates));
  }
});

test("the shortest walk takes neither", async () => {
  const { steps } = await service.route({ from: town.from, to: town.to, detour: 0, steps: true });
  expect(steps?.map(({ name }) => name).join()).not.toMatch(/Promenade|Lantern/);
});

test("the garden is a short cut only while its gates are open", async () => {
  const across = { from: locate([900, 600]), to: locate([1000, 700]), detour: 0 };
  const [open, shut] = await Promise.all(
    ["12:00", "22:00"].map((clock) => service.route({ ...across, time: `2026-05-13T${clock}` })),
  );
  expect(shut.distance - open.distance).toBeGreaterThan(20);
});

test("the library's top floor is reached from the street, with or without steps", async () => {
  const request = { from: town.from, to: locate([565, 762]), to_level: 2, detour: 0, steps: true };
  for (const avoid of [undefined, "steps"]) {
    const { levels, steps } = await service.route({ ...request, avoid });
    expect([levels?.[0], levels?.at(-1)]).toEqual([0, 2]);
    expect(steps?.map(({ name }) => name)).toContain("Lecture Hall");
  }
});

test("the files are the same on every run, and say that they are synthetic", async () => {
  const again = await writeSampleTown(scratch());
  for (const file of ["map", "checkins", "weather"] as const) {
    expect((await readFile(again[file])).equals(await readFile(town[file]))).toBe(true);
  }
  expect(await readFile(town.map, "utf8")).toContain("synthetic");
});
