import { expect } from "vitest";
import { parseMap } from "../../build/osm/read.ts";
import { buildRegion } from "../../build/pack/region.ts";
import { createRouter } from "../../functions/service/router.ts";
import { MemorySource } from "../../functions/storage/memory.ts";
import { RamblaError } from "../../tiles/errors.ts";
import { distanceM, type LonLat } from "../../tiles/geo.ts";
import { seededRandom } from "../../tiles/random.ts";
import { at, ENCODINGS, soundMap } from "./mutation-map.ts";

type Below = (count: number) => number;

const ODD_VALUES = [
  ...["", "0", "-1", "90", "-90", "180", "-179.9999", "9.5", "47", "1e9", "1e309", "NaN", "9007199254740993"],
  ...["-500-500", "0;0.5;1", "__proto__", "constructor", "toString", "no", "yes", "24/7; PH off", "x".repeat(5000)],
];

function mutateBytes(bytes: Buffer, below: Below): Buffer {
  const start = below(bytes.length);
  const [head, tail] = [bytes.subarray(0, start), bytes.subarray(start + 1 + below(16))];
  const changes = [
    () => Buffer.from(bytes).fill(bytes[start] ^ (1 << below(8)), start, start + 1),
    () => Buffer.from(bytes).fill(below(256), start, start + 1),
    () => Buffer.from(bytes).fill(0xff, start, bytes.length - tail.length),
    () => Buffer.concat([head, tail]),
    () => Buffer.concat([head, bytes.subarray(below(bytes.length))]),
    () => head,
  ];
  return changes[below(changes.length)]();
}

/** These keep the syntax, mostly, and so reach the builder. */
function mutateText(bytes: Buffer, below: Below): Buffer {
  const text = String(bytes);
  if (below(4) === 0) {
    const lines = text.split("\n");
    lines[below(lines.length)] = below(2) === 0 ? "" : lines[below(lines.length)];
    return Buffer.from(lines.join("\n"));
  }
  const values = [...text.matchAll(/(?<=[=:]")[^"]*|(?<=[:,[])-?\d[\d.]*/g)];
  const { index, 0: old } = values[below(values.length)];
  const value = below(2) === 0 ? ODD_VALUES[below(ODD_VALUES.length)] : values[below(values.length)][0];
  return Buffer.from(text.slice(0, index) + value + text.slice(index + old.length));
}

function expectSoundWalk(coordinates: LonLat[], distance: number): void {
  const drawnM = coordinates.slice(1).reduce((sum, point, i) => sum + distanceM(...coordinates[i], ...point), 0);
  expect(Math.abs(drawnM - distance)).toBeLessThan(1 + 0.01 * distance);
  expect(distanceM(...coordinates[0], ...at.a)).toBeLessThan(151);
  expect(distanceM(...coordinates.at(-1)!, ...at.C)).toBeLessThan(151);
}

/**
 * Reads, builds and routes on one mutant, and returns "walked" or the code of the error. It throws if the error is not
 * one of ours, if a file under a checksum reads as another map, or if the walk does not add up.
 */
export async function tryMutant(seed: number): Promise<string> {
  const random = seededRandom(seed);
  const below: Below = (count) => Math.floor(random() * count);
  const { name, bytes, isText, isSealed, wrap } = ENCODINGS[seed % ENCODINGS.length];
  let mutant = bytes;
  for (let left = below(3) === 0 ? 3 : 1; left > 0 && mutant.length > 200; left--) {
    mutant = isText && below(4) > 0 ? mutateText(mutant, below) : mutateBytes(mutant, below);
  }
  try {
    const map = await parseMap(wrap?.(mutant) ?? mutant, name);
    if (isSealed) expect(map).toEqual(soundMap);
    const router = createRouter(new MemorySource([await buildRegion(map, { name })]));
    const reply = await router.route({ from: at.a, to: at.C, time: "2026-05-13T12:00", steps: true });
    const [{ geometry, properties }] = reply.features;
    expectSoundWalk(geometry.coordinates, properties.distance);
    expect(JSON.stringify(properties)).not.toMatch(/"(distance|duration|interest)":null|undefined|native code/);
    return "walked";
  } catch (error) {
    const isClear =
      error instanceof RamblaError && ["BadInput", "NoRoute", "OutsideCoverage", "TooFar"].includes(error.code);
    // The reader words whatever a parser throws, and a TypeError's words tell a user nothing.
    if (isClear && !/Cannot read prop|is not a function|is not iterable/.test(error.message)) return error.code;
    throw new Error(`Mutant ${seed} (${name}): ${error}`, { cause: error });
  }
}
