// Runs `rambla` in a checkout, bundling first if the source has changed.
// It is JavaScript because loading a TypeScript runner takes longer than answering a route.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));

function changedAtMs(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

const sources = ["tiles", "build", "functions"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
);
const bundledAtMs = changedAtMs("dist/LICENCES.md");

if ([...sources, "package.json"].some((path) => changedAtMs(path) > bundledAtMs)) {
  const { spawnSync } = await import("node:child_process");
  const { status } = spawnSync(process.execPath, ["--import", "tsx", "build/cli/package/prepare.ts"], {
    cwd: root,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(1);
}

// npm runs a script in the package's folder, but the user's paths start from where they typed it.
if (["rambla", "start"].includes(process.env.npm_lifecycle_event)) process.chdir(process.env.INIT_CWD ?? ".");

await import("../../../dist/rambla.js");
