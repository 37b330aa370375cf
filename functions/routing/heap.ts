import { reserve } from "./columns.ts";

/** A binary min-heap of whole numbers. Ties depend only on the order of calls, never on the items. */
export class Heap {
  size = 0;
  private readonly rows = { keys: new Float64Array(256), items: new Int32Array(256) };

  /** Infinity when empty. */
  topKey(): number {
    return this.size === 0 ? Infinity : this.rows.keys[0];
  }

  push(item: number, key: number): void {
    if (this.size === this.rows.keys.length) reserve(this.rows, this.size + 1);
    const { keys, items } = this.rows;
    let hole = this.size++;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[hole] = keys[parent];
      items[hole] = items[parent];
      hole = parent;
    }
    keys[hole] = key;
    items[hole] = item;
  }

  pop(): number {
    const { keys, items } = this.rows;
    const top = items[0];
    const size = --this.size;
    const key = keys[size];
    let hole = 0;
    // The last row is still in place, so the right child of any hole can be read; adding the comparison saves a branch.
    for (let child = 1; child < size; child = 2 * hole + 1) {
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[hole] = keys[child];
      items[hole] = items[child];
      hole = child;
    }
    keys[hole] = key;
    items[hole] = items[size];
    return top;
  }
}
