import { expect } from "vitest";
import { distanceM } from "../../tiles/geo.ts";

export function segmentsOf(coordinates) {
  return coordinates.slice(1).map((b, index) => {
    const a = coordinates[index];
    return { key: [String(a), String(b)].sort().join(" "), lengthM: distanceM(...a, ...b) };
  });
}

export const lengthOf = (segments) => segments.reduce((sum, { lengthM }) => sum + lengthM, 0);

/** The share of a line's length that lies on segments walked more than once, both times counted. */
export function shareWalkedTwice(coordinates) {
  const segments = segmentsOf(coordinates);
  const times = new Map();
  for (const { key } of segments) times.set(key, (times.get(key) ?? 0) + 1);
  return lengthOf(segments.filter(({ key }) => times.get(key) > 1)) / lengthOf(segments);
}

export async function expectMatrixOfRoutes({ json, route }, points, context) {
  const { distances, durations } = await json("/v1/matrix", { points, ...context });
  for (const [row, from] of points.entries()) {
    for (const [column, to] of points.entries()) {
      const walk = await route({ from, to, detour: 0, ...context }).catch((error) => {
        expect(error.code).toBe("NoRoute");
        return { distance: null, duration: null };
      });
      expect([distances[row][column], durations[row][column]], `${from} to ${to}`).toEqual([
        walk.distance,
        walk.duration,
      ]);
    }
  }
}

/** The share of loops that are within 10% of the asked length, with under 10% walked twice. */
export async function shareOfGoodLoops({ json }, starts, distance) {
  let good = 0;
  for (const [seed, from] of starts.entries()) {
    const reply = await json("/v1/loop", { from, distance, seed, time: "2026-05-13T12:00" }).catch((error) => {
      expect(error.code).toBe("NoRoute");
    });
    if (reply === undefined) continue;
    const { coordinates } = reply.features[0].geometry;
    expect(coordinates.at(-1)).toEqual(coordinates[0]);
    const error = Math.abs(lengthOf(segmentsOf(coordinates)) / distance - 1);
    if (error <= 0.1 && shareWalkedTwice(coordinates) < 0.1) good++;
  }
  return good / starts.length;
}
