import crc32 from "crc-32";
import { HOUR_S, toWallS } from "../../tiles/clock.ts";
import { contextAt } from "../../tiles/context.ts";
import { isDark } from "../../tiles/sun.ts";
import { presentContext } from "../service/present.ts";
import type { Outcome, Session } from "../service/session.ts";

const encoder = new TextEncoder();

/** How many seconds the session's reply stays right. */
export function maxAgeS({ service, nowMs, outcomes }: Session): number {
  let untilS = service.atlas.expiresS;
  for (const outcome of outcomes) {
    untilS = Math.min(untilS, outcome.live?.expiresS ?? Infinity);
    if (outcome.isNow) untilS = holdsUntilS(outcome, untilS);
  }
  return Math.max(0, Math.floor(untilS - nowMs / 1000));
}

/** When an answer for "now" stops being the answer, or the limit if that comes first. */
function holdsUntilS({ answer, region, timeS, live }: Outcome, limitS: number): number {
  const isAlike = (laterS: number): boolean =>
    contextAt(toWallS(region.manifest.clock, laterS), undefined).slot === answer.context.slot &&
    isDark(laterS, ...region.entry.centre) === answer.dark;
  // No slot is shorter than an hour, so within one the slot and the light each change at most once.
  let afterS = Math.min(limitS, timeS + HOUR_S, answer.lastDepartureS, live?.periodEndS ?? Infinity);
  if (isAlike(afterS)) return afterS;
  let beforeS = timeS;
  while (afterS - beforeS > 1) {
    const middleS = (beforeS + afterS) / 2;
    if (isAlike(middleS)) beforeS = middleS;
    else afterS = middleS;
  }
  return beforeS;
}

/**
 * A tag of the packs and the body, which holds the resolved context. It leaves out the second at which "now" was
 * read, so it is weak: two replies with one tag may differ in that.
 */
export function entityTag({ outcomes }: Session, body: string | Uint8Array): string {
  const now = outcomes.find((outcome) => outcome.isNow);
  const timeless = typeof body === "string" && now ? body.replaceAll(presentContext(now).time, "") : body;
  const bytes = typeof timeless === "string" ? encoder.encode(timeless) : timeless;
  const packs = outcomes.map(({ region }) => region.entry.pack).join();
  return `W/"${hex(crc32.str(packs))}-${hex(crc32.buf(bytes))}-${hex(bytes.length)}"`;
}

/** If-None-Match compares weakly, so a proxy may have dropped or added the W/. */
export function matchesTag(ifNoneMatch: string | undefined, tag: string): boolean {
  return ifNoneMatch !== undefined && (ifNoneMatch === "*" || ifNoneMatch.includes(tag.slice("W/".length)));
}

function hex(value: number): string {
  return (value >>> 0).toString(16);
}
