import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "./dist.ts";

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`# ${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** The notices that the bundled libraries ask to travel with their code. */
export function licencesOf(bundledFiles: string[]): string {
  const folders = new Set(bundledFiles.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => noticeOf(join(PACKAGE_ROOT, folder)));
  return `${notices.join("\n\n\n")}\n`;
}
