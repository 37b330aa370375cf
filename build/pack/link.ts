import Flatbush from "flatbush";
import { METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import type { Links, TileEdge } from "../../tiles/tile.ts";
import type { Venue } from "../../tiles/venue.ts";
import { linkWithin } from "../../tiles/vicinity.ts";
import { INDOOR, TUNNEL, type Way } from "../../tiles/way.ts";
import { boxOf } from "./box.ts";

export const NO_LINKS: Links = { venues: [], values: [] };

/** The open air is near every floor. Indoors and underground, only one's own floor is near. */
function passesFloor(way: Way, level: number): boolean {
  if ((way.flags & (INDOOR | TUNNEL)) === 0)
    return way.startLevel >= 0 || way.endLevel >= 0 || way.startLevel === level;
  const isUnderStreet = (way.flags & INDOOR) === 0 && level === 0;
  return !isUnderStreet && (way.startLevel === level || way.endLevel === level);
}

/** Step (a): links each edge to the venues within its vicinity. */
export function linkVenues(edges: TileEdge[], venues: Venue[], vicinityM: number): void {
  if (venues.length === 0) return;
  const index = new Flatbush(venues.length);
  for (const { lon, lat } of venues) index.add(lon, lat);
  index.finish();

  const marginLat = vicinityM / METRES_PER_DEGREE;
  for (const edge of edges) {
    if (edge.way.kind === "ferry") continue;
    const [west, south, east, north] = boxOf(edge.shape);
    const marginLon = (1.01 * vicinityM) / metresPerDegreeLon(south);
    const near = index.search(west - marginLon, south - marginLat, east + marginLon, north + marginLat);
    if (near.length === 0) continue;
    edge.links = { venues: [], values: [] };
    for (const id of near.sort((a, b) => a - b)) {
      const { lon, lat, level } = venues[id];
      const value = passesFloor(edge.way, level) ? linkWithin(edge.shape, lon, lat, vicinityM) : 0;
      if (value === 0) continue;
      edge.links.venues.push(id);
      edge.links.values.push(value);
    }
  }
}
