import type { Command } from "commander";
import { wholeNumberIn } from "./arguments.ts";
import type { Deployment } from "./wrangler.ts";

const HELP = `
Wrangler does the upload. It reads CLOUDFLARE_API_TOKEN and CLOUDFLARE_ACCOUNT_ID, or asks you to log in.
Each deployment replaces all of the Worker's settings, so give the same options every time.`;

export function addDeployCommand(program: Command): void {
  program
    .command("deploy")
    .description("deploy the Worker and the demo map to Cloudflare")
    .option("--name <WORKER>", "the Worker's name", "rambla")
    .option("--bucket-name <NAME>", "the R2 bucket that you publish to", "rambla")
    .option("--allowed-origins <LIST>", "the sites whose pages may call the API, with commas between (default: all)")
    .option(
      "--rate-limit <N>",
      "the most requests a minute from one address (default: no limit)",
      wholeNumberIn(1, 1e6),
    )
    .option("--weather-contact <TEXT>", "turns on live weather from MET Norway, which asks for an e-mail or a website")
    .option("--log-requests", "log every request, and not only failures; logs hold no coordinates")
    .option("--dry-run", "check the deployment without an account or a network")
    .addHelpText("after", HELP)
    .action(async (deployment: Deployment) => {
      const { deploy } = await import("./wrangler.ts");
      process.exitCode = await deploy(deployment);
    });
}
