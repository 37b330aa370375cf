import { MAX_LANDMARK_M } from "../../tiles/landmarks.ts";
import { INDOOR, TUNNEL, type Way } from "../../tiles/way.ts";
import { areaContains } from "../osm/areas.ts";
import type { Candidate } from "./candidates.ts";
import { lengthOf } from "./plane.ts";
import type { Scene } from "./scene.ts";

/** Another match this near could be mistaken for the landmark: the 40 m in which one is picked, and a margin. */
const RIVAL_M = 60;
/** A landmark's rivals matter only within this distance of it. */
const RIVAL_SEARCH_M = RIVAL_M + MAX_LANDMARK_M;

/** Says whether a walker can use a candidate: on the same floor, unmistakable and in sight. */
export class Lookout {
  private readonly scene: Scene;
  private readonly wordings = new Map<Candidate, string[]>();
  /** How many candidates in the whole map answer to each wording. */
  private readonly bearers = new Map<string, number>();
  private readonly rivals = new Map<Candidate, Candidate[]>();

  constructor(scene: Scene) {
    this.scene = scene;
    for (const candidate of scene.candidates) {
      const { name, names } = candidate;
      const wordings = name === undefined ? [] : [name, ...Object.values(names ?? {})].map(spoken);
      this.wordings.set(candidate, wordings);
      for (const wording of wordings) this.bearers.set(wording, (this.bearers.get(wording) ?? 0) + 1);
    }
  }

  sharesFloor({ levels, enclosed, tags }: Candidate, way: Way, level: number): boolean {
    if (!levels.includes(level)) return false;
    if (way.flags & INDOOR) return enclosed;
    // A tunnel without a level passes under things that have none either.
    return !(way.flags & TUNNEL) || tags.level !== undefined;
  }

  /** Whether nothing else around this point answers to the candidate's wording, in any language. */
  isOnlyMatch(candidate: Candidate, x: number, y: number, level: number): boolean {
    for (const { levels, spots } of this.rivalsOf(candidate)) {
      if (!levels.includes(level)) continue;
      for (let i = 0; i < spots.length; i += 2) if (lengthOf(spots[i] - x, spots[i + 1] - y) < RIVAL_M) return false;
    }
    return true;
  }

  /** Whether a spot shows from a point. A park or a building is no landmark to somebody who is in it. */
  sees(spot: number, x: number, y: number, walls: number[]): boolean {
    const { scene } = this;
    const { fronts, area } = scene.candidates[scene.spots.owners[spot]];
    if (scene.walls.clearShare(walls, fronts, x, y, scene.spots.x[spot] - x, scene.spots.y[spot] - y) < 1) return false;
    return !(area && areaContains(scene.map, area, x / scene.plane.eastScale, y / scene.plane.northScale));
  }

  private rivalsOf(candidate: Candidate): Candidate[] {
    let rivals = this.rivals.get(candidate);
    if (!rivals) {
      const own = this.wordings.get(candidate) ?? [];
      const isShared = own.length === 0 || own.some((wording) => (this.bearers.get(wording) ?? 0) > 1);
      const matches = (other: Candidate): boolean =>
        own.length === 0
          ? other.category === candidate.category
          : (this.wordings.get(other) ?? []).some((wording) => own.includes(wording));
      const neighbours = isShared ? this.scene.neighboursOf(candidate, RIVAL_SEARCH_M) : [];
      rivals = neighbours.filter((other) => other !== candidate && matches(other));
      this.rivals.set(candidate, rivals);
    }
    return rivals;
  }
}

/** "McDonald's" and "Mcdonalds" are one name to a walker. */
function spoken(name: string): string {
  return name.toLowerCase().replace(/[\s\p{P}]/gu, "");
}
