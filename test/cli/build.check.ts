import { readdirSync, watch } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCatalog } from "../../build/cli/store/folder.ts";
import { rambla, startRambla } from "../support/cli.ts";
import { scratchFolders } from "../support/scratch.ts";
import { sharedPath } from "../support/shared.ts";

const newFolder = scratchFolders();
const [oldMap, newMap] = ["barcelona-eixample.osm", "tokyo-shibuya.osm"].map((name) => sharedPath("maps", name));

test.each([".rambla-lock", ".rambla-partial", "catalog.bin"])(
  "a build that is killed as it touches %s leaves a sound folder, and the next build works",
  async (touched) => {
    const out = newFolder();
    await rambla("build", oldMap, "--out", out, "--name=city");
    const build = startRambla(["build", newMap, "--out", out, "--name=city"]);
    const watcher = watch(out, (_, name) => name === touched && build.child.kill("SIGKILL"));
    await build.ended;
    watcher.close();
    expect(await rambla("inspect", out)).toMatchObject({ code: 0 });

    expect(await rambla("build", newMap, "--out", out, "--name=city")).toMatchObject({ code: 0 });
    expect((await readCatalog(out)).regions).toMatchObject([{ timeZone: "Asia/Tokyo" }]);
    expect(readdirSync(out).sort()).toEqual(["catalog.bin", "packs"]);
  },
);

test("four builds at once into one folder lose no region", async () => {
  const out = join(newFolder(), "out");
  const names = [..."abcd"];
  await Promise.all(names.map((name) => rambla("build", oldMap, "--out", out, "--name", name)));
  expect((await readCatalog(out)).regions.map(({ name }) => name)).toEqual(names);
});
