type Column = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** Small steps grow a column by half, so that they are rare. A leap leaves little to spare, since it may be a large one. */
function grownLength(length: number, rows: number): number {
  return Math.ceil(Math.max(1.5 * length, 1.1 * rows));
}

/** Lengthens every column of a table that has fewer rows, keeping its content. */
export function reserve<Table extends Record<string, Column>>(table: Table, rows: number): void {
  for (const name in table) {
    const column = table[name];
    if (column.length >= rows) return;
    const longer = new (column.constructor as new (length: number) => Table[typeof name])(
      grownLength(column.length, rows),
    );
    longer.set(column);
    table[name] = longer;
  }
}

/** A set of small numbers that is emptied in constant time: a number is in it if its mark is the current one. */
export class Marks {
  marks = new Int32Array(0);
  /** Even, so that a user may set the low bit of a mark. */
  current = 0;

  renew(size: number): void {
    if (this.marks.length < size) this.marks = new Int32Array(grownLength(this.marks.length, size));
    if (this.current > 2 ** 30) {
      this.marks.fill(0);
      this.current = 0;
    }
    this.current += 2;
  }

  has(item: number): boolean {
    return this.marks[item] >= this.current;
  }

  /** Whether the item is new. */
  add(item: number): boolean {
    if (this.marks[item] >= this.current) return false;
    this.marks[item] = this.current;
    return true;
  }
}
