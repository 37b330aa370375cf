import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readCatalog, writeRegion } from "../../../build/cli/store/folder.ts";
import { readPack } from "../../../build/cli/store/packs.ts";
import { folderSource } from "../../../functions/storage/folder.ts";
import { encodeCatalog } from "../../../tiles/catalog.ts";
import { scratchFolders } from "../../support/scratch.ts";
import { gridRegion } from "../grid.ts";

vi.mock("node:fs/promises", async (original) => {
  const fs = await original<typeof import("node:fs/promises")>();
  return { ...fs, rename: vi.fn(fs.rename) };
});

const newFolder = scratchFolders();
const [first, second] = await Promise.all([1, 2].map((seed) => gridRegion("town", seed)));
const filesIn = (dir: string) => readdirSync(dir, { recursive: true, encoding: "utf8" }).sort();

test("a rebuild deletes its own old pack and nothing else", async () => {
  const dir = newFolder();
  await writeRegion(dir, first);
  const strangers = ["notes.txt", `packs/${"0".repeat(32)}.pack`];
  for (const path of strangers) writeFileSync(join(dir, path), "mine");
  await writeRegion(dir, second);
  expect(filesIn(dir)).toEqual(["catalog.bin", "packs", second.entry.pack, ...strangers].sort());
});

test("a pack that another region shares is kept", async () => {
  const dir = newFolder();
  const twin = { ...first, entry: { ...first.entry, name: "twin" } };
  for (const region of [first, twin, second]) await writeRegion(dir, region);
  expect(filesIn(dir)).toContain(first.entry.pack);
});

test("a catalog cannot make a build delete a file that is no pack", async () => {
  const dir = newFolder();
  writeFileSync(join(dir, "notes.txt"), "mine");
  writeFileSync(join(dir, "catalog.bin"), encodeCatalog({ regions: [{ ...first.entry, pack: "notes.txt" }] }));
  await writeRegion(dir, second);
  expect(filesIn(dir)).toContain("notes.txt");
});

test("somebody else's catalog.bin is not overwritten", async () => {
  const dir = newFolder();
  writeFileSync(join(dir, "catalog.bin"), "garden furniture");
  await expect(writeRegion(dir, first)).rejects.toThrow("not a Rambla catalog");
  expect(readFileSync(join(dir, "catalog.bin"), "utf8")).toBe("garden furniture");
});

test.each([0, 1])(
  "a build that stops at its write %i leaves the last one whole, and the next tidies up",
  async (step) => {
    const dir = newFolder();
    await writeRegion(dir, first);
    if (step === 1) vi.mocked(rename).mockImplementationOnce(vi.mocked(rename).getMockImplementation()!);
    vi.mocked(rename).mockRejectedValueOnce(new Error("stopped"));
    await expect(writeRegion(dir, second)).rejects.toThrow("stopped");
    expect((await readCatalog(dir)).regions).toEqual([first.entry]);
    await readPack(folderSource(dir), first.entry);

    // What a killed process leaves besides.
    mkdirSync(join(dir, ".rambla-lock"));
    utimesSync(join(dir, ".rambla-lock"), 0, 0);
    await writeRegion(dir, second);
    expect(filesIn(dir)).toEqual(["catalog.bin", "packs", second.entry.pack]);
  },
);

test("builds at once lose no region", async () => {
  const dir = newFolder();
  const names = [..."abcdef"];
  await Promise.all(names.map((name) => writeRegion(dir, { ...first, entry: { ...first.entry, name } })));
  expect((await readCatalog(dir)).regions.map(({ name }) => name)).toEqual(names);
});
