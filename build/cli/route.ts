import { type Command, Option } from "commander";
import { routeParameters } from "../../functions/service/parameters.ts";
import { listParameters, type ParameterInfo } from "../../functions/service/parse.ts";
import type { RouteParameters } from "../../functions/service/router.ts";
import { RamblaError } from "../../tiles/errors.ts";

const HELP = `
The output is the body of GET /v1/route, errors included.

Example:
  rambla route out --from=2.163,41.392 --to=2.176,41.384 --time=2026-05-09T19:30 --steps`;

/** Values stay text, so the API's own schema reads them and words any error. */
function optionFor({ name, description, isRequired, isFlag, repeats }: ParameterInfo): Option {
  const flags = `--${name.replaceAll("_", "-")} ${isFlag ? "[BOOLEAN]" : "<VALUE>"}`;
  const option = new Option(flags, `${description}${isRequired ? " (required)" : ""}${repeats ? " (repeatable)" : ""}`);
  return repeats ? option.argParser((text, earlier?: string) => (earlier ? `${earlier};${text}` : text)) : option;
}

export function addRouteCommand(program: Command): void {
  const options = listParameters(routeParameters).map((parameter) => [parameter.name, optionFor(parameter)] as const);
  const command = program
    .command("route")
    .description("find one walk, without a server")
    .argument("<DIR>", "a folder from rambla build, or its URL on a web host")
    .addHelpText("after", HELP)
    .action((dir: string, flags: Record<string, unknown>) =>
      runRoute(dir, Object.fromEntries(options.map(([name, option]) => [name, flags[option.attributeName()]]))),
    );
  for (const [, option] of options) command.addOption(option);
}

async function runRoute(dir: string, parameters: object): Promise<void> {
  const { openRouter } = await import("../../functions/library.ts");
  try {
    const reply = await (await openRouter(dir)).route(parameters as RouteParameters);
    console.log(typeof reply === "string" ? reply : JSON.stringify(reply));
  } catch (error) {
    if (!(error instanceof RamblaError)) throw error;
    console.log(JSON.stringify({ code: error.code, message: error.message }));
    if (error.code === "StorageUnavailable") console.error(`error: ${dir} is not a sound folder from rambla build.`);
    process.exitCode = 1;
  }
}
