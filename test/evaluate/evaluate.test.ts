import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { type SampleTown, writeSampleTown } from "../../build/cli/sample/town.ts";
import { type Evaluation, evaluate } from "../../build/evaluate/evaluate.ts";
import { rambla } from "../support/cli.ts";
import { scratchFolders } from "../support/scratch.ts";

const newFolder = scratchFolders();
const out = join(newFolder(), "report");
let town: SampleTown;
let printed: string;
let evaluation: Evaluation;

beforeAll(async () => {
  town = await writeSampleTown(newFolder());
  const map = join(newFolder(), "<b>town.osm");
  renameSync(town.map, map);
  town.map = map;
  const { code, stdout, stderr } = await rambla(
    "evaluate",
    map,
    "--checkins",
    town.checkins,
    "--weather",
    town.weather,
    "--pairs=100",
    "--out",
    out,
  );
  expect(code, stderr).toBe(0);
  printed = stdout;
  evaluation = JSON.parse(readFileSync(join(out, "evaluation.json"), "utf8"));
});

it("finds that context pays in a town whose crowd moves", () => {
  const { shortest, popular, ours, oracle } = evaluation.methods;
  expect(evaluation.setup).toMatchObject({ walks: 100, unanswered: 0 });
  expect([shortest.gain!.value, oracle.desirability.sum!.value]).toEqual([0, 1]);
  expect(ours.gain!.low).toBeGreaterThan(0);
  expect(ours.gain!.value).toBeGreaterThan(popular.gain!.value);
  expect(oracle.gain!.value).toBeGreaterThan(ours.gain!.value);
  expect(evaluation.auc.ours!.value).toBeGreaterThan(evaluation.auc.popularity!.value);
  expect(evaluation.bySensitivity[0].gain.ours).toEqual(ours.gain);
});

it("prints the figures that it writes", () => {
  const gain = Math.round(100 * evaluation.methods.ours.gain!.value);
  expect(printed).toMatch(new RegExp(`^Rambla +${gain}% \\(`, "m"));
});

it("writes a report of six plots that needs no other file", () => {
  const report = readFileSync(join(out, "evaluation.html"), "utf8");
  expect(report.match(/<svg/g)).toHaveLength(6);
  expect(report).toContain("Rambla on &lt;b&gt;town.osm");
  expect(report).not.toMatch(/<script|href=|src=|NaN|undefined/);
});

it("says when there are too few check-ins", async () => {
  const checkins = join(newFolder(), "few.csv");
  writeFileSync(checkins, readFileSync(town.checkins, "utf8").split("\n").slice(0, 100).join("\n"));
  await expect(evaluate(town.map, { checkins, pairs: 20, detourM: 500, seed: 1 })).rejects.toThrow(/Too few check-ins/);
});
