import { expect, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { distanceM } from "../../tiles/geo.ts";
import { seededPairs } from "../bench/pairs.ts";
import { serveMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

test.each(["helsinki-centre", "manhattan-midtown"])("in %s three turns in four name a landmark", async (city) => {
  const path = sharedPath(`maps/${city}.osm.pbf`);
  const map = await readMap(path);
  const { route } = await serveMap(path);
  const names = new Set(
    [...map.nodeTags.values(), ...[...map.ways, ...map.relations].map((it) => it.tags)].flatMap((tags) => [
      tags.name,
      tags["name:en"],
    ]),
  );
  const counts = { walks: 0, turns: 0, marked: 0, named: 0, different: 0 };
  for (const pair of seededPairs(map, { count: 300, minM: 300 })) {
    const ask = (familiarity) => route({ ...pair, detour: 0, steps: true, familiarity });
    // An extract is clipped, so a few pairs have no walk.
    const visitor = await ask(0).catch((error) => void expect(error.status).toBe(422));
    if (!visitor) continue;
    const resident = await ask(1);
    counts.walks++;
    for (const [index, { type, modifier, landmark, location, instruction }] of visitor.steps!.entries()) {
      if (type === "depart" || type === "arrive" || modifier === "straight") continue;
      counts.turns++;
      if (!landmark) continue;
      expect(instruction).toContain(landmark.name);
      expect(distanceM(...location, ...landmark.location)).toBeLessThan(40.2);
      counts.marked++;
      if (names.has(landmark.name)) counts.named++;
      const other = resident.steps![index].landmark;
      if (other && other.name !== landmark.name) counts.different++;
    }
  }
  const percent = (count, of) => `${((100 * count) / of).toFixed(1)}%`;
  console.log(
    `${city}: ${counts.walks} walks, ${counts.turns} turns, ${percent(counts.marked, counts.turns)} with a landmark,`,
    `${percent(counts.named, counts.turns)} by its name; a resident gets another at ${percent(counts.different, counts.marked)}`,
  );
  expect(counts.walks).toBeGreaterThan(250);
  expect(counts.marked / counts.turns).toBeGreaterThanOrEqual(0.75);
  expect(counts.different).toBeGreaterThan(0);
});
