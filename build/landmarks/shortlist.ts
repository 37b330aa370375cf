import { distanceToSegment } from "../../tiles/geo.ts";
import { MARKS_END, MARKS_START, MARKS_WAY, MAX_LANDMARK_M, standingScore } from "../../tiles/landmarks.ts";
import { INDOOR } from "../../tiles/way.ts";
import { degreeOf } from "./graph.ts";
import { Lookout } from "./lookout.ts";
import { lengthOf } from "./plane.ts";
import { Podium } from "./podium.ts";
import type { Scene } from "./scene.ts";

/** Hears that a spot can serve an edge. */
type Keep = (edge: number, spot: number, mark: number) => void;

/** A landmark must show from one of these distances before the turn, in time to act on it. */
const EYES_M = [8, 22];
const INDOOR_EYES_M = [3, 10];
/** Indoors a landmark farther off than this is several doors away. */
const INDOOR_REACH_M = 15;
/** A landmark that confirms the way stands no farther from it than the other side of a street. */
const WAYSIDE_M = 20;
/** A shorter edge is a corner or a crossing, and its neighbours see what it sees. */
const MIN_WAYSIDE_EDGE_M = 20;

/** Finds the few spots that the picker could choose on each edge, so that no others are stored. */
export class Shortlist {
  private readonly scene: Scene;
  private readonly lookout: Lookout;
  private readonly salience: ArrayLike<number>[];
  private readonly keep: Keep;
  private readonly turnPodium: Podium;
  private readonly wayPodium: Podium;

  /** `salience` is by candidate, of which there must be one at least. */
  constructor(scene: Scene, salience: ArrayLike<number>[], keep: Keep) {
    this.scene = scene;
    this.lookout = new Lookout(scene);
    this.salience = salience;
    this.keep = keep;
    this.turnPodium = new Podium(salience[0].length, 2);
    this.wayPodium = new Podium(salience[0].length, 0);
  }

  /** For each way of coming up to a junction. */
  markTurns(junction: number): void {
    const { scene, lookout } = this;
    const { graph, spots } = scene;
    if (degreeOf(graph, junction) < 2) return;
    const [x, y] = scene.pointAlong(graph.arcs[graph.firstArcs[junction]], 0);
    const near = scene
      .findSpots(x, y, MAX_LANDMARK_M)
      .map((spot) => ({ spot, toTurnM: lengthOf(spots.x[spot] - x, spots.y[spot] - y) }))
      .filter(({ toTurnM }) => toTurnM <= MAX_LANDMARK_M)
      .sort((a, b) => a.toTurnM - b.toTurnM);
    if (near.length === 0) return;
    let walls: { level: number; near: number[] } | undefined;

    for (const arc of graph.arcs.subarray(graph.firstArcs[junction], graph.firstArcs[junction + 1])) {
      const { way } = scene.network.edges[arc >> 1];
      if (way.kind === "lift" || way.kind === "ferry") continue;
      const level = arc & 1 ? way.endLevel : way.startLevel;
      if (walls?.level !== level) walls = { level, near: scene.walls.near(x, y, MAX_LANDMARK_M, level) };
      const wallsNear = walls.near;
      const eyes = (way.flags & INDOOR ? INDOOR_EYES_M : EYES_M).map((backM) => scene.pointAlong(arc, backM));
      const [farX, farY] = scene.pointAlong(arc, MAX_LANDMARK_M);
      const seen: number[] = [];
      for (const { spot, toTurnM } of near) {
        if (way.flags & INDOOR && toTurnM > INDOOR_REACH_M) break;
        const owner = spots.owners[spot];
        const candidate = scene.candidates[owner];
        if (seen.includes(owner) || !lookout.sharesFloor(candidate, way, level)) continue;
        const toWayM = distanceToSegment(
          x - spots.x[spot],
          y - spots.y[spot],
          farX - spots.x[spot],
          farY - spots.y[spot],
        );
        const standing = standingScore(toTurnM, toWayM);
        if (!this.turnPodium.wouldKeep(this.salience[owner], standing)) continue;
        if (!lookout.isOnlyMatch(candidate, x, y, level)) seen.push(owner);
        else if (eyes.some((eye) => lookout.sees(spot, eye[0], eye[1], wallsNear))) {
          seen.push(owner);
          this.turnPodium.add(spot, this.salience[owner], standing);
        }
      }
      for (const spot of this.turnPodium.take()) this.keep(arc >> 1, spot, arc & 1 ? MARKS_END : MARKS_START);
    }
  }

  /** For walking past, in either direction. */
  markWayside(edge: number): void {
    const { scene, lookout } = this;
    const { spots } = scene;
    const { way } = scene.network.edges[edge];
    const level = way.startLevel;
    if (scene.graph.lengthsM[edge] < MIN_WAYSIDE_EDGE_M || way.kind === "ferry" || level !== way.endLevel) return;
    scene.alongEdge(edge, WAYSIDE_M, (near, { x, y, dx, dy, lengthM }) => {
      let walls: number[] | undefined;
      for (const spot of near) {
        const share = ((spots.x[spot] - x) * dx + (spots.y[spot] - y) * dy) / lengthM ** 2;
        const [eyeX, eyeY] = [x + share * dx, y + share * dy];
        const toWayM = lengthOf(spots.x[spot] - eyeX, spots.y[spot] - eyeY);
        const owner = spots.owners[spot];
        const candidate = scene.candidates[owner];
        if (!(share >= 0 && share <= 1 && toWayM <= WAYSIDE_M) || !lookout.sharesFloor(candidate, way, level)) continue;
        const standing = standingScore(0, toWayM);
        if (!this.wayPodium.wouldKeep(this.salience[owner], standing)) continue;
        walls ??= scene.walls.near(x + dx / 2, y + dy / 2, lengthM / 2 + WAYSIDE_M, level);
        if (lookout.isOnlyMatch(candidate, eyeX, eyeY, level) && lookout.sees(spot, eyeX, eyeY, walls)) {
          this.wayPodium.add(spot, this.salience[owner], standing);
        }
      }
    });
    for (const spot of this.wayPodium.take()) this.keep(edge, spot, MARKS_WAY);
  }
}
