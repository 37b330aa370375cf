import { distanceM, type LonLat, UNITS_PER_DEGREE } from "../../tiles/geo.ts";
import type { Manifest } from "../../tiles/manifest.ts";
import type { Graph, JoinedTile } from "./graph.ts";
import type { JoinedPack } from "./join.ts";
import { CM_PER_UNIT_LAT, cmPerUnitLon } from "./plane.ts";

/** Every place that a walk of this length between the two points can reach. */
export interface Ellipse {
  a: LonLat;
  b: LonLat;
  lengthM: number;
}

/** Ends a run that needs more tiles. The engine loads them all in one round, and runs the request again. */
export class MissingTiles {
  readonly tiles: number[];

  constructor(tiles: number[]) {
    this.tiles = tiles;
  }
}

/** A search that has left the loaded tiles will go further, so the next round reads this much more. */
const GROWTH = 1.25;
const GROWTH_M = 150;

/** The shortest way from a to b by a point on the line at `level`, between `low` and `high` along it. */
function viaSide(a: number[], b: number[], axis: number, level: number, low: number, high: number): number {
  const offA = Math.abs(a[1 - axis] - level);
  const offB = Math.abs(b[1 - axis] - level);
  const reflected = a[axis] + ((b[axis] - a[axis]) * offA) / (offA + offB || 1);
  const along = Math.min(high, Math.max(low, reflected));
  return Math.hypot(along - a[axis], offA) + Math.hypot(along - b[axis], offB);
}

function addTilesIn(boxes: number[], ellipse: Ellipse, tiles: Set<number>): void {
  const lonScale = cmPerUnitLon(ellipse.a[1] * UNITS_PER_DEGREE) / 100;
  const latScale = CM_PER_UNIT_LAT / 100;
  const [a, b] = [ellipse.a, ellipse.b].map(([lon, lat]) => [
    lon * UNITS_PER_DEGREE * lonScale,
    lat * UNITS_PER_DEGREE * latScale,
  ]);
  for (let at = 0; at < boxes.length; at += 4) {
    const west = boxes[at] * lonScale;
    const south = boxes[at + 1] * latScale;
    const east = boxes[at + 2] * lonScale;
    const north = boxes[at + 3] * latScale;
    const gapM = Math.max(west - a[0], a[0] - east, south - a[1], a[1] - north);
    if (gapM > ellipse.lengthM) continue;
    const viaBoxM = Math.min(
      viaSide(a, b, 0, south, west, east),
      viaSide(a, b, 0, north, west, east),
      viaSide(a, b, 1, west, south, north),
      viaSide(a, b, 1, east, south, north),
    );
    if (gapM <= 0 || viaBoxM <= ellipse.lengthM) tiles.add(at / 4);
  }
}

/** One request's access to a pack's tiles. Whatever is not loaded ends the run with MissingTiles. */
export class View {
  private readonly graph: Graph;
  private readonly pack: JoinedPack;
  private readonly boxes: number[];
  /** Where the request expects to search. Any miss asks for this too, so that most requests need one round. */
  forecast: () => Ellipse[] = () => [];

  constructor(graph: Graph, pack: JoinedPack, { tiles }: Manifest) {
    this.graph = graph;
    this.pack = pack;
    this.boxes = tiles.boxes;
  }

  /** The tiles whose own edges may touch a box, which is in stored units. */
  tilesIn(west: number, south: number, east: number, north: number): JoinedTile[] {
    const { boxes } = this;
    const wanted: number[] = [];
    for (let at = 0; at < boxes.length; at += 4) {
      if (boxes[at] <= east && boxes[at + 2] >= west && boxes[at + 1] <= north && boxes[at + 3] >= south) {
        wanted.push(at / 4);
      }
    }
    return wanted.map((tile) => this.pack.tiles[tile] ?? this.miss(wanted, []));
  }

  /** A search between two junctions has come to a third, whose tile is not loaded. */
  missJunction(junction: number, from: number, to: number): never {
    const { lon, lat } = this.graph.junctions;
    const [a, b, missed] = [from, to, junction].map(
      (at): LonLat => [lon[at] / UNITS_PER_DEGREE, lat[at] / UNITS_PER_DEGREE],
    );
    const viaM = distanceM(...a, ...missed) + distanceM(...missed, ...b);
    const straightM = distanceM(...a, ...b);
    const forecast = this.forecast();
    const wasForecast = forecast.some(
      ({ a, b, lengthM }) => distanceM(...a, ...missed) + distanceM(...missed, ...b) < lengthM,
    );
    const lengthM = Math.min(viaM * GROWTH, viaM + (viaM - straightM)) + GROWTH_M;
    return this.miss([], [wasForecast ? { a: missed, b: missed, lengthM: 1 } : { a, b, lengthM }]);
  }

  private miss(tiles: number[], ellipses: Ellipse[]): never {
    const wanted = new Set(tiles);
    for (const ellipse of [...ellipses, ...this.forecast()]) addTilesIn(this.boxes, ellipse, wanted);
    throw new MissingTiles([...wanted].sort((a, b) => a - b));
  }
}
