import { watchFile } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { progress, wholeNumberIn } from "./arguments.ts";

const DEFAULT_PORT = 8787;
const WATCH_INTERVAL_MS = 500;

/** The Worker's own settings, which pass from the environment to its bindings. */
const SETTINGS = ["ALLOWED_ORIGINS", "WEATHER_CONTACT", "WEATHER_URL", "CATALOG_REFRESH_S", "LOG_REQUESTS"];

export function portOption(): Option {
  const description = `the port on 127.0.0.1; 0 is any free one (default: ${DEFAULT_PORT}, if it is free)`;
  return new Option("--port <N>", description).argParser(wholeNumberIn(0, 65535));
}

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run the API and the demo map on this machine: the real Worker, on workerd with a local R2 bucket")
    .argument("<DIR>", "a folder from rambla build; it is loaded again after each build")
    .addOption(portOption())
    .addHelpText("after", `\nThe Worker's settings are read from the environment:\n  ${SETTINGS.join(", ")}`)
    .action(async (dir: string, { port }: { port?: number }) => {
      console.log(await serveFolder(dir, port));
    });
}

/** Returns the server's address once it answers. It runs until the process ends. */
export async function serveFolder(dir: string, port: number | undefined): Promise<string> {
  const { CATALOG_KEY } = await import("../../tiles/catalog.ts");
  const { readBuiltCatalog } = await import("./store/folder.ts");
  const { regions } = await readBuiltCatalog(dir);
  const { fillBucket, isPortFree, startWorkerd } = await import("./workerd.ts");
  const vars = Object.fromEntries(SETTINGS.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
  // Miniflare stops workerd when Node exits, and on SIGINT and SIGTERM, but not when the terminal closes.
  process.on("SIGHUP", () => process.exit());
  const { url, bucket } = await startWorkerd(dir, port ?? ((await isPortFree(DEFAULT_PORT)) ? DEFAULT_PORT : 0), vars);

  let filling = Promise.resolve();
  watchFile(join(dir, CATALOG_KEY), { interval: WATCH_INTERVAL_MS }, () => {
    filling = filling
      .then(() => fillBucket(bucket, dir))
      .then(() => progress(`Loaded ${dir} again. The Worker sees it when it next refreshes the catalog`))
      .catch((error: Error) => progress(`Did not load ${dir} again: ${error.message}`));
  });
  progress(`Serving ${regions.map(({ name }) => name).join(", ")}. Ctrl-C stops it`);
  return url;
}
