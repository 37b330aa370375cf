import type { TableOptions } from "./options.ts";
import { Table } from "./table.ts";
import { quote } from "./text.ts";

const FIELDS = {
  category: ["category_name", "cat", "tag", "type", "name"],
  weight: ["factor", "multiplier", "score", "value"],
};

/** Reads how much more or less each category should count. The keys are in lower case. */
export function readCategoryWeights(
  path: string,
  { progress }: Pick<TableOptions, "progress"> = {},
): Map<string, number> {
  const table = new Table(path, { fields: FIELDS, required: ["category", "weight"], progress });
  const weights = new Map<string, number>();
  table.read((row) => {
    const category = row.text("category").toLowerCase();
    const weight = row.number("weight");
    if (!category) throw row.bad("category", "is missing");
    if (weight < 0) throw row.bad("weight", "is negative");
    if ((weights.get(category) ?? weight) !== weight) {
      throw table.error(`line ${row.line} gives ${quote(category)} a second, different weight`);
    }
    weights.set(category, weight);
  });
  return weights;
}
