import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pack, unpack } from "msgpackr";
import { expect, test } from "vitest";
import { MEASURES } from "../../build/landmarks/measures.ts";
import { encodeModel, loadModel } from "../../build/landmarks/model.ts";
import { scoreRow } from "../../build/landmarks/ranker/forest.ts";
import { trainOnVotes } from "../../build/landmarks/training.ts";
import { seededRandom } from "../../tiles/random.ts";
import { rambla } from "../support/cli.ts";
import { drawMap } from "../support/draw.ts";
import { scratchFolders } from "../support/scratch.ts";

const folder = scratchFolders();
const PINNED = join(import.meta.dirname, "version-1.model");

function file(contents: string | Uint8Array | string[], name = "table.csv") {
  const path = join(folder(), name);
  writeFileSync(path, Array.isArray(contents) ? contents.join("\n") : contents);
  return path;
}

const rowWith = (measure, value) => MEASURES.map((it) => (it === measure ? value : Number.NaN));
const HEADER = "familiarity,a,b,votes_a,votes_b";

/** Made-up votes on twelve landmarks: residents go by relevance, visitors by brightness. */
const PLACES = [..."abcdefghijkl"].map((id, i) => ({ id, brightness: 20 * i, relevance: ((5 * i) % 12) * 1000 }));
const MEASURED = ["landmark,brightness,relevance", ...PLACES.map((place) => Object.values(place).join())];
const votesBy = (group, worth, idOf = (place) => place.id) =>
  PLACES.flatMap((a, i) =>
    PLACES.slice(0, i).map((b) => [group, idOf(a), idOf(b), ...(worth(a) > worth(b) ? [4, 1] : [1, 4])].join()),
  );
const VOTES = [...votesBy("familiar", (it) => it.relevance), ...votesBy("unfamiliar", (it) => it.brightness)];

test("the command reports the cross-test, importance and survey agreement, and writes a model over ranks", async () => {
  const out = join(folder(), "own.model");
  const survey = file(["measure,familiar,unfamiliar", "relevance,20,2", "vis_its,2,20", "size,2,2"]);
  const flags = ["--measures", file(MEASURED), "--survey", survey, "--out", out];
  const { code, stdout } = await rambla("train-landmarks", file([HEADER, ...VOTES]), ...flags);
  expect(code).toBe(0);
  const figures = (label) => new RegExp(`  ${label} +(\\S+) +(\\S+)`).exec(stdout)!.slice(1).map(Number);
  expect(figures("familiar votes")[0]).toBeGreaterThan(figures("familiar votes")[1] + 0.15);
  expect(figures("unfamiliar votes")[1]).toBeGreaterThan(figures("unfamiliar votes")[0] + 0.15);
  expect(stdout).toMatch(/ 1 +sem_rel .* vis_its/);
  expect(Math.min(...figures("ICC\\(3,1\\)"))).toBeGreaterThan(0.9);
  const { familiar } = await loadModel(out);
  expect(scoreRow(familiar, rowWith("sem_rel", 0.9))).toBeGreaterThan(scoreRow(familiar, rowWith("sem_rel", 0.1)) + 1);
});

test("one row a voter, in any order and either way round, gives the same model", async () => {
  const random = seededRandom(1);
  const single = VOTES.map((line) => line.split(",")).flatMap(([group, a, b, forA, forB]) => [
    ...Array(Number(forA)).fill(`${group},${a},${b},1,`),
    ...Array(Number(forB)).fill(`${group.toUpperCase()},${b},${a},1,0`),
  ]);
  const train = async (lines) =>
    encodeModel((await trainOnVotes(file([HEADER, ...lines]), { measures: file(MEASURED) })).model);
  expect(await train(single.sort(() => random() - 0.5))).toEqual(await train(VOTES));
});

test("with a map, votes name OSM objects and the measures are the build's", async () => {
  const nodes = Object.fromEntries(
    PLACES.map(({ id, brightness }) => [
      id,
      { shop: "yes", name: id, colour: `rgb(${brightness},${brightness},${brightness})` },
    ]),
  );
  const { xml } = drawMap("\n a b c d e f g h i j k l\nY                       Z", {
    nodes,
    ways: { YZ: { highway: "footway" } },
  });
  const votes = ["familiar", "unfamiliar"].flatMap((group) =>
    votesBy(
      group,
      (it) => it.brightness,
      (it) => `node/${it.id.charCodeAt(0)}`,
    ),
  );
  const { model } = await trainOnVotes(file([HEADER, ...votes]), { map: file(xml, "map.osm") });
  expect(scoreRow(model.unfamiliar, rowWith("vis_its", 0.8))).toBeGreaterThan(
    scoreRow(model.unfamiliar, rowWith("vis_its", 0.1)) + 1,
  );
});

test.each([
  [[HEADER, ...VOTES.slice(0, 66)], /0 unfamiliar pairs with a winner/],
  [[HEADER, "familiar,a,z,1,0"], /b "z" has no measures/],
  [[HEADER, "sometimes,a,b,1,0"], /neither familiar nor unfamiliar/],
  [[HEADER, "familiar,a,b,-1,0"], /is negative/],
  [["a,b,votes_a,votes_b", "a,b,1,0"], /familiarity/],
])("bad votes are refused with the cause (%#)", async (lines, message) => {
  await expect(trainOnVotes(file(lines), { measures: file(MEASURED) })).rejects.toThrow(message);
});

test("a version 1 model still opens and scores as it did", async () => {
  const { familiar, unfamiliar } = await loadModel(PINNED);
  expect([0.2, Number.NaN, 0.8].map((value) => scoreRow(familiar, rowWith("sem_rel", value)))).toEqual([-1, 0, 1]);
  expect(scoreRow(unfamiliar, rowWith("vis_its", 0.8))).toBe(1);
});

test("a model that is cut off, malformed, absent or from a later version is refused", async () => {
  const bytes = readFileSync(PINNED);
  await expect(loadModel(file(bytes.subarray(0, -3)))).rejects.toThrow(/damaged/);
  await expect(loadModel(file(pack({ ...unpack(bytes), familiar: [[99, 0, 0, 0, 1, 2]] })))).rejects.toThrow(/damaged/);
  await expect(loadModel(file(pack({ ...unpack(bytes), version: 2 })))).rejects.toThrow(/version 2/);
  await expect(loadModel(join(folder(), "none"))).rejects.toThrow(/no such file/);
});

test("the shipped models never prefer less of a measure, and respond to those that a map gives", async () => {
  const { familiar, unfamiliar, street } = await loadModel(undefined);
  const rise = (trees, measure) => scoreRow(trees, rowWith(measure, 0.95)) - scoreRow(trees, rowWith(measure, 0.05));
  for (const trees of [familiar, unfamiliar, street!.trees]) {
    for (const measure of MEASURES) expect(rise(trees, measure)).toBeGreaterThan(-1e-6);
    expect(rise(trees, "str_vbl")).toBeGreaterThan(0.2);
  }
  expect(rise(familiar, "sem_rel")).toBeGreaterThan(rise(unfamiliar, "sem_rel") + 0.2);
  expect(rise(street!.trees, "sem_fun")).toBeGreaterThan(0.2);
});
