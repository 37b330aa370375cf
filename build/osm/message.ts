import { PbfReader } from "pbf";
import { badMap } from "./limits.ts";

const NO_VALUES: number[] = [];

/** A protocol buffer whose fields have been located, and checked to lie within it: pbf itself trusts lengths. */
export class Message {
  private readonly pbf: PbfReader;
  /** Field number, wire type and position of each value. */
  private readonly fields: number[] = [];

  constructor(bytes: Uint8Array | PbfReader, start = 0, end = bytes.length) {
    const pbf = bytes instanceof PbfReader ? bytes : new PbfReader(bytes);
    this.pbf = pbf;
    for (pbf.pos = start; pbf.pos < end; ) {
      const key = pbf.readVarint();
      this.fields.push(key >>> 3, key & 7, pbf.pos);
      pbf.skip(key);
    }
    if (pbf.pos !== end) throw badMap("is corrupt: a field runs past the end of its block");
  }

  /** Moves to the value of the field's next occurrence from `from` on, and returns its place, or -1. */
  private seek(field: number, wireType: number, from = 0): number {
    for (let i = from; i < this.fields.length; i += 3) {
      if (this.fields[i] !== field) continue;
      if (this.fields[i + 1] !== wireType) throw badMap("is corrupt: a field has the wrong type");
      this.pbf.pos = this.fields[i + 2];
      return i;
    }
    return -1;
  }

  number(field: number, absent = 0): number {
    return this.seek(field, 0) < 0 ? absent : this.pbf.readVarint(true);
  }

  zigzag(field: number): number {
    return this.seek(field, 0) < 0 ? Number.NaN : this.pbf.readSVarint();
  }

  bytes(field: number): Uint8Array | undefined {
    return this.seek(field, 2) < 0 ? undefined : this.pbf.readBytes();
  }

  strings(field: number): string[] {
    const strings = [];
    for (let i = this.seek(field, 2); i >= 0; i = this.seek(field, 2, i + 3)) strings.push(this.pbf.readString());
    return strings;
  }

  message(field: number): Message | undefined {
    return this.seek(field, 2) < 0 ? undefined : this.nested();
  }

  each(field: number, visit: (message: Message) => void): void {
    for (let i = this.seek(field, 2); i >= 0; i = this.seek(field, 2, i + 3)) visit(this.nested());
  }

  private nested(): Message {
    const length = this.pbf.readVarint();
    return new Message(this.pbf, this.pbf.pos, this.pbf.pos + length);
  }

  packed(field: number): number[] {
    if (this.seek(field, 2) < 0) return NO_VALUES;
    this.pbf.type = 2;
    return this.pbf.readPackedVarint([], true);
  }

  /** The running sums of a packed column of differences. */
  deltas(field: number): number[] {
    if (this.seek(field, 2) < 0) return NO_VALUES;
    const { pbf } = this;
    const end = pbf.readVarint() + pbf.pos;
    const values = [];
    for (let sum = 0; pbf.pos < end; values.push(sum)) sum += pbf.readSVarint();
    return values;
  }
}
