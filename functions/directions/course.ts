import { bearingDeg, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, turnDeg } from "../../tiles/geo.ts";
import { INDOOR } from "../../tiles/way.ts";
import type { Stride } from "../routing/answers.ts";

/** A walker takes a direction from about this much of the way. A shorter kink is the map's, not the street's. */
const SIGHT_M = 10;
const SIGHT_INDOORS_M = 5;
/** A turn needs words from this angle on, if another way goes on. */
export const TURN_DEG = 45;

/** The geometry of a leg. Joint i is where stride i starts, and the last joint is the leg's end. */
export class Course {
  readonly strides: readonly Stride[];
  private readonly coordinates: readonly LonLat[];
  private readonly jointsM = [0];
  private readonly lonScale: number;

  constructor(coordinates: readonly LonLat[], strides: readonly Stride[]) {
    this.coordinates = coordinates;
    this.strides = strides;
    this.lonScale = metresPerDegreeLon(coordinates[0][1]);
    let walkedM = 0;
    for (const { lengthM } of strides) {
      walkedM += lengthM;
      this.jointsM.push(walkedM);
    }
  }

  betweenM(joint: number, laterJoint: number): number {
    return this.jointsM[laterJoint] - this.jointsM[joint];
  }

  vertexAt(joint: number): number {
    return joint === 0 ? this.strides[0].firstVertex : this.strides[joint - 1].lastVertex;
  }

  isIndoors(joint: number): boolean {
    const { strides } = this;
    const { flags } = strides[Math.min(joint, strides.length - 1)].way;
    return ((flags | strides[Math.max(joint - 1, 0)].way.flags) & INDOOR) !== 0;
  }

  /** The direction of travel up to a joint. */
  bearingInto(joint: number, sightM = this.sightAt(joint)): number {
    if (joint === 0) return this.bearingOutOf(0);
    const stride = this.strides[joint - 1];
    if (stride.lengthM >= sightM && stride.lastVertex === stride.firstVertex + 1) return stride.endBearingDeg;
    return (this.bearingAway(this.vertexAt(joint), this.vertexAt(0), sightM) + 180) % 360;
  }

  /** The direction of travel from a joint on. */
  bearingOutOf(joint: number, sightM = this.sightAt(joint)): number {
    if (joint === this.strides.length) return this.bearingInto(joint);
    const stride = this.strides[joint];
    if (stride.lengthM >= sightM && stride.lastVertex === stride.firstVertex + 1) return stride.startBearingDeg;
    return this.bearingAway(this.vertexAt(joint), this.vertexAt(this.strides.length), sightM);
  }

  /** A quick test that most joints pass: every stride in sight starts and ends within 15° of one bearing. */
  isStraightAt(joint: number): boolean {
    const { strides, jointsM } = this;
    const bearing = strides[joint].startBearingDeg;
    let first = joint - 1;
    while (first > 0 && jointsM[joint] - jointsM[first] < SIGHT_M) first--;
    for (let i = first; i < strides.length && jointsM[i] - jointsM[joint] < SIGHT_M; i++) {
      const { startBearingDeg, endBearingDeg } = strides[i];
      if (Math.abs(startBearingDeg - bearing) > 15 || Math.abs(endBearingDeg - bearing) > 15) return false;
    }
    return true;
  }

  /** From the direction of travel up to one joint to that from the same or a later one. */
  turnThrough(entry: number, exit = entry): number {
    return turnDeg(this.bearingInto(entry), this.bearingOutOf(exit));
  }

  /** The same over a street's sight. Indoors it sees the whole of a corner that the line cuts in two bends. */
  wideTurnThrough(entry: number, exit: number): number {
    return turnDeg(this.bearingInto(entry, SIGHT_M), this.bearingOutOf(exit, SIGHT_M));
  }

  /** As the crow flies. */
  bearingBetween(joint: number, laterJoint: number): number {
    const [lon, lat] = this.coordinates[this.vertexAt(joint)];
    const [laterLon, laterLat] = this.coordinates[this.vertexAt(laterJoint)];
    return bearingDeg(lon, lat, laterLon, laterLat);
  }

  private sightAt(joint: number): number {
    return this.isIndoors(joint) ? SIGHT_INDOORS_M : SIGHT_M;
  }

  /** From a vertex to the point that lies `sightM` along the line towards another vertex. */
  private bearingAway(vertex: number, towards: number, sightM: number): number {
    const { coordinates, lonScale } = this;
    const step = Math.sign(towards - vertex);
    let eastM = 0;
    let northM = 0;
    for (let at = vertex, leftM = sightM; at !== towards && leftM > 0; at += step) {
      const dx = (coordinates[at + step][0] - coordinates[at][0]) * lonScale;
      const dy = (coordinates[at + step][1] - coordinates[at][1]) * METRES_PER_DEGREE;
      const lengthM = Math.sqrt(dx * dx + dy * dy);
      const share = Math.min(1, leftM / lengthM);
      eastM += dx * share;
      northM += dy * share;
      leftM -= lengthM;
    }
    return ((Math.atan2(eastM, northM) * 180) / Math.PI + 360) % 360;
  }
}
