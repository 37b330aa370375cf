// npm run bench [-- SECTION... CITY...]. With no section it runs all, and with no city the first three.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { LAUNCHER } from "../support/cli.ts";
import { buildCity, CITIES, SEED } from "./cities.ts";
import { heading, report } from "./report.ts";
import { openValhalla, VALHALLA_VERSION } from "./valhalla.ts";

const SECTIONS = ["build", "warm", "interfaces", "cold", "scale"];
const words = process.argv.slice(2);
const unknown = words.find((word) => !SECTIONS.includes(word) && !(word in CITIES));
if (unknown) throw new Error(`"${unknown}" is none of: ${[...SECTIONS, ...Object.keys(CITIES)].join(", ")}`);
const chosen = (all, usual) =>
  all.some((word) => words.includes(word)) ? all.filter((word) => words.includes(word)) : usual;
const sections = chosen(SECTIONS, SECTIONS);
const names = chosen(Object.keys(CITIES), Object.keys(CITIES).slice(0, 3));

function reportBuild({ name, buildS, bytes }, valhalla) {
  const theirBytes = valhalla.gzippedBytes();
  const atMost = name === "milan" ? 0.5 : undefined;
  heading(`${name}: build`);
  report("time", buildS, { unit: "s", atMost: name === "manhattan" ? 10 : undefined });
  report("time over Valhalla's", buildS / valhalla.buildS, {
    unit: "x",
    atMost,
    note: `against ${valhalla.buildS.toFixed(2)} s`,
  });
  const note = `${(bytes / 1e6).toFixed(2)} against ${(theirBytes / 1e6).toFixed(2)} MB`;
  report("size over Valhalla's gzipped tiles", bytes / theirBytes, { unit: "x", atMost, note });
}

// What is timed is the bundle that users get, so the modules that import it load after it is made.
execFileSync(process.execPath, [LAUNCHER, "--version"]);
console.log(
  `${cpus().length} x ${cpus()[0].model}, Node ${process.version}, Valhalla ${VALHALLA_VERSION}, seed ${SEED}`,
);
const root = mkdtempSync(join(tmpdir(), "rambla-bench-"));
try {
  const cities = [];
  for (const name of names) {
    const city = await buildCity(name, root);
    cities.push(city);
    if (sections.includes("build") || sections.includes("warm")) {
      const valhalla = openValhalla(city.path);
      if (sections.includes("build")) reportBuild(city, valhalla);
      if (sections.includes("warm")) await (await import("./warm.ts")).benchWarm(city, valhalla);
      valhalla.close();
    }
    if (sections.includes("interfaces")) await (await import("./interfaces.ts")).benchInterfaces(city);
  }
  if (sections.includes("cold")) await (await import("./cold.ts")).benchCold(cities);
  if (sections.includes("scale")) {
    const milan = cities.find(({ name }) => name === "milan") ?? (await buildCity("milan", root));
    await (await import("./scale.ts")).benchScale(root, milan);
  }
} finally {
  rmSync(root, { recursive: true });
}
