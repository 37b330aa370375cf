import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { RamblaError } from "../../tiles/errors.ts";
import type { TrainingOptions } from "../landmarks/training.ts";
import { progress } from "./arguments.ts";

export function addLandmarksCommand(program: Command): void {
  program
    .command("train-landmarks")
    .description("train familiar and unfamiliar landmark models on pairwise votes, and report how well they do")
    .argument("<VOTES>", "CSV of familiarity, a, b, votes_a, votes_b, and optionally role and votes_equal")
    .option("--map <FILE>", "take the measures from this map; the votes name OSM objects, such as node/123")
    .option("--measures <FILE>", "CSV of each landmark's measured salience")
    .option("--roles <FILE>", "with --map: CSV of each category's relevance to each role")
    .option("--survey <FILE>", "CSV of how many people said that each measure swayed them")
    .option("--out <FILE>", "write the model here, for rambla build --landmark-model")
    .action(async (votes: string, { out, ...options }: TrainingOptions & { out?: string }) => {
      const { trainOnVotes } = await import("../landmarks/training.ts");
      const { encodeModel } = await import("../landmarks/model.ts");
      const { model, report } = await trainOnVotes(votes, { ...options, progress });
      process.stdout.write(`${report}\n`);
      if (out === undefined) return;
      await writeFile(out, encodeModel(model)).catch((cause: Error) => {
        throw new RamblaError("BadInput", `Cannot write the model: ${cause.message}`, { cause });
      });
      progress(`Wrote ${out}`);
    });
}
