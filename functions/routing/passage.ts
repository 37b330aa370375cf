import { type Moment, openForS, type Schedule } from "../../tiles/schedule.ts";
import { STEPPED } from "../../tiles/way.ts";
import { AGAINST, FERRY, type Graph, TIMED, ZONED } from "./graph.ts";

/** Which arcs one walker may take. */
export class Passage {
  /** An arc with none of these flags is always allowed, so a search asks only about the others. */
  mask: number;
  private readonly usualMask: number;
  private readonly graph: Graph;
  private readonly departure: Moment;
  private readonly openS = new Map<Schedule, number>();
  private startZone = 0;
  private endZone = 0;

  constructor(graph: Graph, departure: Moment, avoidSteps: boolean) {
    this.graph = graph;
    this.departure = departure;
    this.mask = this.usualMask = AGAINST | FERRY | TIMED | ZONED | (avoidSteps ? STEPPED : 0);
  }

  /** Opens the zones that a leg's ends lie in, and no others. */
  beginLeg(startZone: number, endZone: number, byFerry: boolean): void {
    this.startZone = startZone;
    this.endZone = endZone;
    this.mask = byFerry ? this.usualMask & ~FERRY : this.usualMask;
  }

  /** For how long from the departure a schedule stays open. */
  staysOpenS(schedule: Schedule | undefined): number {
    if (schedule === undefined) return Infinity;
    let openS = this.openS.get(schedule);
    if (openS === undefined) {
      openS = openForS(schedule, this.departure);
      this.openS.set(schedule, openS);
    }
    return openS;
  }

  /** Whether the walker may take the arc and leave it this long after the departure. */
  allows(arc: number, leftAfterS: number): boolean {
    const flags = this.graph.arcs.flags[arc] & this.mask;
    if ((flags & ~(TIMED | ZONED)) !== 0) return false;
    const { zone, schedule } = this.graph.wayOf(arc >> 1);
    if (zone !== 0 && zone !== this.startZone && zone !== this.endZone) return false;
    const openS = this.staysOpenS(schedule);
    return openS > 0 && openS >= leftAfterS;
  }

  /** How much later than `startS` after the departure these arcs could be begun. Below 0, one closes too soon. */
  spareS(arcs: number[], startS: number): number {
    let elapsedS = startS;
    let spareS = Infinity;
    for (const arc of arcs) {
      elapsedS += this.graph.durationS(arc >> 1);
      if ((this.graph.arcs.flags[arc] & TIMED) === 0) continue;
      spareS = Math.min(spareS, this.staysOpenS(this.graph.wayOf(arc >> 1).schedule) - elapsedS);
    }
    return spareS;
  }
}
