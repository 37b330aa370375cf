import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleForBrowsers, bundleForNode, bundleSite, bundleWorker } from "./bundle.ts";
import { DIST, PACKAGE_ROOT } from "./dist.ts";
import { licencesOf } from "./licences.ts";

const startedAt = new Date();

const bundles = await Promise.all([bundleForNode(), bundleForBrowsers(), bundleWorker(), bundleSite()]);
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"], {
  cwd: PACKAGE_ROOT,
  stdio: ["ignore", process.stderr, process.stderr],
});

// Old chunks stay out of a package. At other times a running command may still import them.
if (process.env.npm_command === "pack" || process.env.npm_command === "publish") {
  for (const name of readdirSync(join(DIST, "chunks"))) {
    if (!(`dist/chunks/${name}` in bundles[0].outputs)) rmSync(join(DIST, "chunks", name));
  }
}

// Written last and dated first: checkout.js takes any source newer than this file to be unbundled.
const licences = join(DIST, "LICENCES.md");
writeFileSync(licences, licencesOf(bundles.flatMap(({ inputs }) => Object.keys(inputs))));
utimesSync(licences, startedAt, startedAt);
