import { Marks, reserve } from "./columns.ts";
import { Heap } from "./heap.ts";

export const NONE = -1;

/** One direction of a search: the best known cost of each state, how it was reached, and what is still to settle. */
export class Frontier {
  readonly heap = new Heap();
  readonly reached = new Marks();
  readonly rows = { cost: new Float64Array(0), via: new Int32Array(0) };

  renew(states: number): void {
    this.heap.size = 0;
    this.reached.renew(states);
    reserve(this.rows, states);
  }

  /** Infinity if the state has not been reached. */
  costOf(state: number): number {
    return this.reached.has(state) ? this.rows.cost[state] : Infinity;
  }

  reach(state: number, cost: number, via: number, key: number): void {
    this.reached.marks[state] = this.reached.current;
    this.rows.cost[state] = cost;
    this.rows.via[state] = via;
    this.heap.push(state, key);
  }

  isSettled(state: number): boolean {
    return this.reached.marks[state] > this.reached.current;
  }

  /** Takes the state with the least key, or NONE if that entry was left behind by a better one. */
  settle(): number {
    const state = this.heap.pop();
    if (this.isSettled(state)) return NONE;
    this.reached.marks[state]++;
    return state;
  }
}
