import { expect, test } from "vitest";
import { decodeCatalog, encodeCatalog } from "../../tiles/catalog.ts";
import { gridTown } from "../support/grid-town.ts";

const { entry } = (await gridTown({ blocks: 2 })).built;
const other = { ...entry, name: "another" };

test("keeps regions and history, in the same bytes whatever the regions' order", () => {
  const history = { revision: 3, retired: [{ entry, sinceMs: 1.7e12, isRolledBack: false }], pruning: ["old"] };
  const bytes = encodeCatalog({ regions: [entry, other], history });
  expect(decodeCatalog(bytes)).toEqual({ regions: [other, entry], history });
  expect(encodeCatalog({ regions: [other, entry], history })).toEqual(bytes);
});

test("refuses every flipped byte and every cut", () => {
  const bytes = encodeCatalog({ regions: [entry] });
  for (let i = 0; i < bytes.length; i++) {
    expect(() => decodeCatalog(bytes.with(i, bytes[i] ^ 4))).toThrow(/^catalog\.bin /);
    expect(() => decodeCatalog(bytes.subarray(0, i))).toThrow(/^catalog\.bin /);
  }
});

test("names a newer format", () => {
  expect(() => decodeCatalog(encodeCatalog({ regions: [] }).with(4, 2))).toThrow("has format 2");
});
