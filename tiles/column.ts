import type { PbfReader, PbfWriter } from "pbf";

// A column is a varint length in bytes and then varints, so a reader can skip it until it is needed.

export const PLAIN = 0;
export const ZIGZAG = 1;
/** Stored as differences, and read as totals. */
export const RUNNING_TOTAL = 2;
export const DELTAS = ZIGZAG | RUNNING_TOTAL;

export function writeColumn(pbf: PbfWriter, values: number[], coding = PLAIN): void {
  pbf.writeRawMessage(() => {
    for (let at = 0; at < values.length; at++) {
      const value = coding & RUNNING_TOTAL && at > 0 ? values[at] - values[at - 1] : values[at];
      pbf.writeVarint(coding & ZIGZAG ? ((value << 1) ^ (value >> 31)) >>> 0 : value);
    }
  }, undefined);
}

/** Moves past a column, or any other run of bytes after its length, and returns where it began. */
export function skipRun(pbf: PbfReader): number {
  const start = pbf.pos;
  pbf.pos = pbf.readVarint() + pbf.pos;
  return start;
}

/**
 * Reads a column into the start of `space`, which needs a row for each of its bytes. Every column passes through this
 * one loop, which a fresh isolate therefore compiles early.
 */
export function readColumn(pbf: PbfReader, coding = PLAIN, space?: Int32Array): Int32Array {
  const end = pbf.readVarint() + pbf.pos;
  const column = space ?? new Int32Array(end - pbf.pos);
  const keep = coding & RUNNING_TOTAL ? -1 : 0;
  const zigzag = coding & ZIGZAG;
  const bytes = pbf.buf;
  let count = 0;
  let last = 0;
  for (let at = pbf.pos; at < end; count++) {
    let byte = bytes[at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = bytes[at++];
      value |= (byte & 127) << shift;
    }
    last = ((last & keep) + ((value >>> zigzag) ^ -(value & zigzag))) | 0;
    column[count] = last;
  }
  pbf.pos = end;
  return column.subarray(0, count);
}
