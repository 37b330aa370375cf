import { SALIENCE_STEPS } from "../../tiles/landmarks.ts";

/**
 * Keeps the spots that the picker could choose at one place: the best for each walker, and for the two walkers without
 * a role the runner-up too, since the picker passes over the landmark that it has just named.
 */
export class Podium {
  /** By walker, then two more for the runners-up. */
  private readonly scores: Float64Array;
  private readonly spots: Int32Array;
  private readonly walkerCount: number;

  constructor(walkerCount: number, runnersUp: 0 | 2) {
    this.walkerCount = walkerCount;
    this.scores = new Float64Array(walkerCount + runnersUp).fill(-Infinity);
    this.spots = new Int32Array(walkerCount + runnersUp).fill(-1);
  }

  wouldKeep(salience: ArrayLike<number>, standing: number): boolean {
    for (let place = 0; place < this.scores.length; place++) {
      if (salience[place % this.walkerCount] / SALIENCE_STEPS + standing > this.scores[place]) return true;
    }
    return false;
  }

  add(spot: number, salience: ArrayLike<number>, standing: number): void {
    const { scores, spots, walkerCount } = this;
    for (let walker = 0; walker < walkerCount; walker++) {
      const score = salience[walker] / SALIENCE_STEPS + standing;
      const second = walker + walkerCount;
      const leads = score > scores[walker];
      if (second < scores.length && score > scores[second]) {
        scores[second] = leads ? scores[walker] : score;
        spots[second] = leads ? spots[walker] : spot;
      }
      if (leads) {
        scores[walker] = score;
        spots[walker] = spot;
      }
    }
  }

  /** Returns the kept spots and starts afresh. */
  take(): number[] {
    const kept: number[] = [];
    for (const spot of this.spots) if (spot >= 0 && !kept.includes(spot)) kept.push(spot);
    this.scores.fill(-Infinity);
    this.spots.fill(-1);
    return kept;
  }
}
