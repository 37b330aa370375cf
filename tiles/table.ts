/** Numbers distinct lists of whole numbers in the order they are first seen. */
export class Table {
  readonly lists: number[][] = [];
  private readonly indexByHash = new Map<number, number>();

  indexOf(list: number[]): number {
    // After a collision the next hash is tried.
    for (let hash = hashOf(list); ; hash++) {
      const index = this.indexByHash.get(hash);
      if (index === undefined) {
        this.indexByHash.set(hash, this.lists.length);
        return this.lists.push(list) - 1;
      }
      const known = this.lists[index];
      if (known.length === list.length && known.every((value, at) => value === list[at])) return index;
    }
  }
}

/** FNV-1a, a number at a time. */
function hashOf(list: number[]): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < list.length; at++) hash = Math.imul(hash ^ list[at], 0x01000193);
  return hash;
}
