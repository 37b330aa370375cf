import { groupBy } from "../math/group-by.ts";
import { mean } from "../math/statistics.ts";
import { FAMILIARITIES, type Familiarity } from "./model.ts";
import type { Tree } from "./ranker/forest.ts";
import { hitRate, type RankerSettings, trainRanker } from "./ranker/train.ts";
import { isDecided, type Pair, type Pairs } from "./votes.ts";

/** Hit rates by the model's group, then by the group that it is tested on. */
export type CrossTable = Record<Familiarity, Record<Familiarity, number>>;

/** Trains on a fold's pairs. Only the paper's own protocol looks at the test pairs. */
export type Trainer = (familiarity: Familiarity, training: Pair[], test: Pair[]) => Tree[];

const COMMON = { minLeafRows: 5, minLeafHessian: 0.001, ridge: 0, groupShare: 1, featureShare: 1, seed: 1 };

/**
 * The trees are sized as the paper's authors sized theirs. Two things differ: every vote counts, where they grade
 * shares from 1 to 5 and drop ties, and more of a measure never lowers a score, which keeps a model sensible on a map
 * unlike the place that it was trained on.
 */
export const PAIR_SETTINGS: Record<Familiarity, RankerSettings> = {
  familiar: { ...COMMON, trees: 28, leaves: 28, depth: 9, rate: 0.113, loss: "votes", monotone: true },
  unfamiliar: { ...COMMON, trees: 36, leaves: 23, depth: 4, rate: 0.049, loss: "votes", monotone: true },
};

/** With more landmarks than this, a fold leaves out several. */
const MAX_FOLDS = 50;

export function trainOnPairs(familiarity: Familiarity, pairs: Pair[]): Tree[] {
  return trainRanker(pairs, PAIR_SETTINGS[familiarity]);
}

/** Leave one place out: each fold tests the pairs that contain its landmark. Averaged over roles, then folds. */
export function crossValidate(pairs: Pairs, train: Trainer = trainOnPairs): CrossTable {
  const landmarks = [
    ...new Set(FAMILIARITIES.flatMap((group) => pairs[group].flatMap((pair) => pair.landmarks))),
  ].sort();
  const foldOf = new Map(landmarks.map((landmark, index) => [landmark, index % MAX_FOLDS]));
  const validate = (trained: Familiarity): Record<Familiarity, number> => {
    const rates = { familiar: [] as number[], unfamiliar: [] as number[] };
    for (const fold of new Set(foldOf.values())) {
      const isLeftOut = (pair: Pair): boolean => pair.landmarks.some((landmark) => foldOf.get(landmark) === fold);
      const testOf = (group: Familiarity): Pair[] => pairs[group].filter((pair) => isLeftOut(pair) && isDecided(pair));
      const trees = train(
        trained,
        pairs[trained].filter((pair) => !isLeftOut(pair)),
        testOf(trained),
      );
      for (const tested of FAMILIARITIES) {
        const byRole = [...groupBy(testOf(tested), ({ role }) => role).values()].map((test) => hitRate(trees, test));
        if (byRole.length > 0) rates[tested].push(mean(byRole));
      }
    }
    return { familiar: mean(rates.familiar), unfamiliar: mean(rates.unfamiliar) };
  };
  return { familiar: validate("familiar"), unfamiliar: validate("unfamiliar") };
}
