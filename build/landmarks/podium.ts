import { SALIENCE_STEPS } from "../../tiles/landmarks.ts";

/** Keeps the best spot at one place for each walker. Most walkers agree, so that is seldom more than one or two. */
export class Podium {
  /** By walker. */
  private readonly scores: number[];
  private readonly spots: number[];

  constructor(walkerCount: number) {
    this.scores = new Array<number>(walkerCount).fill(-Infinity);
    this.spots = new Array<number>(walkerCount).fill(-1);
  }

  wouldKeep(salience: ArrayLike<number>, standing: number): boolean {
    for (let walker = 0; walker < this.scores.length; walker++) {
      if (salience[walker] / SALIENCE_STEPS + standing > this.scores[walker]) return true;
    }
    return false;
  }

  add(spot: number, salience: ArrayLike<number>, standing: number): void {
    for (let walker = 0; walker < this.scores.length; walker++) {
      const score = salience[walker] / SALIENCE_STEPS + standing;
      if (score <= this.scores[walker]) continue;
      this.scores[walker] = score;
      this.spots[walker] = spot;
    }
  }

  /** Returns the kept spots and starts afresh. */
  take(): number[] {
    const kept: number[] = [];
    for (let walker = 0; walker < this.spots.length; walker++) {
      const spot = this.spots[walker];
      if (spot >= 0 && !kept.includes(spot)) kept.push(spot);
      this.scores[walker] = -Infinity;
      this.spots[walker] = -1;
    }
    return kept;
  }
}
