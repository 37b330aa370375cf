#!/usr/bin/env node
import { getSystemErrorMap } from "node:util";
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { RamblaError } from "../../tiles/errors.ts";
import { addBuildCommand } from "./build.ts";
import { addDemoCommand } from "./demo.ts";
import { addDeployCommand } from "./deploy.ts";
import { addEvaluateCommand } from "./evaluate.ts";
import { addInspectCommand } from "./inspect.ts";
import { addLandmarksCommand } from "./landmarks.ts";
import { addPublishCommand } from "./publish.ts";
import { addRouteCommand } from "./route.ts";
import { addServeCommand } from "./serve.ts";

const HELP = `
From a map to a walk:
  rambla build city.osm.pbf --out out
  rambla route out --from=2.163,41.392 --to=2.176,41.384 --steps
  rambla serve out`;

/** The user can act on our own errors and on the system's. Any other is a bug, and keeps its stack. */
function explain(error: unknown): string {
  if (error instanceof RamblaError) return error.message;
  const { errno = 0, path, stack = String(error) } = error as NodeJS.ErrnoException;
  const [, reason] = getSystemErrorMap().get(errno) ?? [];
  if (!reason) return `this is a bug in Rambla.\n${stack}`;
  return path ? `${path}: ${reason}` : reason;
}

// A reader such as `head` may stop listening, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 1));

const program = new Command("rambla")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help for the usage.")
  .addHelpText("after", HELP);

// Each command imports its work when it runs, so none pays for another's libraries.
addDemoCommand(program);
addBuildCommand(program);
addRouteCommand(program);
addServeCommand(program);
addInspectCommand(program);
addPublishCommand(program);
addDeployCommand(program);
addEvaluateCommand(program);
addLandmarksCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${explain(error)}`);
  process.exitCode = 1;
}
