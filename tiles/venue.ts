import type { Schedule } from "./schedule.ts";

/** A place that draws people, as a tile holds it. Its region-wide id is its index in the build's list. */
export interface Venue {
  lon: number;
  lat: number;
  level: number;
  name?: string;
  category: string;
  /** Whole numbers that the region's interest model turns into expected visits; see interest.ts. */
  traits: number[];
  /** When it is open, if that is known. A closed venue draws nobody. */
  schedule?: Schedule;
}
