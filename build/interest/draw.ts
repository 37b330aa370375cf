import type { Venue } from "../../tiles/venue.ts";
import type { Profile } from "./profile.ts";

/** A venue before it is quantised. Its visits an hour are `visits` × its profile × `ownPeriods`. */
export interface Draw extends Omit<Venue, "traits"> {
  visits: number;
  profile: Profile;
  ownPeriods?: number[];
  /** Its index in the check-ins' list of venues, if it came from there. */
  source?: number;
}
