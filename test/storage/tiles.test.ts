import fc from "fast-check";
import { expect, test } from "vitest";
import { Access } from "../../functions/storage/access.ts";
import { Atlas } from "../../functions/storage/atlas.ts";
import { planReads } from "../../functions/storage/tiles.ts";
import { FaultySource } from "../support/faults.ts";
import { gridTown } from "../support/grid-town.ts";

const evenOffsets = (tileBytes: number) => Array.from({ length: 101 }, (_, i) => i * tileBytes);

test("neighbours share a read, and the narrowest gaps are bridged to keep to six", () => {
  expect(planReads(evenOffsets(30_000), [3, 4, 5, 9])).toEqual([[3, 4, 5], [9]]);
  expect(planReads(evenOffsets(30_000), [0, 2, 10, 20, 30, 33, 40, 50])).toEqual([
    [0, 2],
    [10],
    [20],
    [30, 33],
    [40],
    [50],
  ]);
  expect(planReads(evenOffsets(30_000), [])).toEqual([]);
});

test("megabytes are never read to save a round trip", () => {
  expect(planReads(evenOffsets(200_000), [0, 10, 20, 30, 40, 50, 60, 70])).toHaveLength(8);
});

test("any tiles of a small pack take at most six reads, in order", () => {
  const tiles = fc.uniqueArray(fc.nat(99), { maxLength: 60 }).map((list) => list.sort((a, b) => a - b));
  const holds = fc.property(tiles, (wanted) => {
    const runs = planReads(evenOffsets(2500), wanted);
    expect(runs.flat()).toEqual(wanted);
    expect(runs.length).toBeLessThanOrEqual(6);
  });
  fc.assert(holds, { seed: 1 });
});

test("each tile comes as its own copy of the pack's bytes", async () => {
  const { built } = await gridTown();
  const region = await new Atlas().open(new Access({ source: new FaultySource([built]) }), built.entry);
  const { offsets } = region.manifest.tiles;
  const tiles = await region.readTiles([0, 1, 5]);
  expect(tiles).toEqual([0, 1, 5].map((tile) => new Uint8Array(built.pack).slice(offsets[tile], offsets[tile + 1])));
  expect(tiles.map((tile) => tile.buffer.byteLength)).toEqual(tiles.map((tile) => tile.length));
});
