import { reserve } from "./columns.ts";
import { NONE } from "./frontier.ts";
import { Heap } from "./heap.ts";

/** Walks from the start that are still being extended. Each is one arc and the label before it. */
export class Labels {
  count = 0;
  readonly heap = new Heap();
  /** `slackCm` is how much longer than the shortest the walk must now be; `chief` is the arc's chief venue. */
  readonly rows = {
    arc: new Int32Array(0),
    junction: new Int32Array(0),
    parent: new Int32Array(0),
    lengthCm: new Int32Array(0),
    slackCm: new Int32Array(0),
    straightCm: new Int32Array(0),
    chief: new Int32Array(0),
    unlitCm: new Int32Array(0),
    worth: new Float64Array(0),
  };
  /** By junction rank and bucket: the label that waits there, or NONE. */
  readonly slots = { label: new Int32Array(0) };
  /** By junction rank: the greatest worth that has been extended from there. */
  readonly extended = { worth: new Float64Array(0) };

  /** By stage of the way still to go: the greatest worth seen there, less the price of that way. */
  readonly leaders = { prospect: new Float64Array(0) };

  renew(junctions: number, buckets: number, stages: number): void {
    reserve(this.leaders, stages);
    this.leaders.prospect.fill(-Infinity, 0, stages);
    this.count = 0;
    this.heap.size = 0;
    reserve(this.slots, junctions * buckets);
    reserve(this.extended, junctions);
    this.slots.label.fill(NONE, 0, junctions * buckets);
    this.extended.worth.fill(-Infinity, 0, junctions);
  }

  add(): number {
    if (this.count === this.rows.arc.length) reserve(this.rows, this.count + 1024);
    return this.count++;
  }

  /** Whether the walk has been credited with this venue since it was `sinceCm` long. */
  hasCounted(label: number, venue: number, sinceCm: number): boolean {
    const { chief, parent, lengthCm } = this.rows;
    for (let at = label; at !== NONE && lengthCm[at] >= sinceCm; at = parent[at]) if (chief[at] === venue) return true;
    return false;
  }

  arcsOf(label: number): number[] {
    const arcs: number[] = [];
    for (let at = label; this.rows.arc[at] !== NONE; at = this.rows.parent[at]) arcs.push(this.rows.arc[at]);
    return arcs.reverse();
  }
}
