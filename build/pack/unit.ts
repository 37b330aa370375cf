import { SLOT_START_HOURS } from "../../tiles/context.ts";
import { type InterestModel, visitsIn } from "../../tiles/interest.ts";
import { LINK_FLAG_BITS, type Links, type TileEdge } from "../../tiles/tile.ts";
import type { Venue } from "../../tiles/venue.ts";
import { visitsPerWeightM } from "../../tiles/vicinity.ts";

export interface Interest {
  model: InterestModel;
  venues: Venue[];
}

/** By venue, the visits in an average hour of the week. */
function meanVisitsOf({ model, venues }: Interest): Float64Array {
  const meanVisits = new Float64Array(venues.length);
  for (let weekday = 0; weekday < 7; weekday++) {
    SLOT_START_HOURS.forEach((hour, slot) => {
      const share = ((SLOT_START_HOURS[slot + 1] ?? 24) - hour) / (7 * 24);
      const visitsOf = visitsIn(model, { slot, weekday, month: (slot + weekday) % 12, weather: undefined });
      for (let id = 0; id < venues.length; id++) meanVisits[id] += share * visitsOf(venues[id].traits, 0);
    });
  }
  return meanVisits;
}

function weightedSum({ venues, values }: Links, visits: Float64Array): number {
  return venues.reduce((sum, id, link) => sum + visits[id] * (values[link] >> LINK_FLAG_BITS), 0);
}

/** Twice the 90th percentile of visits a metre, over the edges that have any, in an average hour of the week. */
export function interestUnitOf(edges: TileEdge[], interest: Interest, vicinityM: number): number {
  const meanVisits = meanVisitsOf(interest);
  const linked = edges.filter(({ links }) => links.venues.length > 0);
  const lively = new Float64Array(linked.map(({ links }) => weightedSum(links, meanVisits)))
    .filter((sum) => sum > 0)
    .sort();
  return lively.length === 0 ? 1 : 2 * lively[Math.floor(0.9 * lively.length)] * visitsPerWeightM(vicinityM);
}
