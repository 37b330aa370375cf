import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { MAX_DETOUR_M } from "../../functions/routing/limits.ts";
import type { EvaluationOptions } from "../evaluate/evaluate.ts";
import { numberIn, progress, wholeNumberIn } from "./arguments.ts";

interface EvaluateFlags extends Omit<EvaluationOptions, "timeZone" | "detourM"> {
  out: string;
  timezone?: string;
  detour: number;
}

const HELP = `
Example:
  rambla evaluate nyc.osm.pbf --checkins checkins.csv --weather weather.csv --out report`;

export function addEvaluateCommand(program: Command): void {
  program
    .command("evaluate")
    .description("measure the walks against held-out check-ins, beside the routing paper's baselines")
    .argument("<MAP>", "a map, as for build")
    .requiredOption("--checkins <FILE>", "visits, as for build")
    .option("--columns <LIST>", "its columns, as for build")
    .option("--weather <FILE>", "hourly weather for the period of the check-ins")
    .option("--weather-columns <LIST>", "its columns, as for build")
    .option("--timezone <ZONE>", "such as Europe/Madrid (default: from the map's position)")
    .option("--out <DIR>", "the folder for evaluation.json and evaluation.html", ".")
    .option("--pairs <N>", "how many pairs of points to walk between", wholeNumberIn(20, 20_000), 2000)
    .option("--detour <METRES>", "the most extra metres over the shortest walk", numberIn(1, MAX_DETOUR_M), 500)
    .option("--seed <N>", "picks the held-out contexts and the pairs", wholeNumberIn(0, 2 ** 31 - 1), 1)
    .addHelpText("after", HELP)
    .action(runEvaluate);
}

async function runEvaluate(mapPath: string, flags: EvaluateFlags): Promise<void> {
  const { evaluate } = await import("../evaluate/evaluate.ts");
  const { toHtml } = await import("../evaluate/report.ts");
  const { toText } = await import("../evaluate/tables.ts");
  // A folder that cannot be made is refused now, not after the work.
  await mkdir(flags.out, { recursive: true });
  const evaluation = await evaluate(mapPath, { ...flags, timeZone: flags.timezone, detourM: flags.detour, progress });
  process.stdout.write(`${toText(evaluation)}\n`);
  const [jsonPath, htmlPath] = ["json", "html"].map((ending) => join(flags.out, `evaluation.${ending}`));
  await writeFile(jsonPath, `${JSON.stringify(evaluation, null, 2)}\n`);
  await writeFile(htmlPath, toHtml(evaluation));
  progress(`Wrote ${jsonPath} and ${htmlPath}`);
}
