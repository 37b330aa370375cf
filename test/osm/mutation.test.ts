import { expect, test } from "vitest";
import { parseMap } from "../../build/osm/read.ts";
import { tryMutant } from "./mutation.ts";
import { ENCODINGS, soundMap } from "./mutation-map.ts";

test.each(ENCODINGS)("the $name that is mutated holds the drawn map", async ({ name, bytes, wrap }) => {
  expect(await parseMap(wrap?.(bytes) ?? bytes, name)).toEqual(soundMap);
});

test("300 mutated map files give a sound walk or a clear error", async () => {
  const outcomes = new Set<string>();
  for (let seed = 0; seed < 300; seed++) outcomes.add(await tryMutant(seed));
  expect([...outcomes]).toEqual(expect.arrayContaining(["walked", "BadInput"]));
});
