import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readStreetGroups, streetHitRate, trainStreet } from "../../build/evaluate/landmarks-street.ts";
import { analyseSegments } from "../../build/landmarks/centrality.ts";
import { graphOf } from "../../build/landmarks/graph.ts";
import { measuresFor, readMeasured } from "../../build/landmarks/measured.ts";
import { stretchAmong } from "../../build/landmarks/measures.ts";
import { loadModel } from "../../build/landmarks/model.ts";
import { scoreRow } from "../../build/landmarks/ranker/forest.ts";
import { discountedGain, rankOrder } from "../../build/landmarks/ranker/lambdas.ts";
import { hitRate, trainRanker } from "../../build/landmarks/ranker/train.ts";
import { crossValidate, PAIR_SETTINGS } from "../../build/landmarks/study.ts";
import { isDecided, readPairs } from "../../build/landmarks/votes.ts";
import { mean } from "../../build/math/statistics.ts";
import { METRES_PER_DEGREE } from "../../tiles/geo.ts";
import { standingScore } from "../../tiles/landmarks.ts";
import { sharedPath } from "../support/shared.ts";

const linesOf = (path) => readFileSync(sharedPath(path), "utf8").trim().split("\n");
const rowsOf = (path) => Papa.parse<any>(linesOf(path).join("\n"), { header: true, dynamicTyping: true }).data;
const show = (label, value) =>
  console.log(
    label,
    JSON.stringify(value, (_, it) => (typeof it === "number" ? Number(it.toPrecision(3)) : it)),
  );

/** LightGBM's settings for its own example, with nothing added to the textbook. */
const TEXTBOOK = {
  ...{ trees: 100, leaves: 31, depth: Infinity, rate: 0.1, minLeafRows: 50, minLeafHessian: 5, ridge: 0 },
  ...{ monotone: false, loss: "grades" as const, groupShare: 1, featureShare: 1, seed: 1 },
};

test("NDCG@5 on LightGBM's lambdarank example is at least 0.655", () => {
  const [training, tests] = ["train", "test"].map((name) => {
    const lines = linesOf(`reference/lambdarank/rank.${name}`).map((line) => line.trim().split(" "));
    return linesOf(`reference/lambdarank/rank.${name}.query`).map((size) => {
      const own = lines.splice(0, Number(size));
      const rows = own.map(([, ...cells]) => {
        const row = new Float64Array(301);
        for (const [feature, value] of cells.map((cell) => cell.split(":").map(Number))) row[feature] = value;
        return row;
      });
      return { rows, labels: own.map(([label]) => Number(label)) };
    });
  });
  const trees = trainRanker(training, TEXTBOOK);
  const ndcg = mean(
    tests.map(({ rows, labels }) => {
      const ranked = rankOrder(rows.map((row) => scoreRow(trees, row))).map((i) => labels[i]);
      return discountedGain(ranked.slice(0, 5)) / discountedGain(labels.toSorted((a, b) => b - a).slice(0, 5));
    }),
  );
  show("NDCG@5", ndcg);
  expect(ndcg).toBeGreaterThanOrEqual(0.655);
});

test("angular integration in Barnsbury is within 0.5% of depthmapX", () => {
  const segments = rowsOf("reference/barnsbury/barnsbury.csv");
  const junctions: number[][] = [];
  const junctionAt = (x, y) => {
    const known = junctions.findIndex((point) => Math.hypot(point[0] - x, point[1] - y) < 0.01);
    return known >= 0 ? known : junctions.push([x, y]) - 1;
  };
  const edges: any = segments.map(({ x1, y1, x2, y2 }) => ({
    from: junctionAt(x1, y1),
    to: junctionAt(x2, y2),
    shape: [x1, y1 - segments[0].y1, x2, y2 - segments[0].y1].map((metres) => metres / METRES_PER_DEGREE),
    way: { kind: "street", startLevel: 0, endLevel: 0 },
  }));
  const sources = new Map(segments.map((_, edge) => [edge, 1]));
  const { choice, integration } = analyseSegments(graphOf(edges, junctions.length), {
    cost: "angle",
    radiusM: Infinity,
    sources,
  });
  const worst = Math.max(...segments.map((segment, edge) => Math.abs(integration[edge] / segment.integration - 1)));
  const [ours, theirs] = [[...choice], segments.map((segment) => segment.choice)].map((all) =>
    all.map((it) => it - mean(all)),
  );
  const choiceR = ours.reduce((sum, it, i) => sum + it * theirs[i], 0) / Math.hypot(...ours) / Math.hypot(...theirs);
  show("Barnsbury", { worstIntegrationPercent: 100 * worst, choiceR });
  expect(worst).toBeLessThan(0.005);
  expect(choiceR).toBeGreaterThan(0.95);
});

describe("the landmark paper's votes", () => {
  const read = () => {
    const measured = readMeasured(sharedPath("landmarks/zhou2021/landmarks.csv"), stretchAmong);
    return readPairs(sharedPath("landmarks/zhou2021/pairs.csv"), (id, role) => measuresFor(measured.get(id), role));
  };
  const expectOwnGroupBest = (table) => {
    expect(table.familiar.familiar).toBeGreaterThan(table.unfamiliar.familiar);
    expect(table.unfamiliar.unfamiliar).toBeGreaterThan(table.familiar.unfamiliar);
  };

  test("the authors' protocol, which picks the number of trees on the test fold, gives their figures", () => {
    const grades = new Map<string, number>();
    for (const { familiarity, role, a, b, votes_a, votes_b, votes_equal } of rowsOf("landmarks/zhou2021/pairs.csv")) {
      const grade = (votes) => Math.max(1, Math.ceil((5 * votes) / (votes_a + votes_b + votes_equal)));
      grades
        .set([familiarity, role, a, b].join(), grade(votes_a))
        .set([familiarity, role, b, a].join(), grade(votes_b));
    }
    const table = crossValidate(read(), (familiarity, training, tests) => {
      const graded = training.filter(isDecided).map(({ rows, role, landmarks }) => ({
        rows,
        labels: [landmarks, landmarks.toReversed()].map((order) => grades.get([familiarity, role, ...order].join())!),
      }));
      const trees = trainRanker(graded, { ...PAIR_SETTINGS[familiarity], loss: "damped-grades", monotone: false });
      const [best] = rankOrder(trees.map((_, last) => hitRate(trees.slice(0, last + 1), tests)));
      return trees.slice(0, best + 1);
    });
    show("Authors' protocol, by model and then test", table);
    expect(Math.abs(table.familiar.familiar - 0.74)).toBeLessThanOrEqual(0.04);
    expect(Math.abs(table.unfamiliar.unfamiliar - 0.79)).toBeLessThanOrEqual(0.04);
    expectOwnGroupBest(table);
  });

  test("with nothing chosen on the test fold, the two hit rates average at least 0.70", () => {
    const table = crossValidate(read());
    show("train-landmarks, by model and then test", table);
    expect((table.familiar.familiar + table.unfamiliar.unfamiliar) / 2).toBeGreaterThanOrEqual(0.7);
    expectOwnGroupBest(table);
  });
});

test("leaving out each of Hu and others' mall scenes, the hit rate is at least 0.70", () => {
  const scenes = new Map();
  for (const { scene, name: _, vote_share: share, ...features } of rowsOf("landmarks/hu2020/scenes.csv")) {
    if (!scenes.has(scene)) scenes.set(scene, { rows: [], labels: [] });
    scenes.get(scene).rows.push(Object.values(features).map((value) => value ?? Number.NaN));
    scenes.get(scene).labels.push(share);
  }
  const groups = [...scenes.values()];
  const settings = { ...PAIR_SETTINGS.unfamiliar, monotone: false };
  const rate = mean(
    groups.map((group) =>
      hitRate(
        trainRanker(
          groups.filter((it) => it !== group),
          settings,
        ),
        [group],
      ),
    ),
  );
  show("Mall scenes", rate);
  expect(rate).toBeGreaterThanOrEqual(0.7);
});

test("on a held-out map, the street model's first choice is named in at least half of the directions", async () => {
  const groups = await readStreetGroups(sharedPath("landmarks/outdoor"));
  const paper = await loadModel(undefined);
  const rates = { familiar: 0, unfamiliar: 0, standingAlone: 0 };
  const seeds = [1, 2, 3, 4, 5];
  for (const seed of seeds) {
    for (const map of [1, 2, 3]) {
      const fit = trainStreet(
        groups.filter((group) => group.map !== map),
        paper,
        seed,
      );
      const tests = groups.filter((group) => group.map === map);
      const share = tests.length / groups.length / seeds.length;
      rates.familiar += share * streetHitRate(tests, fit, paper.familiar);
      rates.unfamiliar += share * streetHitRate(tests, fit, paper.unfamiliar);
      rates.standingAlone +=
        share * streetHitRate(tests, { ...fit, street: { weight: 0, trees: [], categories: {} } }, []);
    }
  }
  show("Outdoors", { ...rates, both: (rates.familiar + rates.unfamiliar) / 2, groups: groups.length });
  expect((rates.familiar + rates.unfamiliar) / 2).toBeGreaterThanOrEqual(0.5);

  const [perLogTurn, perTenMetres] = trainStreet(groups, paper, 1).standingWeights;
  expect(standingScore(10 * (Math.E - 1), 0)).toBeCloseTo(-perLogTurn, 1);
  expect(standingScore(0, 10)).toBeCloseTo(-perTenMetres, 1);
});
