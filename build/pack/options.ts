import type { RegionEntry } from "../../tiles/catalog.ts";
import type { InterestOptions } from "../interest/estimate.ts";
import type { LandmarkOptions } from "../landmarks/sight.ts";

/** The routing paper's steps (a) to (c). */
export interface Spread {
  /** (a) A venue counts on the edges within this distance. */
  vicinityM: number;
  /** (b) How far interest is felt along an axial line; 0 for not at all. */
  sigmaM: number;
  /** (c) The share of interest that is felt round a corner. */
  lambda: number;
}

export const DEFAULT_SPREAD: Spread = { vicinityM: 40, sigmaM: 0, lambda: 0 };

export interface BuildOptions extends InterestOptions, LandmarkOptions, Partial<Spread> {
  name: string;
  /** Taken from the map's position if absent. */
  timeZone?: string;
  /** The most junctions in a tile. It changes no route. */
  tileJunctions?: number;
  /** Hears each stage as it starts, and any warning. */
  progress?: (message: string) => void;
}

export interface BuiltRegion {
  entry: RegionEntry;
  /** The object to store under `entry.pack`. */
  pack: Uint8Array;
  /** Figures for the build's summary, by label. */
  counts: Record<string, number>;
}
