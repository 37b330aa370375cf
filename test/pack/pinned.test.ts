import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { openRouter } from "../../functions/library.ts";

// Each folder is the sample town as a release wrote it. Never build one again: add another for a new format.
const PINNED = fileURLToPath(new URL("pinned", import.meta.url));

test.each(readdirSync(PINNED))(
  "a folder in format %s gives the routes that it gave when it was written",
  async (version) => {
    const router = await openRouter(join(PINNED, version));
    const cases = JSON.parse(readFileSync(join(PINNED, version, "routes.json"), "utf8"));
    expect(cases.length).toBeGreaterThan(0);
    for (const { why, request, properties, vertices, mentions } of cases) {
      const [walk] = (await router.route({ ...request, steps: true })).features;
      expect(walk.properties, why).toMatchObject(properties);
      expect(walk.geometry.coordinates, why).toHaveLength(vertices);
      const names = walk.properties.steps.flatMap(({ name, landmark }) => [name, landmark?.name]);
      expect(names, why).toEqual(expect.arrayContaining(mentions));
    }
  },
);
