import { MEASURES } from "./measures.ts";
import { FAMILIARITIES, type LandmarkModel } from "./model.ts";
import { gainImportance } from "./ranker/forest.ts";
import { rankOrder } from "./ranker/lambdas.ts";
import type { CrossTable } from "./study.ts";
import { agreement, type Survey } from "./survey.ts";
import type { Pairs } from "./votes.ts";

function line(label: string, cells: string[]): string {
  return `  ${[label, ...cells].map((cell) => cell.padEnd(22)).join("")}`.trimEnd();
}

/** The paper's Table 2, Figure 1 and, given a survey, section 3.3, as text. */
export function reportOf(model: LandmarkModel, pairs: Pairs, table: CrossTable, survey?: Survey): string {
  const heading = line(
    "",
    FAMILIARITIES.map((group) => `${group} model`),
  );
  const importance = FAMILIARITIES.map((group) => gainImportance(model[group], MEASURES.length));
  const rankings = importance.map((gains) =>
    rankOrder(gains).map((i) => `${MEASURES[i].padEnd(8)} ${gains[i].toFixed(3)}`),
  );
  const lines = [
    `${pairs.familiar.length} familiar and ${pairs.unfamiliar.length} unfamiliar pairs`,
    "",
    "Hit rate, leaving one place out (chance is 0.5)",
    heading,
    ...FAMILIARITIES.map((tested) =>
      line(
        `${tested} votes`,
        FAMILIARITIES.map((group) => table[group][tested].toFixed(3)),
      ),
    ),
    "",
    "Importance, as a share of gain",
    heading,
    ...MEASURES.map((_, rank) =>
      line(
        `${rank + 1}`,
        rankings.map((ranking) => ranking[rank]),
      ),
    ),
  ];
  if (survey) {
    const correlations = FAMILIARITIES.map((group, i) => agreement(survey, group, importance[i]));
    const cells = correlations.map((value) => (Number.isNaN(value) ? "no variation" : value.toFixed(3)));
    lines.push("", "Agreement of importance with the survey", heading, line("ICC(3,1)", cells));
  }
  return lines.join("\n");
}
