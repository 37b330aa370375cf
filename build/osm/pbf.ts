import { inflateSync } from "node:zlib";
import type { Extract } from "./extract.ts";
import { badMap, mostInflatedBytes } from "./limits.ts";
import { newTags, type OsmMember, type Tags } from "./map.ts";
import { Message } from "./message.ts";

// Field numbers are those of fileformat.proto and osmformat.proto: https://wiki.openstreetmap.org/wiki/PBF_Format

/** The format's own limits. */
const MAX_HEADER_BYTES = 64 * 1024;
const MAX_BLOB_BYTES = 32 * 1024 * 1024;
const READABLE_FEATURES = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"];
const OTHER_COMPRESSIONS: Record<number, string> = { 4: "LZMA", 5: "bzip2", 6: "LZ4", 7: "Zstandard" };
const MEMBER_TYPES = ["node", "way", "relation"] as const;

interface Block {
  strings: string[];
  /** All three in nanodegrees. */
  granularity: number;
  latOffset: number;
  lonOffset: number;
}

export function readPbf(bytes: Buffer, extract: Extract): void {
  let inflatedBytes = 0;
  for (let offset = 0; offset < bytes.length; ) {
    const take = (length: number, most: number): Buffer => {
      if (length > most) throw badMap(`is corrupt: the block at byte ${offset} is larger than the format allows`);
      if (offset + length > bytes.length) throw badMap("is cut off; download it again");
      offset += length;
      return bytes.subarray(offset - length, offset);
    };
    const header = new Message(take(take(4, 4).readUInt32BE(), MAX_HEADER_BYTES));
    const blob = take(header.number(3), MAX_BLOB_BYTES);
    const [type = ""] = header.strings(1);
    if (type !== "OSMHeader" && type !== "OSMData") {
      // The format has readers skip blocks of other types. But no checksum covers the name, so it may be a damaged one.
      if (/^$|^OSM|Data$/.test(type)) throw badMap(`is corrupt: the block before byte ${offset} has a damaged name`);
      continue;
    }
    const block = inflateBlob(new Message(blob));
    inflatedBytes += block.length;
    if (inflatedBytes > mostInflatedBytes(bytes)) throw badMap("inflates to far more than a real map would");
    if (type === "OSMHeader") readHeader(new Message(block), extract);
    else readBlock(new Message(block), extract);
  }
}

function inflateBlob(blob: Message): Uint8Array {
  const deflated = blob.bytes(3);
  const block = deflated ? inflateSync(deflated, { maxOutputLength: MAX_BLOB_BYTES }) : blob.bytes(1);
  if (block) return block;
  const [, compression] = Object.entries(OTHER_COMPRESSIONS).find(([field]) => blob.bytes(Number(field))) ?? [];
  throw badMap(compression ? `is compressed with ${compression}; rewrite it with osmium cat` : "has an empty block");
}

function readHeader(header: Message, extract: Extract): void {
  const unknown = header.strings(4).find((feature) => !READABLE_FEATURES.includes(feature));
  if (unknown) throw badMap(`needs the PBF feature ${JSON.stringify(unknown.slice(0, 50))}, which is not supported`);
  extract.setDate(header.number(32) * 1000);
}

function readBlock(message: Message, extract: Extract): void {
  const block: Block = {
    strings: message.message(1)?.strings(1) ?? [],
    granularity: message.number(17, 100),
    latOffset: message.number(19),
    lonOffset: message.number(20),
  };
  message.each(2, (group) => {
    group.each(1, (node) => {
      const tags = node.bytes(2) && tagsOf(node, block);
      extract.addNode(
        node.zigzag(1),
        lonOf(node.zigzag(9), block),
        latOf(node.zigzag(8), block),
        versionOf(node),
        tags,
      );
    });
    group.each(2, (nodes) => readDenseNodes(nodes, block, extract));
    group.each(3, (way) => readWay(way, block, extract));
    group.each(4, (relation) => readRelation(relation, block, extract));
  });
}

const lonOf = (stored: number, block: Block): number => (block.lonOffset + block.granularity * stored) / 1e9;
const latOf = (stored: number, block: Block): number => (block.latOffset + block.granularity * stored) / 1e9;
/** Truncating gives V8 a small integer where it can, so that all objects keep one hidden class. */
const idOf = (object: Message): number => Math.trunc(object.number(1, Number.NaN));
const versionOf = (object: Message): number => object.message(4)?.number(1) ?? 0;

function stringAt({ strings }: Block, index: number): string {
  if (!(index >= 0 && index < strings.length)) throw badMap("is corrupt: a tag or role is not in its string table");
  return strings[index];
}

function tagsOf(object: Message, block: Block): Tags {
  const keys = object.packed(2);
  const values = object.packed(3);
  const tags = newTags();
  for (let i = 0; i < keys.length; i++) tags[stringAt(block, keys[i])] = stringAt(block, values[i]);
  return tags;
}

function readDenseNodes(nodes: Message, block: Block, extract: Extract): void {
  const ids = nodes.deltas(1);
  const lats = nodes.deltas(8);
  const lons = nodes.deltas(9);
  const versions = nodes.message(5)?.packed(1) ?? [];
  // Key, value, key, value..., with a 0 after each node.
  const words = nodes.packed(10);
  for (let i = 0, word = 0; i < ids.length; i++, word++) {
    let tags: Tags | undefined;
    for (; word < words.length && words[word] !== 0; word += 2) {
      tags ??= newTags();
      tags[stringAt(block, words[word])] = stringAt(block, words[word + 1]);
    }
    const version = i < versions.length ? versions[i] : 0;
    extract.addNode(ids[i], lonOf(lons[i], block), latOf(lats[i], block), version, tags);
  }
}

function readWay(way: Message, block: Block, extract: Extract): void {
  const lats = way.deltas(9);
  // osmium writes a node that the extract lacks as a position off the globe.
  const positions = way
    .deltas(10)
    .map((lon, i) => (latOf(lats[i], block) > 90 ? null : { lon: lonOf(lon, block), lat: latOf(lats[i], block) }));
  const tags = tagsOf(way, block);
  extract.addWay({ id: idOf(way), nodes: way.deltas(8), tags, version: versionOf(way) }, positions);
}

function readRelation(relation: Message, block: Block, extract: Extract): void {
  const roles = relation.packed(8);
  const types = relation.packed(10);
  const members = relation.deltas(9).map((id, i): OsmMember => {
    if (!MEMBER_TYPES[types[i]]) throw badMap("is corrupt: a relation has a member of no known type");
    return { type: MEMBER_TYPES[types[i]], id, role: stringAt(block, roles[i]) };
  });
  const tags = tagsOf(relation, block);
  extract.addRelation({ id: idOf(relation), members, tags, version: versionOf(relation) });
}
