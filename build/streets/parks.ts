import { distanceM, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { bothOpen, type Schedule } from "../../tiles/schedule.ts";
import { INDOOR, LIT, PARK_NAMED, TUNNEL, UNLIT } from "../../tiles/way.ts";
import { boundsOfShape } from "../math/bounds.ts";
import { Nearby } from "../math/nearby.ts";
import { type Area, areaContains, areaSizeM2, findAreas } from "../osm/areas.ts";
import type { OsmMap, Tags } from "../osm/map.ts";
import { type Names, namesOf } from "../osm/names.ts";
import { timedAccess } from "./access.ts";
import type { Draft } from "./draft.ts";
import type { Piece } from "./junctions.ts";
import { copyWay, UNREADABLE_HOURS } from "./ways.ts";

const LEISURE = new Set(["park", "garden", "nature_reserve", "dog_park", "playground", "common"]);
const LANDUSE = new Set(["cemetery", "recreation_ground", "forest", "village_green", "allotments"]);
/** A way is tested at least this often along its length, and at most this many times a segment. */
const SAMPLE_M = 25;
const MAX_SAMPLES = 40;
/** A way is inside if the ground this far to both sides is, which leaves out one that runs along the fence. */
const MARGIN_M = 1;

interface Park extends Names {
  area: Area;
  schedule: Schedule | undefined;
}

function isPark({ leisure = "", landuse = "", amenity, natural }: Tags): boolean {
  return LEISURE.has(leisure) || LANDUSE.has(landuse) || amenity === "grave_yard" || natural === "wood";
}

/** A path in a park keeps the park's hours, goes by its name, and is dark unless the map says that it is lit. */
export function applyParks(draft: Draft, pieces: Piece[]): void {
  const parks = new Nearby(findParks(draft), ({ area }) => area.bounds);
  for (const piece of pieces.filter(belongsToParks)) {
    for (const park of parks.around(boundsOfShape(piece.shape))) {
      if (isRaised(park.area.tags) && !isRaised(piece.tags ?? {})) continue;
      enclose(piece, park, shareInside(draft.map, park.area, piece.shape));
    }
  }
}

/** A park on a viaduct has nothing to do with the paths beneath it. */
function isRaised({ layer, bridge }: Tags): boolean {
  return Number(layer) > 0 || bridge !== undefined;
}

/** Largest first, so that a path goes by the name of the whole park rather than of a lawn in it. */
function findParks(draft: Draft): Park[] {
  return findAreas(draft.map, isPark)
    .map((area) => ({ area, sizeM2: areaSizeM2(draft.map, area) }))
    .sort((a, b) => b.sizeM2 - a.sizeM2)
    .map(({ area }) => {
      const { schedule, isUnreadable } = timedAccess(area.tags, "open");
      if (isUnreadable) draft.count(UNREADABLE_HOURS);
      return { area, schedule, ...namesOf(area.tags) };
    });
}

/** A public road through a park stays open with its pavements, and so does what runs beneath it. */
function belongsToParks({ way: { kind, flags, startLevel }, tags }: Piece): boolean {
  if (kind === "street") return tags?.highway === "service" || tags?.highway === "pedestrian";
  if (flags & (TUNNEL | INDOOR) && startLevel !== 0) return false;
  return kind !== "sidewalk" && kind !== "crossing" && kind !== "ferry" && kind !== "platform";
}

function enclose(piece: Piece, park: Park, share: number): void {
  if (share === 0) return;
  const way = copyWay(piece.way, { schedule: bothOpen(piece.way.schedule, park.schedule) });
  if (share >= 0.5 && !(way.flags & LIT)) way.flags |= UNLIT;
  if (share >= 0.5 && way.name === undefined && park.name !== undefined && !(way.flags & INDOOR)) {
    way.flags |= PARK_NAMED;
    way.name = park.name;
    way.names = park.names;
  }
  piece.way = way;
}

function shareInside(map: OsmMap, area: Area, shape: number[]): number {
  const lonScale = metresPerDegreeLon(shape[1]);
  let insideM = 0;
  let totalM = 0;
  for (let i = 2; i < shape.length; i += 2) {
    const lonStep = shape[i] - shape[i - 2];
    const latStep = shape[i + 1] - shape[i - 1];
    const lengthM = distanceM(shape[i - 2], shape[i - 1], shape[i], shape[i + 1]);
    const asideLon = (MARGIN_M * latStep * METRES_PER_DEGREE) / lengthM / lonScale;
    const asideLat = (-MARGIN_M * lonStep * lonScale) / lengthM / METRES_PER_DEGREE;
    const samples = Math.min(MAX_SAMPLES, Math.ceil(lengthM / SAMPLE_M));
    for (let sample = 0; sample < samples; sample++) {
      const lon = shape[i - 2] + (lonStep * (sample + 0.5)) / samples;
      const lat = shape[i - 1] + (latStep * (sample + 0.5)) / samples;
      if (!areaContains(map, area, lon + asideLon, lat + asideLat)) continue;
      if (areaContains(map, area, lon - asideLon, lat - asideLat)) insideM += lengthM / samples;
    }
    totalM += lengthM;
  }
  return insideM / totalM || 0;
}
