import { beforeAll, expect, it } from "vitest";
import { type Evaluation, evaluate } from "../../build/evaluate/evaluate.ts";
import { toText } from "../../build/evaluate/tables.ts";
import { sharedPath } from "../support/shared.ts";

let methods: Evaluation["methods"];
let packing: Evaluation["packing"];

beforeAll(async () => {
  const evaluation = await evaluate(sharedPath("maps", "manhattan.osm.pbf"), {
    checkins: sharedPath("walk-score", "checkins.csv.gz"),
    weather: sharedPath("nyc", "weather.csv"),
    pairs: 2000,
    detourM: 500,
    seed: 1,
  });
  console.log(toText(evaluation));
  expect(evaluation.setup.unanswered).toBeLessThan(20);
  ({ methods, packing } = evaluation);
});

it("gains at least twice as much as the paper's gamma rule", () => {
  // A baseline that had stopped working would make this easy.
  expect(methods.paper.gain!.value).toBeGreaterThan(0.2);
  expect(methods.ours.gain!.value).toBeGreaterThanOrEqual(2 * methods.paper.gain!.value);
});

it.each(["paperPopular", "popular"] as const)("gains significantly more than the %s walk", (method) => {
  expect(methods[method].lead!.low).toBeGreaterThan(0);
  expect(methods[method].leadP).toBeLessThan(0.05);
});

it("loses under 3 points by packing", () => {
  expect(packing.loss!.value).toBeLessThan(0.03);
});
