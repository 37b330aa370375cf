import * as v from "valibot";
import type { Extract } from "./extract.ts";
import { badMap, MAX_JSON_BYTES, MAX_NESTING, overLimit } from "./limits.ts";

const geometry = v.optional(v.array(v.nullable(v.object({ lon: v.number(), lat: v.number() }))));

const Element = v.object({
  type: v.string(),
  id: v.number(),
  version: v.optional(v.number(), 0),
  tags: v.optional(v.record(v.string(), v.string())),
  lon: v.optional(v.number(), Number.POSITIVE_INFINITY),
  lat: v.optional(v.number(), Number.POSITIVE_INFINITY),
  nodes: v.optional(v.array(v.number())),
  geometry,
  members: v.optional(
    v.array(
      v.object({
        type: v.picklist(["node", "way", "relation"]),
        ref: v.number(),
        role: v.optional(v.string(), ""),
        geometry,
      }),
    ),
  ),
});

const Reply = v.object({
  elements: v.array(Element),
  osm3s: v.optional(v.object({ timestamp_osm_base: v.optional(v.string()) })),
  remark: v.optional(v.string(), ""),
});

/** Reads Overpass JSON, which the OSM API also writes. */
export function readJson(bytes: Buffer, extract: Extract): void {
  if (bytes.length > MAX_JSON_BYTES) throw overLimit("bytes of JSON", MAX_JSON_BYTES);
  checkNesting(bytes);
  const parsed = v.safeParse(Reply, JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)), {
    abortEarly: true,
  });
  if (!parsed.success) {
    const path = v.getDotPath(parsed.issues[0]) ?? "elements";
    throw badMap(`is not Overpass JSON: ${JSON.stringify(path.slice(0, 80))} is missing or wrong`);
  }
  const { elements, osm3s, remark } = parsed.output;
  extract.checkRemark(remark);
  if (osm3s?.timestamp_osm_base?.endsWith("Z")) extract.setDate(Date.parse(osm3s.timestamp_osm_base));
  for (const element of elements) addElement(element, extract);
}

/** JSON.parse would allocate an array for every bracket before it found the fault. */
function checkNesting(bytes: Buffer): void {
  const [quote, backslash, openArray, openObject, closeArray, closeObject] = Buffer.from('"\\[{]}');
  let depth = 0;
  let quoted = false;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte === quote) quoted = !quoted;
    else if (quoted) i += byte === backslash ? 1 : 0;
    else if (byte === closeArray || byte === closeObject) depth--;
    else if (byte === openArray || byte === openObject) depth++;
    if (depth > MAX_NESTING) throw badMap(`nests values more than ${MAX_NESTING} deep`);
  }
  if (depth > 0) throw badMap("is cut off; download it again");
}

function addElement(element: v.InferOutput<typeof Element>, extract: Extract): void {
  const { type, id, version, tags, nodes = [], members = [] } = element;
  if (type === "node") extract.addNode(id, element.lon, element.lat, version, tags);
  else if (type === "way") extract.addWay({ id, nodes, tags: tags ?? {}, version }, element.geometry);
  else if (type === "relation") {
    for (const member of members) {
      if (member.geometry) extract.addWay({ id: member.ref, nodes: [], tags: {}, version: 0 }, member.geometry);
    }
    const named = members.map(({ type, ref, role }) => ({ type, id: ref, role }));
    extract.addRelation({ id, members: named, tags: tags ?? {}, version });
  }
}
