import { expect, test } from "vitest";
import { gainImportance, scoreRow } from "../../build/landmarks/ranker/forest.ts";
import { hitRate, type RankerSettings, trainRanker } from "../../build/landmarks/ranker/train.ts";
import { intraclassCorrelation } from "../../build/landmarks/survey.ts";
import { seededRandom } from "../../tiles/random.ts";

const SETTINGS: RankerSettings = {
  ...{ trees: 40, leaves: 8, depth: 4, rate: 0.2, minLeafRows: 5, minLeafHessian: 0.001, ridge: 0 },
  ...{ monotone: false, loss: "grades", groupShare: 1, featureShare: 1, seed: 1 },
};

/** Groups of four rows of three features, of which the one with the highest `worth` is labelled 1. */
function groupsBy(worth, seed, draw = (random) => random()) {
  const random = seededRandom(seed);
  return Array.from({ length: 150 }, () => {
    const rows = Array.from({ length: 4 }, () => [draw(random), random(), random()]);
    const best = Math.max(...rows.map(worth));
    return { rows, labels: rows.map((row) => Number(worth(row) === best)) };
  });
}

test.each(["grades", "damped-grades", "votes"] as const)("%s learns a bent ranking and credits its feature", (loss) => {
  const worth = (row) => -Math.abs(row[1] - 0.5);
  const trees = trainRanker(groupsBy(worth, 1), { ...SETTINGS, loss });
  expect(hitRate(trees, groupsBy(worth, 2))).toBeGreaterThan(0.75);
  expect(gainImportance(trees, 3)[1]).toBeGreaterThan(0.7);
});

test("one tree takes the Newton step of equation 2", () => {
  const groups = [{ rows: [[0], [1]], labels: [0, 1] }];
  const trees = trainRanker(groups, { ...SETTINGS, trees: 1, rate: 1, minLeafRows: 1 });
  // At equal scores the lambda is half the swap's worth, and the hessian a quarter.
  expect([scoreRow(trees, [0]), scoreRow(trees, [1])]).toEqual([-2, 2]);
});

test("under the votes loss a lead tends to the log odds of the vote", () => {
  const trees = trainRanker([{ rows: [[0], [1]], labels: [1, 3] }], { ...SETTINGS, loss: "votes", minLeafRows: 1 });
  expect(scoreRow(trees, [1]) - scoreRow(trees, [0])).toBeCloseTo(Math.log(3), 3);
});

test.each([2, -1])("a missing value that is worth %d is learnt as such", (missingWorth) => {
  const worth = (row) => (Number.isNaN(row[0]) ? missingWorth : row[0]);
  const trees = trainRanker(
    groupsBy(worth, 1, (random) => (random() < 0.2 ? Number.NaN : random())),
    SETTINGS,
  );
  const [missing, middling] = [Number.NaN, 0.5].map((value) => scoreRow(trees, [value, 0.5, 0.5]));
  expect(Math.sign(missing - middling)).toBe(Math.sign(missingWorth));
});

test("a value that was never missing in training scores between the extremes", () => {
  const trees = trainRanker(
    groupsBy((row) => row[0], 1),
    SETTINGS,
  );
  const [low, missing, high] = [0.1, Number.NaN, 0.9].map((value) => scoreRow(trees, [value, 0.5, 0.5]));
  expect(missing).toBeGreaterThan(low + 1);
  expect(missing).toBeLessThan(high - 1);
});

test("monotone trees never score more of a feature lower, whatever the labels say", () => {
  const trees = trainRanker(
    groupsBy((row) => Math.sin(9 * row[0]) + row[1] - row[2], 1),
    { ...SETTINGS, monotone: true },
  );
  const random = seededRandom(3);
  for (let i = 0; i < 500; i++) {
    const row = [random(), random(), random()];
    expect(scoreRow(trees, row.with(i % 3, row[i % 3] + random() / 3))).toBeGreaterThanOrEqual(
      scoreRow(trees, row) - 1e-12,
    );
  }
});

test("bagging depends on the seed and on nothing else", () => {
  const train = (seed) =>
    trainRanker(
      groupsBy((row) => row[0], 1),
      { ...SETTINGS, trees: 5, groupShare: 0.6, featureShare: 0.6, seed },
    );
  expect(train(1)).toEqual(train(1));
  expect(train(1)).not.toEqual(train(2));
});

test("a model that ties everything hits at chance", () => {
  expect(
    hitRate(
      [],
      groupsBy((row) => row[0], 1),
    ),
  ).toBe(0.25);
});

test("the intraclass correlation is 1 for ratings that differ by a constant, and -1 for opposite ones", () => {
  expect(
    intraclassCorrelation([
      [1, 2, 4],
      [3, 4, 6],
    ]),
  ).toBeCloseTo(1);
  expect(
    intraclassCorrelation([
      [1, 2, 3],
      [3, 2, 1],
    ]),
  ).toBeCloseTo(-1);
  // For two raters it is twice the covariance over the sum of the variances.
  expect(
    intraclassCorrelation([
      [1, 2, 3],
      [2, 6, 4],
    ]),
  ).toBeCloseTo((2 * 1) / (1 + 4));
});
