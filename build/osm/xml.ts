import { SaxesParser } from "saxes";
import type { Extract, Position } from "./extract.ts";
import { badMap, MAX_NESTING } from "./limits.ts";
import { newTags, type OsmMember, type Tags } from "./map.ts";

type Attributes = Record<string, string | undefined>;

/** A node, way, relation or member whose closing tag is still to come. */
interface Element {
  attributes: Attributes;
  tags?: Tags;
  nodes: number[];
  positions: Position[];
  members: OsmMember[];
}

const CHUNK_BYTES = 1 << 20;

export function readXml(bytes: Buffer, extract: Extract): void {
  const parser = new SaxesParser();
  const open: Element[] = [];
  let depth = 0;
  let remark = "";

  parser.on("opentag", ({ name, attributes }: { name: string; attributes: Attributes }) => {
    if (++depth > MAX_NESTING) throw badMap(`nests elements more than ${MAX_NESTING} deep`);
    const parent = open.at(-1);
    if (depth === 1 && name !== "osm") throw badMap(`is not an OSM map: it starts with <${name.slice(0, 50)}>`);
    if (depth === 1 || name === "meta") extract.setDate(utcMs(attributes.timestamp ?? attributes.osm_base));
    else if (name === "remark") parser.on("text", (text) => (remark += text));
    else if (name === "error") throw badMap("is incomplete: the server that wrote it reported an error");
    else if (isElement(name)) open.push({ attributes, nodes: [], positions: [], members: [] });
    else if (parent) addChild(parent, name, attributes);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    if (name === "remark") {
      parser.off("text");
      extract.checkRemark(remark);
    } else if (isElement(name)) {
      closeElement(name, open.pop() as Element, open.at(-1), extract);
    }
  });

  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
    parser.write(decoder.decode(bytes.subarray(offset, offset + CHUNK_BYTES), { stream: true }));
  }
  if (depth > 0) throw badMap("is cut off; download it again");
  parser.close();
}

function isElement(name: string): boolean {
  return name === "node" || name === "way" || name === "relation" || name === "member";
}

/** Date.parse would read a time without a zone in the process's own. */
function utcMs(text = ""): number {
  return text.endsWith("Z") ? Date.parse(text) : Number.NaN;
}

/** Number("") is 0, which would pass for a position. */
function numberOf(text: string | undefined): number {
  return text ? Number(text) : Number.NaN;
}

function positionOf({ lon, lat }: Attributes): Position {
  return lon === undefined ? null : { lon: numberOf(lon), lat: numberOf(lat) };
}

function addChild(parent: Element, name: string, attributes: Attributes): void {
  if (name === "tag" && attributes.k !== undefined && attributes.v !== undefined) {
    parent.tags ??= newTags();
    parent.tags[attributes.k] = attributes.v;
  } else if (name === "nd") {
    if (attributes.ref !== undefined) parent.nodes.push(numberOf(attributes.ref));
    parent.positions.push(positionOf(attributes));
  }
}

function closeElement(name: string, element: Element, parent: Element | undefined, extract: Extract): void {
  const { attributes, tags, nodes, positions, members } = element;
  // JOSM keeps deleted objects in the file until they are uploaded.
  if (attributes.action === "delete" || attributes.visible === "false") return;
  const id = numberOf(attributes.id ?? attributes.ref);
  const version = Number(attributes.version) || 0;
  if (name === "node") extract.addNode(id, numberOf(attributes.lon), numberOf(attributes.lat), version, tags);
  else if (name === "relation") extract.addRelation({ id, members, tags: tags ?? newTags(), version });
  else if (name === "way" || positions.length > 0)
    extract.addWay({ id, nodes, tags: tags ?? newTags(), version }, positions);

  const { type, role = "" } = attributes;
  if (name === "member" && (type === "node" || type === "way" || type === "relation")) {
    parent?.members.push({ type, id, role });
  }
}
