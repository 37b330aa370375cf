import { colord, extend } from "colord";
import cssNames from "colord/plugins/names";
import { areaSizeM2 } from "../osm/areas.ts";
import type { OsmMap } from "../osm/map.ts";
import type { Place } from "./candidates.ts";
import type { Measures } from "./measures.ts";

// The paper took these four from photographs and a search engine. A map has only stand-ins.
type Proxies = Pick<Measures, "vis_col" | "vis_its" | "vis_siz" | "sem_nam">;

extend([cssNames]);

const STOREY_M = 3;
/** Each is a sign that people write about the place or know its name. */
const FAME_KEYS = ["wikidata", "wikipedia", "brand", "brand:wikidata", "heritage"];

export function proxiesOf(map: OsmMap, places: readonly Place[]): Proxies[] {
  const branches = new Map<string | undefined, number>();
  for (const { name } of places) branches.set(name, (branches.get(name) ?? 0) + 1);
  return places.map((place) => {
    const { tags, name } = place;
    const paint = tags["building:colour"] ?? tags.colour;
    const colour = paint === undefined ? undefined : colord(paint);
    const { s: saturation = Number.NaN, v: brightness = Number.NaN } = colour?.isValid() ? colour.toHsv() : {};
    return {
      // Streets and corridors are mostly grey, so the contrast of a hue grows with its saturation.
      vis_col: saturation / 100,
      vis_its: brightness / 100,
      vis_siz: facadeM2(map, place),
      sem_nam: name === undefined ? 0 : prominence(place, branches.get(name) ?? 1),
    };
  });
}

function facadeM2(map: OsmMap, { tags, area }: Place): number {
  const heightM = Number.parseFloat(tags.height ?? "") || Number(tags["building:levels"]) * STOREY_M;
  // An outline of unknown height is at least one storey high.
  if (area) return Math.sqrt(areaSizeM2(map, area)) * (heightM || STOREY_M);
  return Number.parseFloat(tags.width ?? "") * heightM;
}

/** A point for having a name, one for each sign of fame, and one for each doubling of its branches or translations. */
function prominence({ tags }: Place, branches: number): number {
  const translations = Object.keys(tags).filter((key) => key.startsWith("name:")).length;
  const fame = FAME_KEYS.filter((key) => tags[key] !== undefined).length;
  return 1 + fame + Math.log2(branches) + Math.log2(Math.max(1, translations));
}
