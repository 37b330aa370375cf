import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import type { LonLat } from "../../../tiles/geo.ts";
import { seededRandom } from "../../../tiles/random.ts";
import { drawGrounds } from "./grounds.ts";
import { drawHouses } from "./houses.ts";
import { drawLibrary } from "./library.ts";
import { listPlaces } from "./places.ts";
import { locate, readBlocks, type Spot } from "./plan.ts";
import { Sketch } from "./sketch.ts";
import { drawStreets } from "./streets.ts";
import { inventCheckins, inventWeather } from "./year.ts";

export interface SampleTown {
  /** The paths of the three files. */
  map: string;
  checkins: string;
  weather: string;
  /** The walk between these goes through the park by day and past the bars at night. */
  from: LonLat;
  to: LonLat;
}

function rounded(spot: Spot): LonLat {
  const [lon, lat] = locate(spot);
  return [Number(lon.toFixed(5)), Number(lat.toFixed(5))];
}

/** Writes a synthetic town and a year of its check-ins and weather, the same on every run. */
export async function writeSampleTown(dir: string): Promise<SampleTown> {
  const random = seededRandom(1);
  const blocks = readBlocks();
  const places = listPlaces();
  const sketch = new Sketch();
  drawStreets(sketch, blocks);
  drawGrounds(sketch);
  drawLibrary(sketch);
  drawHouses(sketch, blocks, random);
  for (const { spot, tags } of places) sketch.node(spot, tags);
  const hours = inventWeather(random);

  const map = join(dir, "sample-town.osm");
  const checkins = join(dir, "checkins.csv");
  const weather = join(dir, "weather.csv");
  await mkdir(dir, { recursive: true });
  await writeFile(map, sketch.toXml());
  await writeFile(checkins, Papa.unparse(inventCheckins(places, hours, random), { newline: "\n" }));
  await writeFile(weather, Papa.unparse(hours, { newline: "\n" }));
  return { map, checkins, weather, from: rounded([260, 400]), to: rounded([1200, 260]) };
}
