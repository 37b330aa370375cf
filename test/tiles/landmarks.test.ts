import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeSightings, indexSightings, LANDMARK_CATEGORIES } from "../../tiles/landmarks.ts";

const text = fc.string({ unit: "grapheme", maxLength: 80 });
const salience = fc.array(fc.integer({ min: 0, max: 255 }), { minLength: 4, maxLength: 4 });
const category = fc.constantFrom(...LANDMARK_CATEGORIES);
const landmark = fc.oneof(
  fc.record({ category, salience }),
  fc.record({ category, salience, name: text }),
  fc.record({ category, salience, name: text, names: fc.record({ de: text, es: text }) }),
);
const degrees = (limit) => fc.integer({ min: -limit * 1e6, max: limit * 1e6 }).map((units) => units / 1e6);

test("any edge's sightings come back as they went in, in any order of asking", () => {
  const tiles = fc.array(landmark, { minLength: 1 }).chain((landmarks) => {
    const location = fc.tuple(degrees(190), degrees(90));
    const marks = fc.integer({ min: 1, max: 7 });
    return fc.array(fc.array(fc.record({ landmark: fc.constantFrom(...landmarks), location, marks })));
  });
  const property = fc.property(tiles, (byEdge) => {
    const texts = [undefined];
    const bytes = encodeSightings(byEdge, (text) => texts.push(text) - 1);
    const sightingsOf = indexSightings(bytes, (number) => texts[number]);
    for (let edge = byEdge.length - 1; edge >= 0; edge--) expect(sightingsOf(edge)).toEqual(byEdge[edge]);
  });
  fc.assert(property, { seed: 1 });
});

test("a tile without sightings takes no bytes, and a second sighting of a spot takes two with its edge", () => {
  const bytesOf = (byEdge) => encodeSightings(byEdge, () => 1).length;
  expect(bytesOf([[], []])).toBe(0);
  const sighting: any = {
    landmark: { name: "Fazer", category: "cafe", salience: [1, 2] },
    location: [24.9, 60.1],
    marks: 1,
  };
  expect(bytesOf([[sighting], [sighting]])).toBe(bytesOf([[sighting]]) + 2);
});
