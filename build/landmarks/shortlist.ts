import { atTurnM, MARKS_END, MARKS_START, MARKS_WAY, MAX_LANDMARK_M, standingScore } from "../../tiles/landmarks.ts";
import { INDOOR, type Way } from "../../tiles/way.ts";
import { degreeOf } from "./graph.ts";
import { Lookout } from "./lookout.ts";
import { lengthOf } from "./plane.ts";
import { Podium } from "./podium.ts";
import type { Scene } from "./scene.ts";

/** Hears that a spot can serve an edge. */
export type Keep = (edge: number, spot: number, mark: number) => void;

/** A junction on one floor, with the spots around it from the nearest on. */
interface Turn {
  x: number;
  y: number;
  level: number;
  near: { spot: number; toTurnM: number }[];
  /** Found on demand. */
  walls?: number[];
}

/** A landmark must show from one of these distances before the turn, in time to act on it. */
const EYES_M = [8, 22];
const INDOOR_EYES_M = [3, 10];
/** Indoors a landmark farther off than this is several doors away. */
const INDOOR_REACH_M = 15;
/** A landmark that confirms the way stands no farther from it than the other side of a street. */
const WAYSIDE_M = 20;
/** A walk may cover only part of a long edge, so each section of this length has its own winners. */
const SECTION_M = 120;
/** A shorter edge is a corner or a crossing, and its neighbours see what it sees. */
const MIN_WAYSIDE_EDGE_M = 20;

/** Finds the few spots that the picker could choose on each edge, so that no others are stored. */
export class Shortlist {
  private readonly scene: Scene;
  private readonly lookout: Lookout;
  private readonly salience: ArrayLike<number>[];
  private readonly keep: Keep;
  private readonly podium: Podium;
  /** By candidate, the last arc on which it was entered or ruled out. */
  private readonly settledOn: Int32Array;

  /** `salience` is by candidate, of which there must be one at least. */
  constructor(scene: Scene, salience: ArrayLike<number>[], keep: Keep) {
    this.scene = scene;
    this.lookout = new Lookout(scene);
    this.salience = salience;
    this.keep = keep;
    this.settledOn = new Int32Array(salience.length).fill(-1);
    this.podium = new Podium(salience[0].length);
  }

  markAll(): void {
    const { junctionCount, edges } = this.scene;
    for (let junction = 0; junction < junctionCount; junction++) this.markTurns(junction);
    for (let edge = 0; edge < edges.length; edge++) this.markWayside(edge);
  }

  /** For each way of coming up to a junction. */
  private markTurns(junction: number): void {
    const { scene } = this;
    const { arcs, firstArcs } = scene.graph;
    if (degreeOf(scene.graph, junction) < 2 || !scene.isClose[arcs[firstArcs[junction]] >> 1]) return;
    const [x, y] = scene.pointAlong(arcs[firstArcs[junction]], 0);
    const near: Turn["near"] = [];
    for (const spot of scene.findSpots(x, y, MAX_LANDMARK_M)) {
      const toTurnM = lengthOf(scene.spots.x[spot] - x, scene.spots.y[spot] - y);
      if (toTurnM <= MAX_LANDMARK_M) near.push({ spot, toTurnM });
    }
    if (near.length === 0) return;
    near.sort((a, b) => a.toTurnM - b.toTurnM);
    let turn: Turn | undefined;
    for (let i = firstArcs[junction]; i < firstArcs[junction + 1]; i++) {
      const arc = arcs[i];
      const { way } = scene.edges[arc >> 1];
      if (way.kind === "lift") continue;
      const level = arc & 1 ? way.endLevel : way.startLevel;
      if (turn?.level !== level) turn = { x, y, level, near, walls: undefined };
      this.markApproach(turn, arc, way);
    }
  }

  /** The walker comes up against `arc`, which leaves the turn. Each candidate enters with its nearest spot in sight. */
  private markApproach(turn: Turn, arc: number, way: Way): void {
    const { x, y, level, near } = turn;
    const { scene, lookout } = this;
    const { spots } = scene;
    const indoors = (way.flags & INDOOR) !== 0;
    const [farX, farY] = scene.pointAlong(arc, MAX_LANDMARK_M);
    const backM = lengthOf(farX - x, farY - y);
    const behindOf = (spot: number): number =>
      ((spots.x[spot] - x) * (farX - x) + (spots.y[spot] - y) * (farY - y)) / backM;
    const atM = atTurnM(way);
    const maxBehindM = scene.graph.lengthsM[arc >> 1] + atM;
    for (const { spot, toTurnM } of near) {
      if (indoors && toTurnM > INDOOR_REACH_M) break;
      const owner = spots.owners[spot];
      if (this.settledOn[owner] === arc) continue;
      const dx = spots.x[spot] - x;
      const dy = spots.y[spot] - y;
      const behindM = behindOf(spot);
      const toWayM = behindM > 0 ? Math.abs(dx * (farY - y) - dy * (farX - x)) / backM : toTurnM;
      const standing = standingScore(toTurnM, toWayM);
      if (behindM > maxBehindM || !this.podium.wouldKeep(this.salience[owner], standing)) continue;
      const candidate = scene.candidates[owner];
      // A room's number is read at its door, not from down the corridor.
      if (candidate.category === "room" && behindM < -atM) continue;
      // Nobody turns before or after a building that runs on past the turn.
      const isOffTurn = candidate.area !== undefined && Math.abs(behindM) > atM;
      if (isOffTurn && near.some((it) => spots.owners[it.spot] === owner && behindOf(it.spot) * behindM < 0)) continue;
      const isFit = lookout.sharesFloor(candidate, way, level) && lookout.isOnlyMatch(candidate, x, y, level);
      if (isFit && !this.showsInTime(spot, turn, arc, indoors)) continue;
      this.settledOn[owner] = arc;
      if (isFit) this.podium.add(spot, this.salience[owner], standing);
    }
    for (const spot of this.podium.take()) this.keep(arc >> 1, spot, arc & 1 ? MARKS_END : MARKS_START);
  }

  private showsInTime(spot: number, turn: Turn, arc: number, indoors: boolean): boolean {
    turn.walls ??= this.scene.walls.near(turn.x, turn.y, MAX_LANDMARK_M, turn.level);
    for (const backM of indoors ? INDOOR_EYES_M : EYES_M) {
      const eye = this.scene.pointAlong(arc, backM);
      if (this.lookout.sees(spot, eye[0], eye[1], turn.walls)) return true;
    }
    return false;
  }

  /** For walking past, in either direction. */
  private markWayside(edge: number): void {
    const { scene, lookout } = this;
    const { spots } = scene;
    if (!scene.isClose[edge] || scene.graph.lengthsM[edge] < MIN_WAYSIDE_EDGE_M) return;
    const { way } = scene.edges[edge];
    const level = way.startLevel;
    if (level !== way.endLevel) return;
    const podiums: (Podium | undefined)[] = [];
    scene.alongEdge(edge, WAYSIDE_M, (near, { x, y, dx, dy, lengthM, startM }) => {
      let walls: number[] | undefined;
      for (const spot of near) {
        const share = ((spots.x[spot] - x) * dx + (spots.y[spot] - y) * dy) / lengthM ** 2;
        const eyeX = x + share * dx;
        const eyeY = y + share * dy;
        const toWayM = lengthOf(spots.x[spot] - eyeX, spots.y[spot] - eyeY);
        const owner = spots.owners[spot];
        const candidate = scene.candidates[owner];
        if (!(share >= 0 && share <= 1 && toWayM <= WAYSIDE_M) || !lookout.sharesFloor(candidate, way, level)) continue;
        const standing = standingScore(0, toWayM);
        const section = Math.floor((startM + share * lengthM) / SECTION_M);
        podiums[section] ??= new Podium(this.salience[owner].length);
        if (!podiums[section].wouldKeep(this.salience[owner], standing)) continue;
        walls ??= scene.walls.near(x + dx / 2, y + dy / 2, lengthM / 2 + WAYSIDE_M, level);
        if (lookout.isOnlyMatch(candidate, eyeX, eyeY, level) && lookout.sees(spot, eyeX, eyeY, walls)) {
          podiums[section].add(spot, this.salience[owner], standing);
        }
      }
    });
    for (const podium of podiums) for (const spot of podium?.take() ?? []) this.keep(edge, spot, MARKS_WAY);
  }
}
