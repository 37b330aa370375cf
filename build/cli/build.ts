import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { RegionEntry } from "../../tiles/catalog.ts";
import { RamblaError } from "../../tiles/errors.ts";
import type { Bounds } from "../../tiles/geo.ts";
import type { OsmMap } from "../osm/map.ts";
import { type BuildOptions, DEFAULT_SPREAD } from "../pack/options.ts";
import { numberIn, parseBounds, parseHttpUrl, progress, wholeNumberIn } from "./arguments.ts";
import { tabulate } from "./table.ts";

export interface BuildFlags extends Partial<BuildOptions> {
  out: string;
  timezone?: string;
  vicinity?: number;
  sigma?: number;
  bbox?: Bounds;
  overpass?: URL;
  saveMap?: string;
}

const PUBLIC_OVERPASS = "https://overpass-api.de/api/interpreter";
const MAX_NAME_LENGTH = 100;
const COLUMNS = '"field=Header,...", or the fields in order for a file without a header';

const HELP = `
Examples:
  rambla build barcelona.osm.pbf --out out
  rambla build nyc.osm.pbf --checkins checkins.csv --weather weather.csv --out out
  rambla build --bbox=2.15,41.37,2.19,41.41 --name barcelona --out out`;

function parseName(text: string): string {
  if (text.trim() !== "" && text.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(text)) return text;
  throw new InvalidArgumentError(`Give one line of 1 to ${MAX_NAME_LENGTH} characters.`);
}

export function addBuildCommand(program: Command): void {
  const { vicinityM, sigmaM, lambda } = DEFAULT_SPREAD;
  program
    .command("build")
    .description("pack a map, and any check-ins, into a region")
    .argument("[MAP]", ".osm.pbf, OSM XML or Overpass JSON, gzipped or not; without it, --bbox is downloaded")
    .requiredOption("--out <DIR>", "the folder to add the region to; it can hold several")
    .option("--name <REGION>", "replaces the region of this name (default: the map's file name)", parseName)
    .option("--timezone <ZONE>", "such as Europe/Madrid (default: from the map's position)")
    .optionsGroup("Area:")
    .option("--bbox <W,S,E,N>", "clip MAP to this box, or download the box from Overpass", parseBounds)
    .addOption(
      new Option("--overpass <URL>", `the server to download from (default: ${PUBLIC_OVERPASS})`)
        .env("RAMBLA_OVERPASS")
        .argParser(parseHttpUrl),
    )
    .option("--save-map <FILE>", "keep the download in a new file, to build from it again")
    .optionsGroup("Interest (CSV files; without any, the map's own places are used):")
    .option("--checkins <FILE>", "visits: venue, position and time, and optionally user and category")
    .option("--columns <LIST>", `its columns, if they are not recognised: ${COLUMNS}`)
    .option("--weather <FILE>", "hourly weather for the period of the check-ins")
    .option("--weather-columns <LIST>", "its columns, likewise")
    .option("--venues <FILE>", "venues with your own scores")
    .option("--venue-columns <LIST>", "its columns, likewise")
    .option("--weights <FILE>", "a factor for each category")
    .optionsGroup("Landmarks:")
    .option("--landmark-model <FILE>", "a model from rambla train-landmarks")
    .option("--landmark-measures <FILE>", "CSV of measured salience, by OSM object")
    .option("--landmark-roles <FILE>", "CSV of each category's relevance to each role")
    .optionsGroup("Tuning:")
    .option("--vicinity <METRES>", `a venue counts on ways this near (default: ${vicinityM})`, numberIn(5, 200))
    .option("--sigma <METRES>", `how far interest is felt along a street (default: ${sigmaM})`, numberIn(0, 200))
    .option("--lambda <SHARE>", `the share of it that is felt round a corner (default: ${lambda})`, numberIn(0, 1))
    .option("--tile-junctions <N>", "the most junctions in a tile; it changes no route", wholeNumberIn(2, 16_384))
    .addHelpText("after", HELP)
    .action(async (path: string | undefined, flags: BuildFlags) => {
      await runBuild(path, flags);
    });
}

async function obtainMap(path: string | undefined, { bbox, overpass, saveMap }: BuildFlags): Promise<OsmMap> {
  const { parseMap, readMap } = await import("../osm/read.ts");
  if (path !== undefined) {
    if (saveMap) throw new RamblaError("BadInput", "--save-map keeps a download, and with MAP nothing is downloaded.");
    progress(`Reading ${path}`);
    return readMap(path, { bbox });
  }
  if (!bbox) throw new RamblaError("BadInput", "Give a MAP file, or a --bbox to download.");
  if (saveMap && existsSync(saveMap))
    throw new RamblaError("BadInput", `${saveMap} exists. Give it as MAP, or delete it.`);
  const { downloadMap } = await import("../osm/overpass.ts");
  const server = overpass ?? new URL(PUBLIC_OVERPASS);
  const reply = await downloadMap(bbox, server, progress);
  const map = await parseMap(reply, `from ${server.host}`, { bbox });
  if (saveMap) await writeFile(saveMap, reply, { flag: "wx" });
  return map;
}

function defaultName(path: string | undefined, bbox: Bounds | undefined): string {
  if (path === undefined) return String(bbox);
  return basename(path).replace(/(?<=.)(\.(osm|pbf|xml|overpass|json|gz))+$/i, "");
}

export async function runBuild(path: string | undefined, flags: BuildFlags): Promise<RegionEntry> {
  const { out, name = defaultName(path, flags.bbox), timezone: timeZone, vicinity: vicinityM, sigma: sigmaM } = flags;
  const { readCatalog, writeRegion } = await import("./store/folder.ts");
  const { megabytes } = await import("./store/packs.ts");
  // A folder with somebody else's catalog is refused now, not after the work.
  await readCatalog(out);
  const { buildRegion } = await import("../pack/region.ts");
  // After the imports, because changed flags stop Node from using the compiled copies of its own modules.
  (await import("./tune.ts")).tuneForBuilding();
  const map = await obtainMap(path, flags);
  const built = await buildRegion(map, { ...flags, name, timeZone, vicinityM, sigmaM, progress });
  await writeRegion(out, built);
  const { entry, counts } = built;
  progress(`Built ${name} into ${out} in ${process.uptime().toFixed(1)} s`);
  progress(tabulate({ ...counts, "time zone": entry.timeZone, size: megabytes(entry.packBytes) }));
  return entry;
}
