import { PbfReader } from "pbf";
import { DELTAS, PLAIN, RUNNING_TOTAL, readColumn, ZIGZAG } from "./column.ts";
import { type TileColumns, type TileHead, UNITS_PER_LEVEL } from "./tile.ts";
import { TileDetails } from "./tile-details.ts";
import { WAY_KINDS, type Way } from "./way.ts";

function waysOf(records: Int32Array, { schedules, texts }: TileDetails): Way[] {
  const ways: Way[] = [];
  for (let at = 0; at < records.length; at += 11 + 2 * records[at + 10]) {
    const names: (string | undefined)[][] = [];
    for (let pair = at + 11; names.length < records[at + 10]; pair += 2) {
      names.push([texts.at(records[pair]), texts.at(records[pair + 1])]);
    }
    ways.push({
      kind: WAY_KINDS[records[at]],
      flags: records[at + 1],
      startLevel: records[at + 2] / UNITS_PER_LEVEL,
      endLevel: records[at + 3] / UNITS_PER_LEVEL,
      extraS: records[at + 4],
      schedule: schedules.at(records[at + 5]),
      zone: records[at + 6],
      island: records[at + 7],
      component: records[at + 8],
      name: texts.at(records[at + 9]),
      names: names.length === 0 ? undefined : Object.fromEntries(names),
    });
  }
  return ways;
}

export function readHead(pbf: PbfReader): TileHead {
  const head = readColumn(pbf);
  return { firstJunction: head[0], firstEdge: head[1], junctionCount: head[2], edgeCount: head[3], linkBytes: head[4] };
}

/**
 * The bytes must have passed their checksum. The columns lie in `scratch`, which needs a row for each byte: buffers of
 * their own would be most of an isolate's garbage.
 */
export function decodeTile(bytes: Uint8Array, scratch: Int32Array): { columns: TileColumns; details: TileDetails } {
  const pbf = new PbfReader(bytes);
  const column = (coding: number): Int32Array => readColumn(pbf, coding, scratch.subarray(pbf.pos));
  const columns: TileColumns = {
    head: readHead(pbf),
    foreignIds: column(DELTAS),
    lon: column(DELTAS),
    lat: column(DELTAS),
    guestIds: column(DELTAS),
    from: column(DELTAS),
    to: column(DELTAS),
    lengthCm: column(PLAIN),
    wayOf: column(PLAIN),
    startHeading: pbf.readBytes(),
    bentEdges: column(RUNNING_TOTAL),
    endHeading: pbf.readBytes(),
    firstCm: column(PLAIN),
    lastCm: column(PLAIN),
    bendCm: column(PLAIN),
    innerTurn: column(PLAIN),
    venueIds: column(RUNNING_TOTAL),
    venueLon: column(DELTAS),
    venueLat: column(DELTAS),
    venueScheduleOf: column(PLAIN),
    traitEnds: column(RUNNING_TOTAL),
    traits: column(ZIGZAG),
    linkEnds: column(RUNNING_TOTAL),
    ways: [],
  };
  const wayRecords = column(ZIGZAG);
  const details = new TileDetails(pbf);
  columns.ways = waysOf(wayRecords, details);
  return { columns, details };
}
