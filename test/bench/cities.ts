import { spawnSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../../build/cli/package/dist.ts";
import { readMap } from "../../build/osm/read.ts";
import { WEATHERS } from "../../tiles/context.ts";
import { seededRandom } from "../../tiles/random.ts";
import { sharedPath } from "../support/shared.ts";
import { seededPairs } from "./pairs.ts";

export const COMMAND = join(DIST, "rambla.js");
export const SEED = Number(process.env.SEED ?? 101);
const PAIRS = 300;

/** Midtown and Helsinki are too small for long walks. */
export const CITIES = {
  milan: { file: "milan.osm.pbf", hasLongWalks: true },
  midtown: { file: "manhattan-midtown.osm.pbf" },
  manhattan: {
    file: "manhattan.osm.pbf",
    hasLongWalks: true,
    inputs: ["walk-score/checkins.csv.gz", "nyc/weather.csv"],
  },
  porto: { file: "porto-metro.osm.pbf", hasLongWalks: true },
  helsinki: { file: "helsinki-centre.osm.pbf" },
};

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** Runs `rambla build` as a user would, and measures the whole process. */
export function timeBuild(map, dir, flags) {
  const startMs = performance.now();
  const args = ["--import", PRINT_PEAK, COMMAND, "build", map, "--out", dir, ...flags];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  const buildS = (performance.now() - startMs) / 1000;
  if (status !== 0) throw new Error(stderr);
  const sizes = readdirSync(dir, { recursive: true }).map((name) => statSync(join(dir, name)));
  const bytes = sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
  return { buildS, bytes, peakMb: Number(/peak (\d+)/.exec(stderr)[1]) / 1024 };
}

/** Gives each pair a time and a weather of its own, so that no two requests share a context. */
export function withContexts(pairs) {
  const random = seededRandom(SEED);
  return pairs.map((pair) => ({
    ...pair,
    time: new Date(Date.UTC(2026, 0) + Math.floor(random() * 365 * 1440) * 60_000).toISOString().slice(0, 16),
    weather: WEATHERS[Math.floor(random() * WEATHERS.length)],
  }));
}

export async function buildCity(name, root) {
  const { file, hasLongWalks, inputs } = CITIES[name];
  const path = sharedPath("maps", file);
  const dir = join(root, name);
  const flags = inputs ? ["--checkins", sharedPath(inputs[0]), "--weather", sharedPath(inputs[1])] : [];
  const built = timeBuild(path, dir, flags);
  const map = await readMap(path);
  const band = (minM, maxM) => withContexts(seededPairs(map, { count: PAIRS, minM, maxM, seed: SEED }));
  return { name, path, dir, ...built, pairs: band(100, 1500), longPairs: hasLongWalks ? band(3000, 6000) : [] };
}
