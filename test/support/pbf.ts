import { deflateSync } from "node:zlib";
import { PbfWriter } from "pbf";
import type { OsmMap, Tags } from "../../build/osm/map.ts";

/** Stands for a node that the map lacks. */
const ABSENT_ID = 2 ** 40;

function message(write: (pbf: PbfWriter) => void): Uint8Array {
  const pbf = new PbfWriter();
  write(pbf);
  return pbf.finish();
}

function differences(values: ArrayLike<number>): number[] {
  return Array.from(values, (value, i) => value - (values[i - 1] ?? 0));
}

/** The field numbers are those of osmformat.proto. */
export function toPrimitiveBlock(map: OsmMap, idOf = (node: number) => map.nodeIds[node] ?? ABSENT_ID): Uint8Array {
  const { nodeIds, lon, lat, nodeTags, ways, relations } = map;
  const strings = [""];
  const word = (text = "") => (strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1);
  const writeIdAndTags = (pbf: PbfWriter, id: number, tags: Tags) => {
    pbf.writeVarintField(1, id);
    pbf.writePackedVarint(2, Object.keys(tags).map(word));
    pbf.writePackedVarint(3, Object.values(tags).map(word));
  };
  const dense = message((pbf) => {
    pbf.writePackedSVarint(1, differences(nodeIds));
    pbf.writePackedSVarint(8, differences(lat.map((degrees) => Math.round(degrees * 1e7))));
    pbf.writePackedSVarint(9, differences(lon.map((degrees) => Math.round(degrees * 1e7))));
    const wordsOf = (node: number) => [...Object.entries(nodeTags.get(node) ?? {}).flat(), ""].map(word);
    pbf.writePackedVarint(10, [...nodeIds.keys()].flatMap(wordsOf));
  });
  const wayMessages = ways.map(({ id, nodes, tags }) =>
    message((pbf) => {
      writeIdAndTags(pbf, id, tags);
      pbf.writePackedSVarint(8, differences(nodes.map(idOf)));
    }),
  );
  const relationMessages = relations.map(({ id, members, tags }) =>
    message((pbf) => {
      writeIdAndTags(pbf, id, tags);
      pbf.writePackedVarint(
        8,
        members.map(({ role }) => word(role)),
      );
      pbf.writePackedSVarint(9, differences(members.map((member) => member.id)));
      pbf.writePackedVarint(
        10,
        members.map(({ type }) => ["node", "way", "relation"].indexOf(type)),
      );
    }),
  );
  const repeated = (field: number, parts: Uint8Array[]) =>
    message((pbf) => {
      for (const part of parts) pbf.writeBytesField(field, part);
    });
  const table = repeated(
    1,
    strings.map((text) => Buffer.from(text)),
  );
  const groups = [repeated(2, [dense]), repeated(3, wayMessages), repeated(4, relationMessages)];
  return Buffer.concat([repeated(1, [table]), repeated(2, groups)]);
}

export function fileBlock(type: string, block: Uint8Array): Buffer {
  const blob = message((pbf) => {
    pbf.writeVarintField(2, block.length);
    pbf.writeBytesField(3, deflateSync(block));
  });
  const header = message((pbf) => {
    pbf.writeStringField(1, type);
    pbf.writeVarintField(3, blob.length);
  });
  return Buffer.concat([Uint8Array.of(0, 0, 0, header.length), header, blob]);
}

export function toPbfFile(block: Uint8Array, features = ["OsmSchema-V0.6", "DenseNodes"]): Buffer {
  const header = message((pbf) => {
    for (const feature of features) pbf.writeStringField(4, feature);
  });
  return Buffer.concat([fileBlock("OSMHeader", header), fileBlock("OSMData", block)]);
}
