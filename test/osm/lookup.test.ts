import fc from "fast-check";
import { expect, test } from "vitest";
import { indexNodes } from "../../build/osm/lookup.ts";

test("finds every node, and no other, however the ids are spread", () => {
  const id = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.integer(), fc.maxSafeInteger());
  const property = fc.property(fc.uniqueArray(id), fc.array(id), (ids, others) => {
    const indexOf = indexNodes(new Float64Array(ids.sort((a, b) => a - b)));
    for (const wanted of [...ids, ...others, Number.NaN]) expect(indexOf(wanted)).toBe(ids.indexOf(wanted));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
