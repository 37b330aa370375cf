import type { Command } from "commander";
import type { Catalog } from "../../tiles/catalog.ts";
import { RamblaError } from "../../tiles/errors.ts";
import type { ByteSource } from "../../tiles/source.ts";
import { parseHttpUrl } from "./arguments.ts";
import { tabulate } from "./table.ts";

export function addInspectCommand(program: Command): void {
  program
    .command("inspect")
    .description("describe the regions of a folder or bucket, and verify every byte of their packs")
    .argument("<DIR_OR_URL>", "a folder from rambla build, or a bucket as for rambla publish", (text) =>
      /^[a-z\d]+:\/\//i.test(text) ? parseHttpUrl(text) : text,
    )
    .action(runInspect);
}

async function open(place: string | URL): Promise<{ source: ByteSource; catalog: Catalog }> {
  if (typeof place === "string") {
    const { readBuiltCatalog } = await import("./store/folder.ts");
    const { folderSource } = await import("../../functions/storage/folder.ts");
    return { source: folderSource(place), catalog: await readBuiltCatalog(place) };
  }
  const { openBucket } = await import("./store/s3.ts");
  const { readLedger } = await import("./store/ledger.ts");
  const bucket = openBucket(place);
  const { ledger } = await readLedger(bucket);
  if (ledger.regions.length === 0) throw new RamblaError("BadInput", `${bucket.url} holds no region.`);
  return { source: bucket, catalog: ledger };
}

async function runInspect(place: string | URL): Promise<void> {
  const { reportOn } = await import("./store/report.ts");
  const { source, catalog } = await open(place);
  const faults: string[] = [];
  for (const entry of catalog.regions) {
    const { name, facts, fault } = await reportOn(source, catalog, entry);
    console.log(`${name}\n${tabulate({ ...facts, verified: fault ? "NO" : "yes" })}`);
    if (fault) faults.push(fault);
  }
  if (faults.length > 0) throw new RamblaError("StorageUnavailable", faults.join("\n"));
}
