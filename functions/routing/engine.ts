import { toWallS } from "../../tiles/clock.ts";
import { contextAt } from "../../tiles/context.ts";
import type { Bounds } from "../../tiles/geo.ts";
import { visitsIn } from "../../tiles/interest.ts";
import { isDark } from "../../tiles/sun.ts";
import type { MatrixAnswer, NearestAnswer, ReachAnswer, SurveyAnswer, WalkAnswer } from "./answers.ts";
import { Marks } from "./columns.ts";
import { Frontier } from "./frontier.ts";
import { Labels } from "./labels.ts";
import { loop } from "./loop.ts";
import { matrix } from "./matrix.ts";
import type { Outing } from "./outing.ts";
import { Passage } from "./passage.ts";
import { Pieces } from "./pieces.ts";
import type { Conditions, LoopQuery, MatrixQuery, ReachQuery, Region, RouteQuery, Waypoint } from "./queries.ts";
import { reach } from "./reach.ts";
import { route } from "./route.ts";
import { snap } from "./snap.ts";
import { survey } from "./survey.ts";
import { TileCache } from "./tile-cache.ts";
import { Trail } from "./trail.ts";
import { Tree } from "./tree.ts";
import { MissingTiles, View } from "./view.ts";
import { Visits } from "./visits.ts";

/** Leaves an isolate of 128 MB room for manifests, replies and garbage. */
const DEFAULT_CACHE_BYTES = 40 * 2 ** 20;

/**
 * Answers queries on any region. A query runs from start to finish without an await. If it comes to a tile that is not
 * loaded it stops, the engine reads what it asks for in one round, and it runs again.
 */
export class Engine {
  private readonly cache: TileCache;
  private readonly visits: Visits;
  private readonly outward = new Tree(new Frontier());
  private readonly homeward = new Tree(new Frontier());
  private readonly labels = new Labels();
  private readonly taken = new Marks();
  private readonly trail = new Trail();

  constructor(cacheBytes = DEFAULT_CACHE_BYTES) {
    this.cache = new TileCache(cacheBytes);
    this.visits = new Visits(this.cache.graph);
  }

  route(region: Region, query: RouteQuery): Promise<WalkAnswer> {
    return this.run(region, query, route);
  }

  loop(region: Region, query: LoopQuery): Promise<WalkAnswer> {
    return this.run(region, query, loop);
  }

  reach(region: Region, query: ReachQuery): Promise<ReachAnswer> {
    return this.run(region, query, reach);
  }

  matrix(region: Region, query: MatrixQuery): Promise<MatrixAnswer> {
    return this.run(region, query, matrix);
  }

  nearest(region: Region, query: Conditions & Waypoint): Promise<NearestAnswer> {
    return this.run(region, query, (outing) => {
      const { context, dark, timeS, passage } = outing;
      const snapped = snap(outing, query, "the point");
      return { snapped, context, dark, lastDepartureS: timeS + passage.staysOpenS(snapped.way.schedule) };
    });
  }

  survey(region: Region, query: Conditions & { bounds: Bounds }): Promise<SurveyAnswer> {
    return this.run(region, query, (outing) => survey(outing, query.bounds));
  }

  private async run<Query extends Conditions, Answer>(
    region: Region,
    query: Query,
    answer: (outing: Outing, query: Query) => Answer,
  ): Promise<Answer> {
    let held: Map<number, Uint8Array> | undefined;
    for (;;) {
      const outing = this.begin(region, query);
      let wanted: number[];
      try {
        return answer(outing, query);
      } catch (error) {
        if (!(error instanceof MissingTiles)) throw error;
        wanted = error.tiles;
      } finally {
        outing.pieces.release();
      }
      held ??= new Map();
      const heldBefore = held.size;
      await this.cache.fetch(region, wanted, held);
      if (held.size === heldBefore) throw new Error("The tile index does not cover the graph.");
      this.cache.join(region, held);
    }
  }

  private begin(region: Region, { timeS, weather, familiarity, avoidSteps, visitsOf }: Conditions): Outing {
    const { cache, visits, outward, homeward, labels, taken, trail } = this;
    const { graph } = cache;
    const { manifest } = region;
    const { clock, vicinityM } = manifest;
    const [lon, lat] = region.entry.centre;
    const departure = { clock, timeS, lon, lat };
    const wallS = toWallS(clock, timeS);
    const context = contextAt(wallS, weather);
    const wallMinute = Math.floor(wallS / 60);
    visits.renew({ ofTraits: visitsIn(manifest.interest, context), ofId: visitsOf, departure, wallMinute, vicinityM });
    return {
      graph,
      manifest,
      view: new View(graph, cache.packOf(region), manifest),
      pieces: new Pieces(graph, vicinityM),
      passage: new Passage(graph, departure, avoidSteps),
      visits,
      timeS,
      context,
      dark: isDark(timeS, lon, lat),
      familiarity,
      forward: outward.frontier,
      backward: homeward.frontier,
      outward,
      homeward,
      labels,
      taken,
      trail,
    };
  }
}
