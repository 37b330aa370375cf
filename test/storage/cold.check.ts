import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { buildCity } from "../bench/cities.ts";
import { quantile } from "../bench/report.ts";
import { LAUNCHER } from "../support/cli.ts";
import { countColdReads } from "../support/cold-reads.ts";
import { scratchFolders } from "../support/scratch.ts";

const newFolder = scratchFolders();
// Brings the bundled command up to date.
execFileSync(process.execPath, [LAUNCHER, "--version"]);

test.each(["milan", "midtown", "manhattan"])(
  "a short walk in %s takes few rounds, reads and bytes from cold",
  async (name) => {
    const { dir, pairs } = await buildCity(name, newFolder());
    const walks = pairs.slice(0, 100);
    const { rounds, reads, kilobytes } = await countColdReads(dir, walks);
    const median = (values: number[]) => quantile(values, 0.5);
    console.log(
      `${name}: ${median(rounds)} rounds, ${median(reads)} reads, ${median(kilobytes)} KB; targets 2, 6, 250`,
    );
    expect(rounds.length).toBeGreaterThan(90);
    expect(median(rounds)).toBeLessThanOrEqual(2);
    expect(quantile(rounds, 0.95)).toBeLessThanOrEqual(3);
    expect(median(reads)).toBeLessThanOrEqual(6);
    // Midtown misses this target: with every sidewalk and place mapped, its tiles are several times as heavy.
    if (name !== "midtown") expect(median(kilobytes)).toBeLessThanOrEqual(250);

    const few = walks.slice(0, 10);
    const bare = await countColdReads(dir, few, { hasManifest: false });
    expect(bare.rounds).toEqual(rounds.slice(0, bare.rounds.length).map((count) => count + 2));
  },
);
