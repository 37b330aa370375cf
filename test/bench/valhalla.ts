import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const PACKAGE = "@valhallajs/valhallajs";
export const VALHALLA_VERSION = "3.9.2";
const HOME = process.env.VALHALLA_DIR ?? join(tmpdir(), "valhalla");
const PACKAGE_DIR = join(HOME, "node_modules", PACKAGE);
const UNUSED = "tile_extract traffic_extract admin timezone landmarks transit_dir transit_feeds_dir".split(" ");

/** Valhalla is 264 MB, so it is installed outside the project, on first use. */
function install() {
  if (existsSync(PACKAGE_DIR)) return;
  mkdirSync(HOME, { recursive: true });
  execFileSync("npm", ["install", "--prefix", HOME, `${PACKAGE}@${VALHALLA_VERSION}`], { stdio: ["ignore", 2, 2] });
}

export const locationsOf = (...points) => points.map(([lon, lat]) => ({ lon, lat }));

/** Builds Valhalla's tiles from an .osm.pbf file. `actor` is its own API; `close` deletes the tiles. */
export function openValhalla(mapPath) {
  install();
  const dir = mkdtempSync(join(tmpdir(), "valhalla-tiles-"));
  const config = JSON.parse(
    execFileSync("python3", [join(PACKAGE_DIR, "valhalla_build_config")], { encoding: "utf8" }),
  );
  config.mjolnir.tile_dir = join(dir, "tiles");
  for (const key of UNUSED) delete config.mjolnir[key];
  delete config.statsd;
  config.logging = { type: "" };
  const configPath = join(dir, "config.json");
  writeFileSync(configPath, JSON.stringify(config));

  const builder = join(PACKAGE_DIR, process.platform, process.arch, "valhalla_build_tiles");
  const startMs = performance.now();
  execFileSync(builder, ["-c", configPath, mapPath], { stdio: "ignore" });
  const buildS = (performance.now() - startMs) / 1000;

  const { Actor } = createRequire(join(HOME, "index.js"))(PACKAGE);
  return {
    actor: new Actor(JSON.stringify(config)),
    buildS,
    gzippedBytes: () =>
      readdirSync(config.mjolnir.tile_dir, { recursive: true, encoding: "utf8" })
        .filter((name) => name.endsWith(".gph"))
        .reduce((sum, name) => sum + gzipSync(readFileSync(join(config.mjolnir.tile_dir, name))).length, 0),
    close: () => rmSync(dir, { recursive: true }),
  };
}
