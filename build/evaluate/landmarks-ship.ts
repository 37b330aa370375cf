// Remakes build/landmarks/shipped.json. From the root of a checkout:
//
//   npx tsx build/evaluate/landmarks-ship.ts DATA
//
// docs/landmarks.md says what DATA holds.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeModel } from "../landmarks/model.ts";
import { trainOnVotes } from "../landmarks/training.ts";
import { readStreetGroups, trainStreet } from "./landmarks-street.ts";

const CREDIT =
  "Familiar and unfamiliar trees: votes by 48 participants, collected by Zhiyong Zhou, Robert Weibel and Haosheng Huang. " +
  "Street model: directions from the RUN corpus (OnlpLab/RUN, Apache-2.0), on maps © OpenStreetMap contributors (ODbL).";

const [data] = process.argv.slice(2);
if (data === undefined) throw new Error("Give the folder that holds zhou2021/ and outdoor/.");

const { model, report } = await trainOnVotes(join(data, "zhou2021/pairs.csv"), {
  measures: join(data, "zhou2021/landmarks.csv"),
});
const { standingWeights, street } = trainStreet(await readStreetGroups(join(data, "outdoor")), model, 1);
const bytes = encodeModel({ ...model, street, credit: CREDIT });
const shipped = { credit: CREDIT, model: Buffer.from(bytes).toString("base64") };
writeFileSync("build/landmarks/shipped.json", `${JSON.stringify(shipped, null, 2)}\n`);
process.stdout.write(`${report}\n\nWrote a model of ${bytes.length} bytes\n`);
process.stdout.write(`Outdoor weight ${street.weight.toFixed(2)}\n`);
process.stdout.write(`Weights for standingScore: ${standingWeights.map((weight) => weight.toFixed(2)).join(", ")}\n`);
