import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import type { FeatureCollection, MultiPolygon } from "geojson";
import { distanceM, type LonLat, wrapLon } from "../../tiles/geo.ts";
import { progress } from "./arguments.ts";
import { runBuild } from "./build.ts";
import { portOption, serveFolder } from "./serve.ts";

const EXAMPLE_MINUTES = 10;

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("build a synthetic town, or MAP, and serve it; this is what npm start runs")
    .argument("[MAP]", "a real map, as for rambla build")
    .addOption(portOption())
    .action(runDemo);
}

/** A point that can be walked to from this one, and is far from it. */
async function goalFrom(url: string, [lon, lat]: LonLat): Promise<LonLat> {
  const response = await fetch(`${url}/v1/isochrone?from=${lon},${lat}&minutes=${EXAMPLE_MINUTES}`);
  const { features = [] }: Partial<FeatureCollection<MultiPolygon>> = await response.json();
  const rim = features.flatMap(({ geometry }) => geometry.coordinates.flat(2)) as LonLat[];
  rim.sort((a, b) => distanceM(lon, lat, ...b) - distanceM(lon, lat, ...a));
  for (const point of rim) {
    const route = await fetch(`${url}/v1/route?from=${lon},${lat}&to=${point}`);
    await route.body?.cancel();
    if (route.ok) return point;
  }
  return [lon, lat];
}

function announce(url: string, from: LonLat, to: LonLat): void {
  console.log(`\nA route:  ${url}/v1/route?from=${from}&to=${to}\nThe map:  ${url}/`);
}

async function runDemo(map: string | undefined, { port }: { port?: number }): Promise<void> {
  const out = mkdtempSync(join(tmpdir(), "rambla-demo-"));
  process.on("exit", () => rmSync(out, { recursive: true, force: true }));
  if (map === undefined) {
    progress("Making a synthetic town, with a year of check-ins and weather");
    const { writeSampleTown } = await import("./sample/town.ts");
    const town = await writeSampleTown(out);
    await runBuild(town.map, { out, checkins: town.checkins, weather: town.weather });
    announce(await serveFolder(out, port), town.from, town.to);
  } else {
    const { centre } = await runBuild(map, { out });
    const url = await serveFolder(out, port);
    const from: LonLat = [wrapLon(centre[0]), centre[1]];
    announce(url, from, await goalFrom(url, from));
  }
}
