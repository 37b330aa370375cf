import type { Clock } from "../../../tiles/clock.ts";
import type { Bounds } from "../../../tiles/geo.ts";

export interface TableOptions {
  /** `field=Header,...`, or the fields in order for a file with no header. */
  columns?: string;
  /** Hears of bad rows, and of whatever had to be assumed. */
  progress?: (message: string) => void;
}

export interface InputOptions extends TableOptions {
  /** A time without an offset is on this clock. */
  clock: Clock;
  /** The map's, to tell swapped coordinates and another city's file. */
  bounds?: Bounds;
}
