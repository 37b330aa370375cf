import { expect, test } from "vitest";
import { Table } from "../../tiles/table.ts";

test("numbers lists as first seen, and tells apart those whose hashes collide", () => {
  const table = new Table();
  // The hash reads only the low 32 bits of each number.
  const lists = [[1, 2], [], [1, 2 + 2 ** 32], [1, 2], [1, 2 + 2 ** 32], []];
  expect(lists.map((list) => table.indexOf(list))).toEqual([0, 1, 2, 0, 2, 1]);
});
