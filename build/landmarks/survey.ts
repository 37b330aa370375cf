import { plain } from "../interest/inputs/header.ts";
import { readTable } from "../interest/inputs/table.ts";
import { inputError } from "../interest/inputs/text.ts";
import { mean } from "../math/statistics.ts";
import { MEASURE_NAMES } from "./measured.ts";
import { MEASURES, minMaxScaled } from "./measures.ts";
import type { Familiarity } from "./model.ts";

/** By index in MEASURES, how many people of each group said that it swayed them. */
export type Survey = Map<number, Record<Familiarity, number>>;

const MIN_MEASURES = 3;

/** Several answers may map to one measure, so rows are added up. */
export function readSurvey(path: string, progress?: (message: string) => void): Survey {
  const survey: Survey = new Map();
  const fields = { measure: ["factor"], familiar: [], unfamiliar: [] };
  readTable(path, { fields, required: ["measure", "familiar", "unfamiliar"], progress }, (row) => {
    const name = plain(row.text("measure"));
    const index = MEASURES.findIndex((measure) => [measure, ...MEASURE_NAMES[measure]].map(plain).includes(name));
    if (index < 0) throw row.bad("measure", `is none of ${MEASURES.join(", ")}`);
    const { familiar = 0, unfamiliar = 0 } = survey.get(index) ?? {};
    survey.set(index, {
      familiar: familiar + row.number("familiar"),
      unfamiliar: unfamiliar + row.number("unfamiliar"),
    });
  });
  if (survey.size < MIN_MEASURES) throw inputError(path, `a correlation needs at least ${MIN_MEASURES} measures`);
  return survey;
}

/** As in the paper, each side is min-max scaled first. NaN if either is the same for every measure. */
export function agreement(survey: Survey, familiarity: Familiarity, importance: number[]): number {
  const reported = [...survey.values()].map((counts) => counts[familiarity]);
  const computed = [...survey.keys()].map((index) => importance[index]);
  return intraclassCorrelation([reported, computed].map(minMaxScaled));
}

/** Shrout and Fleiss's ICC(3,1), the consistency of single ratings, from each rater's ratings of the same things. */
export function intraclassCorrelation(raters: number[][]): number {
  const thingMeans = raters[0].map((_, thing) => mean(raters.map((ratings) => ratings[thing])));
  const grandMean = mean(thingMeans);
  // The mean squares for things and for error share a factor, which cancels.
  const between = mean(thingMeans.map((thingMean) => (thingMean - grandMean) ** 2));
  const residuals = raters.flatMap((ratings) =>
    ratings.map((rating, thing) => (rating - thingMeans[thing] - mean(ratings) + grandMean) ** 2),
  );
  const error = mean(residuals) / (raters.length - 1);
  return (between - error) / (between + (raters.length - 1) * error);
}
