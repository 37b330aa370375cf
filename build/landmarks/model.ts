import { readFileSync, statSync } from "node:fs";
import { FLOAT32_OPTIONS, Packr } from "msgpackr";
import * as v from "valibot";
import { inputError } from "../interest/inputs/text.ts";
import { MEASURES } from "./measures.ts";
import type { Tree } from "./ranker/forest.ts";

export const FAMILIARITIES = ["familiar", "unfamiliar"] as const;
export type Familiarity = (typeof FAMILIARITIES)[number];

/** Forests over the twelve measures as ranks. Scores are log odds: a lead of 1 wins 73% of votes. */
export interface LandmarkModel extends Record<Familiarity, Tree[]> {
  /** Without it, the two forests serve outdoors as they do indoors. */
  street?: StreetModel;
  /** Whose judgements it was trained on. */
  credit: string;
}

/** A candidate outdoors scores `weight` times the walker's forest, plus these trees, plus its category's score. */
export interface StreetModel {
  weight: number;
  trees: Tree[];
  categories: Record<string, number | undefined>;
}

/** A leaf's value, or a split. */
type StoredTree =
  number | [feature: number, threshold: number, missingLow: number, gain: number, StoredTree, StoredTree];

const FORMAT = "rambla-landmarks";
const VERSION = 1;
/** Some eighty times the shipped model. */
const MAX_MODEL_BYTES = 2_000_000;

const packr = new Packr({ useRecords: false, useFloat32: FLOAT32_OPTIONS.ALWAYS });
const finite = v.pipe(v.number(), v.finite());
const storedTree: v.GenericSchema<StoredTree> = v.lazy((input) => (Array.isArray(input) ? storedSplit : finite));
const storedSplit = v.strictTuple([v.picklist([...MEASURES.keys()]), finite, finite, finite, storedTree, storedTree]);
const forest = v.array(storedTree);
const header = v.looseObject({ format: v.literal(FORMAT), version: v.number() });
const storedStreet = v.object({ weight: finite, trees: forest, categories: v.record(v.string(), finite) });
const body = v.object({ credit: v.string(), familiar: forest, unfamiliar: forest, street: v.optional(storedStreet) });

export function encodeModel({ credit, familiar, unfamiliar, street }: LandmarkModel): Uint8Array {
  const file = {
    format: FORMAT,
    version: VERSION,
    credit,
    familiar: familiar.map(store),
    unfamiliar: unfamiliar.map(store),
  };
  return Uint8Array.from(
    packr.pack(street ? { ...file, street: { ...street, trees: street.trees.map(store) } } : file),
  );
}

function store(tree: Tree): StoredTree {
  if (typeof tree === "number") return tree;
  return [tree.feature, tree.threshold, tree.missingLow, tree.gain, store(tree.low), store(tree.high)];
}

function restore(tree: StoredTree): Tree {
  if (typeof tree === "number") return tree;
  const [feature, threshold, missingLow, gain, low, high] = tree;
  return { feature, threshold, missingLow, gain, low: restore(low), high: restore(high) };
}

function decodeModel(bytes: Uint8Array, source: string): LandmarkModel {
  const orRefuse = <T>(parse: () => T): T => {
    try {
      return parse();
    } catch {
      throw inputError(source, "it is not a model from rambla train-landmarks, or it is damaged");
    }
  };
  const file = orRefuse(() => v.parse(header, packr.unpack(bytes)));
  if (file.version !== VERSION) {
    throw inputError(source, `it is a version ${file.version} model, and this Rambla reads version ${VERSION}`);
  }
  const { credit, familiar, unfamiliar, street } = orRefuse(() => v.parse(body, file));
  const model = { credit, familiar: familiar.map(restore), unfamiliar: unfamiliar.map(restore) };
  return street ? { ...model, street: { ...street, trees: street.trees.map(restore) } } : model;
}

/** The model in a file, or else the shipped one. */
export async function loadModel(path: string | undefined): Promise<LandmarkModel> {
  if (path === undefined) {
    const { default: shipped } = await import("./shipped.json", { with: { type: "json" } });
    return decodeModel(Buffer.from(shipped.model, "base64"), "the shipped model");
  }
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw inputError(path, "there is no such file");
  if (file.size > MAX_MODEL_BYTES)
    throw inputError(path, `it is larger than a model's limit of ${MAX_MODEL_BYTES / 1e6} MB`);
  return decodeModel(readFileSync(path), path);
}
