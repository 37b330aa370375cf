import type { Links } from "../../tiles/tile.ts";
import type { Venue } from "../../tiles/venue.ts";
import { linkWithin } from "../../tiles/vicinity.ts";
import { INDOOR, TUNNEL, type Way } from "../../tiles/way.ts";
import { boundsOfShape } from "../math/bounds.ts";
import { Nearby } from "../math/nearby.ts";
import type { Edge } from "../streets/network.ts";

const NO_LINKS: Links = { venues: [], values: [] };

/** The open air is near every floor. Indoors and underground, only one's own floor is near. */
function passesFloor(way: Way, level: number): boolean {
  if ((way.flags & (INDOOR | TUNNEL)) === 0)
    return way.startLevel >= 0 || way.endLevel >= 0 || way.startLevel === level;
  const isUnderStreet = (way.flags & INDOOR) === 0 && level === 0;
  return !isUnderStreet && (way.startLevel === level || way.endLevel === level);
}

/** Step (a): links an edge to the venues within its vicinity. */
export function linkerOf(venues: Venue[], vicinityM: number): (edge: Edge) => Links {
  const nearby = new Nearby([...venues.keys()], (id) => boundsOfShape([venues[id].lon, venues[id].lat]));
  return (edge) => {
    // A degree of longitude is a little shorter at one end of the edge.
    const near = edge.way.kind === "ferry" ? [] : nearby.around(boundsOfShape(edge.shape), 1.01 * vicinityM);
    return near.length > 0 ? linksOf(edge, near, venues, vicinityM) : NO_LINKS;
  };
}

function linksOf({ shape, way }: Edge, near: number[], venues: Venue[], vicinityM: number): Links {
  const links: Links = { venues: [], values: [] };
  for (const id of near) {
    const { lon, lat, level } = venues[id];
    const value = passesFloor(way, level) ? linkWithin(shape, lon, lat, vicinityM) : 0;
    if (value === 0) continue;
    links.venues.push(id);
    links.values.push(value);
  }
  return links;
}
