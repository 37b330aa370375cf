import { type Command, Option } from "commander";
import { RamblaError } from "../../tiles/errors.ts";
import { parseHttpUrl, progress } from "./arguments.ts";

interface PublishFlags {
  bucket: URL;
  only?: string[];
  rollback?: string;
  remove?: string;
  prune?: true;
}

const HELP = `
The bucket's S3 keys are read from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.

Examples:
  export RAMBLA_BUCKET=https://ACCOUNT_ID.r2.cloudflarestorage.com/rambla
  rambla publish out --prune
  rambla publish --rollback barcelona`;

export function addPublishCommand(program: Command): void {
  program
    .command("publish")
    .description("upload regions to R2 or another S3 bucket, roll one back, or remove one")
    .argument("[DIR]", "a folder from rambla build")
    .addOption(
      new Option("--bucket <URL>", "the S3 endpoint, with the bucket's name as its path")
        .env("RAMBLA_BUCKET")
        .argParser(parseHttpUrl)
        .makeOptionMandatory(),
    )
    .option("--only <REGION...>", "publish only these of the folder's regions")
    .option("--rollback <REGION>", "return a region to its previous release")
    .option("--remove <REGION>", "take a region out of service")
    .option("--prune", "delete the packs that no region has used for a day")
    .addHelpText("after", HELP)
    .action(runPublish);
}

async function runPublish(dir: string | undefined, flags: PublishFlags): Promise<void> {
  const changeCount = [dir, flags.rollback, flags.remove].filter((change) => change !== undefined).length;
  if (changeCount > 1 || (changeCount === 0 && !flags.prune)) {
    throw new RamblaError("BadInput", "Give one of DIR, --rollback and --remove, or --prune alone.");
  }
  const { openBucket } = await import("./store/s3.ts");
  const { findRegion, publish, removeRegion, rollBack } = await import("./store/release.ts");
  const bucket = openBucket(flags.bucket);
  if (dir !== undefined) {
    const { readBuiltCatalog } = await import("./store/folder.ts");
    const { folderSource } = await import("../../functions/storage/folder.ts");
    const { regions } = await readBuiltCatalog(dir);
    const entries = flags.only?.map((name) => findRegion(regions, name)) ?? regions;
    await publish(bucket, folderSource(dir), entries, progress);
    progress(`Published ${entries.map(({ name }) => name).join(", ")} to ${bucket.url}`);
  }
  if (flags.rollback !== undefined) {
    const { name, pack } = await rollBack(bucket, flags.rollback);
    progress(`Rolled ${name} back to ${pack}`);
  }
  if (flags.remove !== undefined) {
    await removeRegion(bucket, flags.remove);
    progress(`Removed ${flags.remove}. Until its pack is pruned, --rollback brings it back`);
  }
  if (flags.prune) {
    const { prune } = await import("./store/prune.ts");
    progress(`Packs pruned: ${(await prune(bucket, Date.now())).length}`);
  }
}
