import type { Context } from "../../tiles/context.ts";
import type { Manifest } from "../../tiles/manifest.ts";
import type { Marks } from "./columns.ts";
import type { Frontier } from "./frontier.ts";
import type { Graph } from "./graph.ts";
import type { Labels } from "./labels.ts";
import type { Passage } from "./passage.ts";
import type { Pieces } from "./pieces.ts";
import type { Trail } from "./trail.ts";
import type { Tree } from "./tree.ts";
import type { View } from "./view.ts";
import type { Visits } from "./visits.ts";

/** Memory that every request reuses. No run awaits, so no two runs ever hold it at once. */
export interface Scratch {
  forward: Frontier;
  backward: Frontier;
  /** These two grow on the frontiers above. */
  outward: Tree;
  homeward: Tree;
  labels: Labels;
  /** Edges that an earlier walk or leg has taken. */
  taken: Marks;
  trail: Trail;
}

/** All that one run of a request works with. */
export interface Outing extends Scratch {
  graph: Graph;
  manifest: Manifest;
  view: View;
  pieces: Pieces;
  passage: Passage;
  visits: Visits;
  timeS: number;
  context: Context;
  dark: boolean;
  familiarity: number;
}
