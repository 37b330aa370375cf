import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { estimateInterest } from "../../build/interest/estimate.ts";
import { parseMap } from "../../build/osm/read.ts";
import { tabulateClock } from "../../tiles/clock.ts";
import { contextAt } from "../../tiles/context.ts";
import { visitsIn } from "../../tiles/interest.ts";
import { drawMap } from "../support/draw.ts";
import { scratchFolders } from "../support/scratch.ts";

const folder = scratchFolders();
const clock = tabulateClock("UTC");
const street = (name) => ({ highway: "residential", name });

/** Three streets from a to b. N and O lie by the north one, S and T by the south one, and PQRU is a block by it. */
export function town(nodes = {}, ways = {}) {
  return drawMap(
    `
          N    O
    c---------------------------d
    |                           |
    |                           |
    a---------------------------b
    |                           |
    |                           |
    e---------------------------f
       P   S    T        Q

                vx  w


       U                 R
    `,
    { cellM: 20, nodes, ways: { ab: street("Main"), acdb: street("North"), aefb: street("South"), ...ways } },
  );
}

export const { at } = town();

export function csvFile(rows) {
  const path = join(folder(), "input.csv");
  const header = Object.keys(rows[0]);
  writeFileSync(path, [header, ...rows.map((row) => header.map((key) => row[key] ?? ""))].join("\n"));
  return path;
}

export const isoTime = (day, hour) => new Date(Date.UTC(2024, 0, 1 + day, hour, 10)).toISOString();

/** A check-in at each of `hours` on each of `days`, counted from Monday 1 January 2024, by `people` taking turns. */
export function visits(
  venue,
  [lon, lat],
  { category = "Bar", days = range(28), hours = [12], people = 9, name = venue },
) {
  return days
    .flatMap((day) => hours.map((hour) => isoTime(day, hour)))
    .map((time, turn) => ({ user: `person-${turn % people}`, venue: `id-${venue}`, name, category, lon, lat, time }));
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);

/** Writes each list of rows to a file, and gives the build options that name them. */
export const filesOf = (inputs) =>
  Object.fromEntries(Object.entries(inputs).map(([key, rows]) => [key, csvFile(rows)]));

export async function estimate(inputs = {}, xml = town().xml) {
  const messages = [];
  const map = await parseMap(Buffer.from(xml), "town.osm");
  const interest = await estimateInterest(map, clock, { ...filesOf(inputs), progress: (text) => messages.push(text) });
  /** Expected visits an hour, over all the points of that name. */
  const visitsAt = (name, time, weather = undefined) => {
    const visitsOf = visitsIn(interest.model, contextAt(Date.parse(`${time}Z`) / 1000, weather));
    return interest.venues.reduce((total, venue) => total + (venue.name === name ? visitsOf(venue.traits, 0) : 0), 0);
  };
  return { ...interest, messages, visitsAt, names: [...new Set(interest.venues.map(({ name }) => name))].sort() };
}

/** The street that the recommended walk from a to b takes. */
export async function streetTaken(service, time) {
  const { coordinates } = await service.route({ from: at.a, to: at.b, detour: 300, familiarity: 1, time });
  const lats = coordinates.map(([, lat]) => lat - at.a[1]);
  if (Math.max(...lats) > 1e-4) return "North";
  return Math.min(...lats) < -1e-4 ? "South" : "Main";
}
