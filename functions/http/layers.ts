import { fromGeojsonVt } from "@maplibre/vt-pbf";
import type { Feature } from "geojson";
import GeoJSONVT from "geojson-vt";
import type { RegionEntry } from "../../tiles/catalog.ts";
import { RamblaError } from "../../tiles/errors.ts";
import { type Bounds, type LonLat, RADIANS_PER_DEGREE, unwrapLon, wrapLon } from "../../tiles/geo.ts";
import { ALONG_WALL, type Way } from "../../tiles/way.ts";
import type { Street, SurveyAnswer } from "../routing/answers.ts";

/** A tile at this zoom is under 5 km wide, which bounds what one request reads. */
const MIN_ZOOM = 13;
/** A unit of a tile is 15 cm or less here, so clients lose nothing by enlarging it. */
const DETAIL_ZOOM = 16;
/** For clients that cannot enlarge tiles. */
const MAX_ZOOM = 22;
const EXTENT = 4096;
/** Eight pixels, so that a wide line beside a tile still shows in it. */
const BUFFER = 64;

export interface TileAddress {
  z: number;
  x: number;
  y: number;
}

export function parseTileAddress(z: string, x: string, y: string): TileAddress {
  const zoom = wholeNumber("z", z, MIN_ZOOM, MAX_ZOOM);
  return { z: zoom, x: wholeNumber("x", x, 0, 2 ** zoom - 1), y: wholeNumber("y", y, 0, 2 ** zoom - 1) };
}

function wholeNumber(name: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new RamblaError("BadRequest", `${name} must be a whole number from ${least} to ${most}.`);
}

/** The tile and its buffer in a region's continuous longitudes, or undefined if it misses the region. */
export function surveyBounds({ z, x, y }: TileAddress, region: Bounds): Bounds | undefined {
  const reach = 0.5 + BUFFER / EXTENT;
  const widthDeg = 360 / 2 ** z;
  const lon = unwrapLon((x + 0.5) * widthDeg - 180, (region[0] + region[2]) / 2);
  const latOf = (row: number): number => Math.atan(Math.sinh(Math.PI * (1 - (2 * row) / 2 ** z))) / RADIANS_PER_DEGREE;
  const tile: Bounds = [lon - reach * widthDeg, latOf(y + 0.5 + reach), lon + reach * widthDeg, latOf(y + 0.5 - reach)];
  return tile[0] <= region[2] && tile[2] >= region[0] && tile[1] <= region[3] && tile[3] >= region[1]
    ? tile
    : undefined;
}

/** A Mapbox Vector Tile of what the surveys found. It has no bytes if nothing lies in it. */
export function encodeLayers({ z, x, y }: TileAddress, surveys: SurveyAnswer[]): Uint8Array {
  const features = {
    streets: surveys.flatMap((survey) => streetFeatures(survey.streets)),
    places: surveys.flatMap((survey) => survey.places.map(placeFeature)),
  };
  const layers: Parameters<typeof fromGeojsonVt>[0] = {};
  for (const [name, list] of Object.entries(features)) {
    // geojson-vt builds every ancestor on its way down to a tile, and simplifies at every zoom but the last. This
    // tolerance leaves the ancestors empty and the tile itself whole, with no short edge dropped from a street.
    const options = { maxZoom: z, indexMaxZoom: 0, tolerance: 1e9, extent: EXTENT, buffer: BUFFER };
    const tile = new GeoJSONVT({ type: "FeatureCollection", features: list }, options).getTile(z, x, y);
    if (tile !== null && tile.features.length > 0) layers[name] = tile;
  }
  return fromGeojsonVt(layers, { version: 2, extent: EXTENT });
}

/** Edges that look alike share a feature, because most of the cost of a tile is by the feature. */
function streetFeatures(streets: Street[]): Feature[] {
  const features: Feature[] = [];
  const linesByWay = new Map<Way, Map<number, LonLat[][]>>();
  for (const { coordinates, way, interest, liveliness } of streets) {
    const linesByInterest = linesByWay.get(way) ?? new Map<number, LonLat[][]>();
    linesByWay.set(way, linesByInterest);
    const rounded = twoDigits(interest);
    const lines = linesByInterest.get(rounded) ?? [];
    if (lines.push(coordinates) > 1) continue;
    linesByInterest.set(rounded, lines);
    features.push({
      type: "Feature",
      geometry: { type: "MultiLineString", coordinates: lines },
      properties: {
        name: way.name,
        kind: way.kind,
        level: Math.min(way.startLevel, way.endLevel),
        top_level: way.startLevel === way.endLevel ? undefined : Math.max(way.startLevel, way.endLevel),
        wall: way.flags & ALONG_WALL ? true : undefined,
        interest: rounded,
        liveliness: Math.round(liveliness * 100) / 100,
      },
    });
  }
  return features;
}

function placeFeature({ name, category, level, location, visits }: SurveyAnswer["places"][number]): Feature {
  return {
    type: "Feature",
    geometry: { type: "Point", coordinates: location },
    properties: { name, category, level, visits: twoDigits(visits) },
  };
}

/** A tile stores each distinct value once, so rounding keeps it small. */
function twoDigits(value: number): number {
  if (value >= 10 || value <= 0) return Math.round(value);
  const scale = 10 ** (1 - Math.floor(Math.log10(value)));
  return Math.round(value * scale) / scale;
}

const VECTOR_LAYERS = [
  {
    id: "streets",
    fields: {
      name: "String",
      kind: "String",
      level: "Number",
      top_level: "Number",
      wall: "Boolean",
      interest: "Number",
      liveliness: "Number",
    },
  },
  { id: "places", fields: { name: "String", category: "String", level: "Number", visits: "Number" } },
];

/** TileJSON 3.0 for all the regions together. */
export function tileJson(tilesUrl: string, entries: RegionEntry[]): object {
  return {
    tilejson: "3.0.0",
    name: "Rambla",
    tiles: [tilesUrl],
    minzoom: MIN_ZOOM,
    maxzoom: DETAIL_ZOOM,
    attribution: [...new Set(entries.map((entry) => entry.attribution))].join("; "),
    vector_layers: VECTOR_LAYERS,
    ...(entries.length > 0 && {
      bounds: boundsOfAll(entries),
      center: [wrapLon(entries[0].centre[0]), entries[0].centre[1], MIN_ZOOM + 2],
    }),
  };
}

/** TileJSON's bounds may not cross the antimeridian, so a region that does takes in every longitude. */
function boundsOfAll(entries: RegionEntry[]): Bounds {
  const side = (index: number): number[] => entries.map((entry) => entry.bounds[index]);
  const [west, east] = [Math.min(...side(0)), Math.max(...side(2))];
  const crosses = west < -180 || east > 180;
  return [crosses ? -180 : west, Math.min(...side(1)), crosses ? 180 : east, Math.max(...side(3))];
}
