import type { Walk, WalkAnswer } from "../../functions/routing/answers.ts";
import { Engine } from "../../functions/routing/engine.ts";
import type { Region, RouteQuery } from "../../functions/routing/queries.ts";
import { decodeManifest } from "../../tiles/manifest.ts";
import { openForS } from "../../tiles/schedule.ts";
import type { Venue } from "../../tiles/venue.ts";
import { scoredTraits } from "../interest/rules.ts";
import { sum } from "../math/statistics.ts";
import { DEFAULT_SPREAD, type Spread } from "../pack/options.ts";
import { packRegion } from "../pack/pack.ts";
import type { TestContext } from "./holdout.ts";
import type { Pair } from "./pairs.ts";
import { type City, PAPER_FACTORS, type Predictor, type Study } from "./study.ts";

export const METHODS = {
  shortest: "Shortest walk",
  paperPopular: "Popular walk, gamma rule",
  paper: "The paper's gamma rule",
  paperNear: "Gamma rule, our vicinity",
  popular: "Popular walk, our search",
  ours: "Rambla",
  oracle: "Oracle",
};
export type Method = keyof typeof METHODS;
export const METHOD_KEYS = Object.keys(METHODS) as Method[];
/** `exact` is Rambla with its estimates as they were before packing. */
export type Walkers = Record<Method | "exact", (pair: Pair) => Promise<Walk>>;

const PAPER_SPREAD: Spread = { ...DEFAULT_SPREAD, sigmaM: 200, lambda: 0.25 };
/** The paper's kernel has no floor. This one only keeps a street from costing nothing. */
const PAPER_FLOOR = 1e-3;
/** The paper gives no values. On Manhattan the rule gains as much from 0.05 as from 0.25, and a third less from 1. */
const GAMMAS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];

function pack({ clock, network }: City, { estimate }: Study, venues: Venue[], spread: Spread): Region {
  const interest = { model: estimate.model, venues };
  const { entry, pack } = packRegion({ name: "evaluation", date: null, clock, network, interest, spread });
  const manifest = decodeManifest(pack.subarray(entry.manifest.offset));
  const { offsets } = manifest.tiles;
  return {
    entry,
    manifest,
    readTiles: async (tiles) => tiles.map((tile) => pack.subarray(offsets[tile], offsets[tile + 1])),
  };
}

function withoutFloor(region: Region): Region {
  return { ...region, manifest: { ...region.manifest, kernelFloor: PAPER_FLOOR } };
}

/** The judged venues, scored by popularity, which sets the unit of equation 1's b for every baseline. */
function popularVenues({ positions, popularity }: Study): Venue[] {
  return positions.map(([lon, lat], venue) => {
    const place = { lon, lat, level: 0, category: "place" };
    return { ...place, traits: scoredTraits({ ...place, scores: [{ score: popularity[venue] }] }, 1) };
  });
}

/** Packs the regions once, and gives each method's walker for a context. */
export function walkersOf(city: City, study: Study, detourM: number): (test: TestContext) => Walkers {
  const { estimate, popularity } = study;
  const engine = new Engine();
  const ours = pack(city, study, estimate.venues, DEFAULT_SPREAD);
  const judged = pack(city, study, popularVenues(study), DEFAULT_SPREAD);
  const paper = withoutFloor(pack(city, study, popularVenues(study), PAPER_SPREAD));
  const paperNear = withoutFloor(judged);
  const inPackUnit = (scores: Float64Array): RouteQuery["visitsOf"] => {
    const scale = sum(popularity) / sum(scores);
    return (venue) => scale * scores[venue];
  };

  return ({ timeS, context, visits }) => {
    const byPopularity = inPackUnit(popularity);
    const byMachine = inPackUnit((study.machines.get(PAPER_FACTORS) as Predictor)(context).map(Math.exp));
    const byOracle = inPackUnit(visits);
    const exactVisits = estimate.exactVisits(context);
    const byExactModel = (venue: number): number => {
      const { schedule, lon, lat } = estimate.venues[venue];
      return schedule && openForS(schedule, { clock: city.clock, timeS, lon, lat }) === 0 ? 0 : exactVisits(venue);
    };
    // The paper evaluates for a resident, to whom turns cost nothing.
    const conditions = { timeS, weather: context.weather, familiarity: 1, avoidSteps: false, avoidFerries: true };

    const route = (region: Region, { from, to }: Pair, choice: Partial<RouteQuery>): Promise<WalkAnswer> =>
      engine.route(region, {
        ...conditions,
        waypoints: [{ point: from }, { point: to }],
        alternatives: 0,
        strides: false,
        ...choice,
      });
    const search = (region: Region, choice: Partial<RouteQuery>) => async (pair: Pair) =>
      (await route(region, pair, choice)).walks[0];
    const gammaRule = (region: Region, visitsOf: RouteQuery["visitsOf"]) => async (pair: Pair) => {
      for (const gamma of GAMMAS) {
        const { walks, shortest } = await route(region, pair, { gamma, visitsOf });
        if (walks[0].distanceM <= shortest.distanceM + detourM) return walks[0];
      }
      return search(region, { detourM: 0 })(pair);
    };
    return {
      shortest: search(ours, { detourM: 0 }),
      paperPopular: gammaRule(paper, byPopularity),
      paper: gammaRule(paper, byMachine),
      paperNear: gammaRule(paperNear, byMachine),
      popular: search(judged, { detourM, visitsOf: byPopularity }),
      ours: search(ours, { detourM }),
      exact: search(ours, { detourM, visitsOf: byExactModel }),
      oracle: search(judged, { detourM, visitsOf: byOracle }),
    };
  };
}
