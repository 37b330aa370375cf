import type { Clock } from "../../tiles/clock.ts";
import type { Context } from "../../tiles/context.ts";
import type { Bounds, LonLat } from "../../tiles/geo.ts";
import { type Estimate, estimateFromCheckins, tallyAround } from "../interest/estimate.ts";
import { trainFactorization } from "../interest/factorization.ts";
import type { Checkins } from "../interest/inputs/checkins.ts";
import type { WeatherHistory } from "../interest/inputs/weather.ts";
import { contains } from "../math/bounds.ts";
import type { OsmMap } from "../osm/map.ts";
import type { Network } from "../streets/network.ts";
import { holdOut, type TestContext } from "./holdout.ts";

export interface City {
  map: OsmMap;
  bounds: Bounds;
  clock: Clock;
  network: Network;
  checkins: Checkins;
  history: WeatherHistory | undefined;
}

/** A score for each judged venue. */
export type Predictor = (context: Context) => Float64Array;

/** The held-out check-ins, and the models that were trained without them. */
export interface Study {
  contexts: TestContext[];
  /** Check-ins in all other contexts, by judged venue. */
  popularity: Float64Array;
  /** The judged venues: attractions on the map that pass the privacy rule. */
  positions: LonLat[];
  estimate: Estimate;
  /** Our estimate of visits; 0 for a venue that it leaves out. */
  ours: Predictor;
  /** The factorization machine's raw scores by its number of factors; -Infinity for a venue that it never saw. */
  machines: Map<number, Predictor>;
}

/** The number of factors that the paper found best. */
export const PAPER_FACTORS = 30;
const FACTOR_COUNTS = [2, 4, 8, 16, PAPER_FACTORS, 50];

export function prepareStudy({ map, bounds, clock, checkins, history }: City, random: () => number): Study {
  const everything = tallyAround(map, clock, checkins, history);
  const judged = everything.venues.filter(({ source, isPublic }) => {
    const { lon, lat } = checkins.venues[source];
    return isPublic && contains(bounds, lon, lat);
  });
  const holdout = holdOut(everything, judged, clock, random);

  /** Reorders a model's scores from its own list of venues to the judged ones. */
  const align = (
    sources: number[],
    scoresIn: (context: Context) => (venue: number) => number,
    absent: number,
  ): Predictor => {
    const indexOf = new Map(sources.map((source, index) => [source, index]));
    return (context) => {
      const scoreOf = scoresIn(context);
      return Float64Array.from(judged, ({ source }) => {
        const index = indexOf.get(source);
        return index === undefined ? absent : scoreOf(index);
      });
    };
  };
  const options = { heldOut: holdout.isHeldOut };
  const estimate = estimateFromCheckins(map, clock, checkins, history, options);
  const training = tallyAround(map, clock, checkins, history, options);
  // A venue that passes the privacy rule only through held-out check-ins is sure to have some, so no method may know it.
  const trained = training.venues.map(({ source, isPublic }) => (isPublic ? source : -1));
  const countOf = (venue: number): number => training.venues[venue].end - training.venues[venue].first;
  return {
    contexts: holdout.contexts,
    popularity: align(trained, () => countOf, 0)(holdout.contexts[0].context),
    positions: judged.map(({ source }) => [checkins.venues[source].lon, checkins.venues[source].lat]),
    estimate,
    ours: align(estimate.sourceVenue, estimate.exactVisits, 0),
    machines: new Map(
      FACTOR_COUNTS.map((factors) => [
        factors,
        align(trained, trainFactorization(training, factors).scoresIn, -Infinity),
      ]),
    ),
  };
}
