import fc from "fast-check";
import { expect, test } from "vitest";
import { orderBy } from "../../build/math/order.ts";

test("orders keys of any size as a stable sort does", () => {
  const key = fc.oneof(fc.nat(5), fc.nat(), fc.maxSafeNat());
  const property = fc.property(fc.array(key, { maxLength: 100, size: "max" }), (keys) => {
    expect([...orderBy(new Float64Array(keys))]).toEqual([...keys.keys()].sort((a, b) => keys[a] - keys[b]));
  });
  fc.assert(property, { seed: 1 });
});
