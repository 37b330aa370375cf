import { expect, test } from "vitest";
import { fromWallS, offsetS, tabulateClock } from "../../tiles/clock.ts";
import { seededRandom } from "../../tiles/random.ts";

const secondsOf = (text) => Date.parse(text) / 1000;

test.each(["America/New_York", "Australia/Lord_Howe", "Africa/Casablanca", "Asia/Kathmandu"])(
  "the table for %s agrees with Intl, within its years and beyond",
  (zone) => {
    const clock = tabulateClock(zone);
    const random = seededRandom(1);
    for (let round = 0; round < 300; round++) {
      const timeS = secondsOf("1990-01-01T00:00Z") + Math.floor(random() * 90 * 365 * 86_400);
      const wall = new Date(timeS * 1000).toLocaleString("sv-SE", { timeZone: zone });
      expect(offsetS(clock, timeS), wall).toBe(secondsOf(`${wall}Z`) - timeS);
    }
  },
);

test("a wall time that happens twice is the first, and a skipped one moves on", () => {
  const clock = tabulateClock("Europe/Berlin");
  expect(fromWallS(clock, secondsOf("2026-10-25T02:30Z"))).toBe(secondsOf("2026-10-25T00:30Z"));
  expect(fromWallS(clock, secondsOf("2026-03-29T02:30Z"))).toBe(secondsOf("2026-03-29T01:30Z"));
});
