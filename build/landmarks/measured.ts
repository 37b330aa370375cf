import { readTable } from "../interest/inputs/table.ts";
import { inputError } from "../interest/inputs/text.ts";
import { MEASURES, type Measure, type Measures } from "./measures.ts";

/** By landmark, then by role, which is "" for a row that names none. Values are scaled within their role. */
export type Measured = Map<string, Map<string, Measures>>;

/** The other names that a measure goes by in a file. */
export const MEASURE_NAMES: Record<Measure, string[]> = {
  vis_col: ["colour", "color"],
  vis_its: ["intensity", "brightness"],
  vis_siz: ["size", "shape size"],
  str_cho: ["choice"],
  str_itg: ["integration"],
  str_vbl: ["visibility"],
  str_ci: ["intersection"],
  str_fe: ["floor exit"],
  str_be: ["entrance"],
  sem_fun: ["uniqueness"],
  sem_nam: ["prominence"],
  sem_rel: ["relevance"],
};

/** `node/123` and `N123` are both `n123`. Any other name stays as it is. */
export function landmarkKey(text: string): string {
  const [, type, id] = /^(n|w|r|node|way|relation)[/ ]?(\d+)$/i.exec(text) ?? [];
  return id === undefined ? text : `${type[0].toLowerCase()}${id}`;
}

/** A CSV file with a row for each landmark, or for each landmark and role, and a column for any of the measures. */
export function readMeasured(
  path: string,
  scale: (peers: Measures[]) => void,
  progress?: (message: string) => void,
): Measured {
  const measured: Measured = new Map();
  const byRole = new Map<string, Measures[]>();
  const fields = { landmark: ["osm", "osm id", "id"], role: [], ...MEASURE_NAMES };
  let valueCount = 0;
  readTable(path, { fields, required: ["landmark"], progress }, (row) => {
    if (!row.has("landmark")) throw row.bad("landmark", "is missing");
    const key = landmarkKey(row.text("landmark"));
    const role = row.text("role").toLowerCase();
    if (measured.get(key)?.has(role)) throw row.bad("landmark", "already has a row");
    const values = MEASURES.map((measure) => [measure, row.has(measure) ? row.number(measure) : Number.NaN] as const);
    const measures = Object.fromEntries(values) as Measures;
    valueCount += values.filter(([, value]) => !Number.isNaN(value)).length;
    measured.set(key, (measured.get(key) ?? new Map()).set(role, measures));
    if (!byRole.has(role)) byRole.set(role, []);
    byRole.get(role)?.push(measures);
  });
  if (valueCount === 0) throw inputError(path, `there is no value in a column named any of ${MEASURES.join(", ")}`);
  for (const peers of byRole.values()) scale(peers);
  return measured;
}

/** The row for this role, or else the one for any role. A walker without a role takes whichever sorts first. */
export function measuresFor(byRole: Map<string, Measures> | undefined, role: string): Measures | undefined {
  return byRole && (byRole.get(role) ?? byRole.get(role === "" ? [...byRole.keys()].sort()[0] : ""));
}
