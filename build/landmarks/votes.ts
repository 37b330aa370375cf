import { readTable } from "../interest/inputs/table.ts";
import { inputError } from "../interest/inputs/text.ts";
import { landmarkKey } from "./measured.ts";
import { type Measures, rowOf } from "./measures.ts";
import { FAMILIARITIES, type Familiarity } from "./model.ts";
import type { Group } from "./ranker/lambdas.ts";

/** All the votes on two landmarks by people of one role. Its labels are the votes for each, "equal" counting half. */
export interface Pair extends Group {
  landmarks: [string, string];
  role: string;
}

export type Pairs = Record<Familiarity, Pair[]>;

/** Validation trains on all pairs once for each of up to 50 folds. The paper has 199 a group. */
const MAX_PAIRS = 20_000;
/** Fewer would leave a fold too little to split on. */
const MIN_PAIRS = 10;

const FIELDS = {
  familiarity: ["group"],
  role: [],
  a: ["landmark a", "left"],
  b: ["landmark b", "right"],
  votes_a: [],
  votes_b: [],
  votes_equal: ["ties"],
};

/** Rows about the same pair are added up, so a row may be one person's vote. The file's order does not matter. */
export function readPairs(
  path: string,
  measuresOf: (landmark: string, role: string) => Measures | undefined,
  progress?: (message: string) => void,
): Pairs {
  const pairs = { familiar: new Map<string, Pair>(), unfamiliar: new Map<string, Pair>() };
  readTable(path, { fields: FIELDS, required: ["familiarity", "a", "b", "votes_a", "votes_b"], progress }, (row) => {
    const familiarity = FAMILIARITIES.find((known) => known === row.text("familiarity").toLowerCase());
    if (!familiarity) throw row.bad("familiarity", "is neither familiar nor unfamiliar");
    const role = row.text("role").toLowerCase();
    const votesIn = (field: keyof typeof FIELDS): number => {
      if (row.has(field) && row.number(field) < 0) throw row.bad(field, "is negative");
      return row.has(field) ? row.number(field) : 0;
    };
    const [a, b] = (["a", "b"] as const)
      .map((side) => {
        const landmark = landmarkKey(row.text(side));
        const measures = measuresOf(landmark, role);
        if (!measures) throw row.bad(side, role ? "has no measures for this role" : "has no measures");
        return { landmark, measures, votes: votesIn(`votes_${side}`) + votesIn("votes_equal") / 2 };
      })
      .sort((first, second) => (first.landmark < second.landmark ? -1 : 1));
    if (a.landmark === b.landmark) throw row.bad("b", "is the same landmark as a");
    const key = JSON.stringify([role, a.landmark, b.landmark]);
    const [earlierA, earlierB] = pairs[familiarity].get(key)?.labels ?? [0, 0];
    pairs[familiarity].set(key, {
      landmarks: [a.landmark, b.landmark],
      role,
      rows: [rowOf(a.measures), rowOf(b.measures)],
      labels: [earlierA + a.votes, earlierB + b.votes],
    });
    if (pairs[familiarity].size > MAX_PAIRS)
      throw inputError(path, `it has more than the limit of ${MAX_PAIRS} ${familiarity} pairs`);
  });
  const listed = (familiarity: Familiarity): Pair[] => {
    const sorted = [...pairs[familiarity]].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, pair]) => pair);
    const decided = sorted.filter(isDecided).length;
    if (decided >= MIN_PAIRS) return sorted;
    throw inputError(
      path,
      `it has ${decided} ${familiarity} pairs with a winner, and training needs at least ${MIN_PAIRS}`,
    );
  };
  return { familiar: listed("familiar"), unfamiliar: listed("unfamiliar") };
}

export function isDecided({ labels }: Pair): boolean {
  return labels[0] !== labels[1];
}
