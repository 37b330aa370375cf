import { PbfReader, PbfWriter } from "pbf";
import { skipRun, writeColumn } from "./column.ts";
import type { LonLat } from "./geo.ts";
import { Table } from "./table.ts";
import { INDOOR, type Way } from "./way.ts";

/** What a walker would call a landmark. The order is the stored code. */
// biome-ignore format: one line a family
export const LANDMARK_CATEGORIES = [
  "restaurant", "fast_food", "cafe", "bar", "pub", "bakery", "ice_cream",
  "shop", "supermarket", "department_store", "mall", "market", "kiosk", "pharmacy", "hairdresser", "bookshop",
  "bank", "post_office", "fuel", "hotel", "gym",
  "museum", "gallery", "theatre", "cinema", "library", "attraction", "stadium",
  "church", "place_of_worship", "school", "university", "hospital", "clinic", "police", "fire_station", "town_hall",
  "community_centre",
  "building", "tower", "monument", "statue", "artwork", "fountain", "clock", "park", "playground",
  "station", "subway_entrance", "bus_stop", "tram_stop", "post_box",
  "room", "lecture_hall", "toilets", "lift", "stairs", "information", "ticket_machine", "vending_machine", "atm",
] as const;
export type LandmarkCategory = (typeof LANDMARK_CATEGORIES)[number];

export interface Landmark {
  /** Without one it goes by its category: "the fountain". */
  name?: string;
  /** The name by language code, where that differs from `name`. */
  names?: Record<string, string>;
  category: LandmarkCategory;
  /** A byte for each walker (see `walkerIndex`), in steps of 1 / SALIENCE_STEPS of a model's score. */
  salience: ArrayLike<number>;
}

/** It can mark a turn at the edge's last junction, for a walker who comes from the first. */
export const MARKS_END = 1;
/** The same at the first junction, for a walker who comes from the last. */
export const MARKS_START = 2;
/** It stands beside the edge and can confirm the way. */
export const MARKS_WAY = 4;
const MARK_CODES = 8;

/** A landmark that is in sight from an edge, on its floor, and the only one there of its name. */
export interface Sighting {
  landmark: Landmark;
  /** For a building or a room, the bit of wall or the door that is seen. On the grid of SIGHTING_UNITS_PER_DEGREE. */
  location: LonLat;
  marks: number;
}

export const SIGHTING_UNITS_PER_DEGREE = 1e6;
export const SALIENCE_STEPS = 24;
/** The farthest that a landmark stands from the turn it marks. */
export const MAX_LANDMARK_M = 40;

/** A landmark this near the turn, measured along the way, is "at" it: about a shop front's width, or two doors'. */
export function atTurnM(way: Way): number {
  return way.flags & INDOOR ? 2.5 : 8;
}

/** Unfamiliar, then familiar: first for a walker without a role, then for each role of the manifest. */
export function walkerIndex(familiar: boolean, role: number | undefined): number {
  return 2 * (role === undefined ? 0 : role + 1) + (familiar ? 1 : 0);
}

/** What is added to salience for where a landmark stands. The weights are those fitted with the shipped model. */
export function standingScore(toTurnM: number, toWayM: number): number {
  return -0.97 * Math.log(1 + toTurnM / 10) - 0.088 * toWayM;
}

/** Names are stored as numbers in the tile's table of texts, where 0 is none. */
type NumberOf = (text: string | undefined) => number;
type TextOf = (number: number) => string | undefined;

/** For one tile's edges in order. Empty if they have no sightings. docs/format.md gives the layout. */
export function encodeSightings(byEdge: readonly (readonly Sighting[])[], numberOf: NumberOf): Uint8Array {
  const landmarks = new Map<Landmark, number>();
  const spots = new Table();
  const codeOf = ({ landmark, location, marks }: Sighting): number => {
    if (!landmarks.has(landmark)) landmarks.set(landmark, landmarks.size);
    const lon = Math.round(location[0] * SIGHTING_UNITS_PER_DEGREE);
    const lat = Math.round(location[1] * SIGHTING_UNITS_PER_DEGREE);
    return spots.indexOf([landmarks.get(landmark) ?? 0, lon, lat]) * MARK_CODES + marks;
  };
  const codesByEdge = byEdge.map((sightings) => sightings.map(codeOf));
  const [first] = landmarks.keys();
  if (!first) return new Uint8Array(0);

  const writer = new PbfWriter();
  writer.writeVarint(first.salience.length);
  writer.writeVarint(landmarks.size);
  for (const landmark of landmarks.keys()) {
    writer.writeRawMessage(() => writeLandmark(writer, landmark, numberOf), undefined);
  }
  writer.writeVarint(spots.lists.length);
  spots.lists.forEach((spot, index) => {
    for (let i = 0; i < spot.length; i++) writer.writeSVarint(spot[i] - (index === 0 ? 0 : spots.lists[index - 1][i]));
  });
  for (const codes of codesByEdge) writeColumn(writer, codes);
  return writer.finish();
}

function writeLandmark(writer: PbfWriter, landmark: Landmark, numberOf: NumberOf): void {
  writer.writeVarint(LANDMARK_CATEGORIES.indexOf(landmark.category));
  writer.realloc(landmark.salience.length);
  writer.buf.set(landmark.salience, writer.pos);
  writer.pos += landmark.salience.length;
  if (landmark.name === undefined) return;
  for (const text of [landmark.name, ...Object.entries(landmark.names ?? {}).flat()])
    writer.writeVarint(numberOf(text));
}

/** Notes where each record starts. Only an asked edge's own landmarks become objects. */
export function indexSightings(bytes: Uint8Array, textOf: TextOf): (localEdge: number) => Sighting[] {
  if (bytes.length === 0) return () => [];
  const reader = new PbfReader(bytes);
  const walkerCount = reader.readVarint();
  const landmarkStarts = new Uint32Array(reader.readVarint());
  for (let i = 0; i < landmarkStarts.length; i++) landmarkStarts[i] = skipRun(reader);
  const spots = new Int32Array(3 * reader.readVarint());
  for (let i = 0; i < spots.length; i++) spots[i] = reader.readSVarint() + (i < 3 ? 0 : spots[i - 3]);
  const edgeStarts: number[] = [];
  while (reader.pos < reader.length) edgeStarts.push(skipRun(reader));

  return (localEdge) => {
    const sightings: Sighting[] = [];
    reader.pos = edgeStarts[localEdge];
    const end = reader.readVarint() + reader.pos;
    while (reader.pos < end) {
      const code = reader.readVarint();
      const next = reader.pos;
      const spot = 3 * Math.floor(code / MARK_CODES);
      reader.pos = landmarkStarts[spots[spot]];
      sightings.push({
        landmark: readLandmark(reader, walkerCount, textOf),
        location: [spots[spot + 1] / SIGHTING_UNITS_PER_DEGREE, spots[spot + 2] / SIGHTING_UNITS_PER_DEGREE],
        marks: code % MARK_CODES,
      });
      reader.pos = next;
    }
    return sightings;
  };
}

function readLandmark(reader: PbfReader, walkerCount: number, textOf: TextOf): Landmark {
  const end = reader.readVarint() + reader.pos;
  const category = LANDMARK_CATEGORIES[reader.readVarint()];
  const salience: number[] = [];
  for (let i = 0; i < walkerCount; i++) salience.push(reader.buf[reader.pos++]);
  if (reader.pos === end) return { category, salience };
  const name = textOf(reader.readVarint());
  if (reader.pos === end) return { name, category, salience };
  const translations: (string | undefined)[][] = [];
  while (reader.pos < end) translations.push([textOf(reader.readVarint()), textOf(reader.readVarint())]);
  return { name, names: Object.fromEntries(translations), category, salience };
}
