import { gzipSync } from "node:zlib";
import type { OsmMap } from "../../build/osm/map.ts";
import { parseMap } from "../../build/osm/read.ts";
import { drawMap } from "../support/draw.ts";
import { toPbfFile, toPrimitiveBlock } from "../support/pbf.ts";

/** A little of everything that the builder reads: a square with a hole, a park, floors, a gate, hours and places. */
export const { xml, at } = drawMap(
  `
  a-----b-------c-----d
  |  P  | i---j |  Q  |
  |     | |m n| |     |
  e-----f-k o l-g-----h
  |  r--s       |
  |  t-ux   v---w
  y--z--A---B---C`,
  {
    ways: {
      abcdh: { highway: "residential", name: "High Street", lit: "yes" },
      aefk: { highway: "footway", name: "Gartenstraße" },
      bf: { highway: "steps", step_count: "12", incline: "up" },
      cg: { highway: "path", opening_hours: "Mo-Su 06:00-22:00" },
      lgh: { highway: "pedestrian", "oneway:foot": "yes" },
      eyzABCwg: { highway: "tertiary", sidewalk: "both" },
      ijlki: {},
      mnom: { building: "church", name: "St Olaf", height: "30" },
      rsxutr: { indoor: "room", level: "1", name: "Reading room" },
      "Bv 1": { highway: "corridor", indoor: "yes", level: "0" },
      "vu 2": { highway: "corridor", indoor: "yes", level: "1" },
      "cdhgc park": { leisure: "park", name: "Town Park" },
    },
    nodes: {
      P: { amenity: "cafe", name: "Aroma", opening_hours: "Mo-Fr 08:00-18:00" },
      Q: { tourism: "museum", name: "博物館" },
      e: { barrier: "gate", foot: "yes" },
      u: { door: "yes", level: "1" },
      v: { highway: "elevator", level: "0-1" },
    },
    relations: [{ members: { ijlki: "outer", mnom: "inner" }, tags: { type: "multipolygon", highway: "pedestrian" } }],
  },
);

export const soundMap = await parseMap(Buffer.from(xml), "drawn");

function toJson({ nodeIds, lon, lat, nodeTags, ways, relations }: OsmMap): string {
  const elements = [
    ...Array.from(nodeIds, (id, i) => ({ type: "node", id, lon: lon[i], lat: lat[i], tags: nodeTags.get(i) })),
    ...ways.map(({ id, nodes, tags }) => ({ type: "way", id, nodes: nodes.map((node) => nodeIds[node]), tags })),
    ...relations.map(({ id, members, tags }) => {
      return { type: "relation", id, members: members.map(({ id: ref, ...rest }) => ({ ref, ...rest })), tags };
    }),
  ];
  return JSON.stringify({ elements }).replaceAll('{"type"', '\n{"type"');
}

export interface Encoding {
  name: string;
  /** The bytes to mutate. */
  bytes: Buffer;
  isText?: boolean;
  /** A checksum covers all of the map's data. */
  isSealed?: boolean;
  /** Makes a file of the mutated bytes. */
  wrap?: (bytes: Buffer) => Buffer;
}

const block = Buffer.from(toPrimitiveBlock(soundMap));

export const ENCODINGS: Encoding[] = [
  { name: "XML", bytes: Buffer.from(xml), isText: true },
  { name: "JSON", bytes: Buffer.from(toJson(soundMap)), isText: true },
  { name: "gzipped XML", bytes: gzipSync(xml), isSealed: true },
  { name: "PBF", bytes: toPbfFile(block), isSealed: true },
  { name: "PBF block", bytes: block, wrap: toPbfFile },
];
