import type { Way } from "../../tiles/way.ts";

/** A stretch between two junctions along which nothing about the way changes. */
export interface Edge {
  /** Junction numbers. They differ: a ring is cut in two. */
  from: number;
  to: number;
  /** lon, lat, lon, lat..., both junctions included, on the 1e-7 degree grid. A lift's two ends are one point. */
  shape: number[];
  way: Way;
}

/** Where a person can walk. */
export interface Network {
  /** Junctions are numbered from 0 up to this. */
  junctionCount: number;
  edges: Edge[];
  /** Figures for the build's summary, by label. */
  counts: Record<string, number>;
}
