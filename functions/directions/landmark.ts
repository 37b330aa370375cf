import { distanceM, type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, nearestShare } from "../../tiles/geo.ts";
import {
  atTurnM,
  type LandmarkCategory,
  MARKS_END,
  MARKS_START,
  MARKS_WAY,
  MAX_LANDMARK_M,
  SALIENCE_STEPS,
  type Sighting,
  standingScore,
  walkerIndex,
} from "../../tiles/landmarks.ts";
import type { Way } from "../../tiles/way.ts";
import type { Stride, Walk } from "../routing/answers.ts";
import { type Wording, wordLandmark } from "./landmark-phrase.ts";

export interface Walker {
  lang: string;
  familiarity: number;
  /** An index into the manifest's roles. */
  role?: number;
}

/** A landmark as one instruction uses it. */
export interface Cue extends Wording {
  category: LandmarkCategory;
  location: LonLat;
  /** Where to turn, relative to the landmark: "after" if the walker has passed it. Along a straight, "at". */
  position: "before" | "at" | "after";
  /** The hand on which it stands as the walker comes up; absent if it is nearly dead ahead. */
  side?: "left" | "right";
}

/** Where a point lies relative to a stretch of the walk. */
interface Standing {
  /** Along the walk from the stretch's end; negative behind it. */
  aheadM: number;
  /** To the walker's right; negative to the left. */
  rightM: number;
}

const FAMILIAR_FROM = 0.5;
/** Nearer the line of walking than this, a map's error could swap the sides. */
const MIN_SIDE_M = 1;
/** A landmark confirms nothing this near either end of a straight. */
const STRAIGHT_MARGIN_M = 25;

/** The best landmark for the decision at the end of `arriving`. `previous` may serve again only in another position. */
export function pickAtTurn(walk: Walk, arriving: Stride, walker: Walker, previous?: Cue): Cue | undefined {
  const [lon, lat] = walk.coordinates[arriving.lastVertex];
  const mark = arriving.forward ? MARKS_END : MARKS_START;
  const atM = atTurnM(arriving.way);
  const onward = stridesAfter(walk, arriving);
  let best: [Sighting, Standing] | undefined;
  let bestScore = -Infinity;
  for (const sighting of arriving.sightings()) {
    if (!(sighting.marks & mark) || onward.some(({ way }) => isTheWayItself(sighting, way))) continue;
    const toTurnM = distanceM(lon, lat, sighting.location[0], sighting.location[1]);
    const standing = locate(walk, arriving, sighting.location);
    // "After" a landmark behind the stride's start would mean an earlier junction, or a place the walk never passed.
    if (toTurnM > MAX_LANDMARK_M || standing.aheadM < -arriving.lengthM - atM) continue;
    if (positionOf(standing, atM) === previous?.position && repeats(sighting, previous, walker)) continue;
    const toWayM = standing.aheadM > 0 ? toTurnM : Math.abs(standing.rightM);
    const score = salienceOf(sighting, walker) + standingScore(toTurnM, toWayM);
    if (score > bestScore) [best, bestScore] = [[sighting, standing], score];
  }
  return best && cueOf(...best, walker, positionOf(best[1], atM));
}

/** The best landmark passed on consecutive strides, clear of both ends. */
export function pickAlong(walk: Walk, strides: readonly Stride[], walker: Walker, previous?: Cue): Cue | undefined {
  const totalM = strides.reduce((sum, stride) => sum + stride.lengthM, 0);
  let best: [Sighting, Standing] | undefined;
  let bestScore = -Infinity;
  let walkedM = 0;
  for (const stride of strides) {
    walkedM += stride.lengthM;
    if (walkedM < STRAIGHT_MARGIN_M || walkedM - stride.lengthM > totalM - STRAIGHT_MARGIN_M) continue;
    for (const sighting of stride.sightings()) {
      if (!(sighting.marks & MARKS_WAY) || repeats(sighting, previous, walker)) continue;
      const standing = locate(walk, stride, sighting.location);
      const passedAtM = walkedM + standing.aheadM;
      if (passedAtM < STRAIGHT_MARGIN_M || passedAtM > totalM - STRAIGHT_MARGIN_M) continue;
      const score = salienceOf(sighting, walker) + standingScore(0, Math.abs(standing.rightM));
      if (score > bestScore) [best, bestScore] = [[sighting, standing], score];
    }
  }
  return best && cueOf(...best, walker, "at");
}

/** A door or a landing often lies between a turn and the room or stairs that it leads to, so there are two. */
function stridesAfter({ legs }: Walk, stride: Stride): Stride[] {
  const strides = legs.find((leg) => leg.lastVertex >= stride.lastVertex)?.strides ?? [];
  const next = strides.indexOf(stride) + 1;
  return strides.slice(next, next + 2);
}

/** "At room 12, enter room 12" and "at the lift, take the lift" add nothing. */
function isTheWayItself({ landmark: { name, category } }: Sighting, way: Way): boolean {
  if (name !== undefined) return name === way.name;
  return (category === "lift" && way.kind === "lift") || (category === "stairs" && way.kind === "steps");
}

function positionOf({ aheadM }: Standing, atM: number): Cue["position"] {
  return aheadM > atM ? "before" : aheadM < -atM ? "after" : "at";
}

function salienceOf({ landmark }: Sighting, walker: Walker): number {
  return landmark.salience[walkerIndex(walker.familiarity >= FAMILIAR_FROM, walker.role)] / SALIENCE_STEPS;
}

function repeats({ landmark }: Sighting, previous: Cue | undefined, walker: Walker): boolean {
  return previous?.category === landmark.category && previous.name === wordLandmark(landmark, walker.lang, true).name;
}

function cueOf({ landmark, location }: Sighting, { rightM }: Standing, walker: Walker, position: Cue["position"]): Cue {
  const { name, phrase } = wordLandmark(landmark, walker.lang, walker.familiarity >= FAMILIAR_FROM);
  const side = rightM > MIN_SIDE_M ? "right" : rightM < -MIN_SIDE_M ? "left" : undefined;
  return { name, phrase, category: landmark.category, location, position, side };
}

/** Measures from the stride's nearest piece, which is taken to run on straight beyond its ends. */
function locate({ coordinates }: Walk, stride: Stride, [lon, lat]: LonLat): Standing {
  const eastScale = metresPerDegreeLon(lat);
  const standing = { aheadM: 0, rightM: 0 };
  let nearestSquared = Infinity;
  let toEndM = 0;
  for (let vertex = stride.lastVertex; vertex > stride.firstVertex; vertex--) {
    const x = (coordinates[vertex][0] - lon) * eastScale;
    const y = (coordinates[vertex][1] - lat) * METRES_PER_DEGREE;
    const dx = (coordinates[vertex][0] - coordinates[vertex - 1][0]) * eastScale;
    const dy = (coordinates[vertex][1] - coordinates[vertex - 1][1]) * METRES_PER_DEGREE;
    const lengthM = Math.sqrt(dx * dx + dy * dy);
    const back = nearestShare(x, y, x - dx, y - dy);
    const squared = (x - back * dx) ** 2 + (y - back * dy) ** 2;
    if (lengthM > 0 && squared < nearestSquared) {
      nearestSquared = squared;
      standing.aheadM = -(x * dx + y * dy) / lengthM - toEndM;
      standing.rightM = (y * dx - x * dy) / lengthM;
    }
    toEndM += lengthM;
  }
  return standing;
}
