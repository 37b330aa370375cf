import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Judge, type Measure, rawDesirability } from "../../build/evaluate/desirability.ts";
import { areaUnderCurve, ratioOfSums, signFlipP } from "../../build/evaluate/statistics.ts";
import { type LonLat, METRES_PER_DEGREE } from "../../tiles/geo.ts";

const at = (eastM: number, northM: number): LonLat => [eastM / METRES_PER_DEGREE, northM / METRES_PER_DEGREE];

describe("desirability", () => {
  // The third venue is in the vicinity of both segments, and the last of neither.
  const judge = new Judge([at(20, 39), at(50, -10), at(110, 20), at(100, 90), at(50, 41)]);
  const passing = judge.passing([at(0, 0), at(100, 0), at(100, 100)]);
  const visits = Float64Array.of(1, 4, 7, 0, 100);

  it.each<[Measure, number]>([
    ["sum", 12],
    ["mean", 3],
    ["segmentMax", 4 + 7],
    ["max", 7],
  ])("by %s counts each venue within 40 m once", (measure, total) => {
    expect(rawDesirability(passing, visits, measure)).toBeCloseTo(total / 200, 6);
  });
});

describe("statistics", () => {
  const terms = (above: number[]) => above.map((value, context) => ({ context, above: value, below: 1 }));

  it("gives the AUC that comparing every pair gives", () => {
    const venues = fc.array(fc.tuple(fc.constantFrom(-Infinity, 0, 1, 2.5), fc.nat(2)));
    const property = fc.property(venues, (rows) => {
      const wins = rows
        .filter(([, y]) => y > 0)
        .flatMap(([a]) => rows.filter(([, y]) => y === 0).map(([b]) => (a > b ? 1 : a === b ? 0.5 : 0)));
      const area = areaUnderCurve(
        Float64Array.from(rows, ([score]) => score),
        Float64Array.from(rows, ([, y]) => y),
      );
      expect(area).toBe(wins.reduce<number>((a, b) => a + b, 0) / wins.length);
    });
    fc.assert(property, { seed: 1 });
  });

  it("gives the textbook interval of a mean, and no narrower for more walks in the same contexts", () => {
    const once = terms(Array.from({ length: 100 }, (_, index) => index % 2));
    const { value, low, high } = ratioOfSums(once)!;
    expect(value).toBe(0.5);
    expect(high - low).toBeCloseTo(2 * 1.96 * 0.05, 1);
    expect(ratioOfSums([...once, ...once, ...once])).toEqual({ value, low, high });
    expect(ratioOfSums([{ context: 0, above: 1, below: 0 }])).toBeNull();
  });

  it("gives the exact test's p", () => {
    expect(signFlipP(terms([1, 2, 3, 4, 5, 6]))).toBeCloseTo(2 / 64, 2);
    expect(signFlipP(terms([1, -1, 2, -2]))).toBe(1);
  });
});
