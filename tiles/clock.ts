/**
 * A region's wall clock. An instant is seconds since 1970 in UTC (`timeS`); a wall time is the same count as the
 * local clock shows it (`wallS`).
 */
export interface Clock {
  zone: string;
  /** `offsetsS[i]` holds from `changesS[i]` up to `changesS[i + 1]`. Outside the table, Intl answers. */
  changesS: number[];
  offsetsS: number[];
}

export const HOUR_S = 3600;
export const DAY_S = 86_400;

const TABLE_START_S = Date.UTC(2005, 0) / 1000;
const TABLE_END_S = Date.UTC(2050, 0) / 1000;
/** Shorter than any period between two clock changes in those years. */
const PROBE_STEP_S = 14 * DAY_S;

const formats = new Map<string, Intl.DateTimeFormat>();

function intlOffsetS(zone: string, timeS: number): number {
  const format = formats.get(zone) ?? new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  formats.set(zone, format);
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(timeS * 1000)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR_S + Number(minutes) * 60 + Number(seconds));
}

/** Tabulates a zone, because an isolate's first use of Intl costs more CPU than a whole request may. */
export function tabulateClock(zone: string): Clock {
  const changesS = [TABLE_START_S];
  const offsetsS = [intlOffsetS(zone, TABLE_START_S)];
  for (let probeS = TABLE_START_S + PROBE_STEP_S; probeS < TABLE_END_S + PROBE_STEP_S; probeS += PROBE_STEP_S) {
    const offset = intlOffsetS(zone, probeS);
    if (offset === offsetsS.at(-1)) continue;
    let beforeS = probeS - PROBE_STEP_S;
    let afterS = probeS;
    while (afterS - beforeS > 1) {
      const middleS = Math.floor((beforeS + afterS) / 2);
      if (intlOffsetS(zone, middleS) === offset) afterS = middleS;
      else beforeS = middleS;
    }
    changesS.push(afterS);
    offsetsS.push(offset);
  }
  changesS.push(TABLE_END_S + PROBE_STEP_S);
  return { zone, changesS, offsetsS };
}

export function offsetS({ zone, changesS, offsetsS }: Clock, timeS: number): number {
  let low = 0;
  let high = offsetsS.length;
  if (timeS < changesS[low] || timeS >= changesS[high]) return intlOffsetS(zone, timeS);
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (changesS[middle] <= timeS) low = middle;
    else high = middle;
  }
  return offsetsS[low];
}

export function toWallS(clock: Clock, timeS: number): number {
  return timeS + offsetS(clock, timeS);
}

/** A wall time that happens twice means the first; one that the clock skips moves on by the skip. */
export function fromWallS(clock: Clock, wallS: number): number {
  const byOldOffsetS = wallS - offsetS(clock, wallS - DAY_S);
  if (toWallS(clock, byOldOffsetS) === wallS) return byOldOffsetS;
  const byNewOffsetS = wallS - offsetS(clock, wallS + DAY_S);
  return toWallS(clock, byNewOffsetS) === wallS ? byNewOffsetS : byOldOffsetS;
}
