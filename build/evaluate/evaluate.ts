import { basename } from "node:path";
import { RamblaError } from "../../tiles/errors.ts";
import { seededRandom } from "../../tiles/random.ts";
import { readCheckins } from "../interest/inputs/checkins.ts";
import { readWeather } from "../interest/inputs/weather.ts";
import { boundsOfShape } from "../math/bounds.ts";
import { sum } from "../math/statistics.ts";
import { readMap } from "../osm/read.ts";
import { clockOf } from "../pack/region.ts";
import { buildNetwork } from "../streets/build.ts";
import { Judge } from "./desirability.ts";
import { METHOD_KEYS, type Walkers, walkersOf } from "./methods.ts";
import { drawPairs, type Pair } from "./pairs.ts";
import { type Results, summarise, type Trial } from "./results.ts";
import { type City, prepareStudy } from "./study.ts";

export interface EvaluationOptions {
  checkins: string;
  columns?: string;
  weather?: string;
  weatherColumns?: string;
  timeZone?: string;
  pairs: number;
  detourM: number;
  seed: number;
  progress?: (message: string) => void;
}

/** It holds aggregates only: no venue, user or walk. */
export interface Evaluation extends Results {
  setup: {
    map: string;
    checkins: number;
    judgedVenues: number;
    heldOutContexts: number;
    heldOutCheckins: number;
    walks: number;
    /** Pairs that are left out because no walk joined them at that hour. */
    unanswered: number;
    detourM: number;
    seed: number;
  };
}

/** Packing costs so little that 2,000 pairs leave it uncertain by several points; six times as many, by under two. */
const PACKING_MULTIPLE = 6;

async function readCity(mapPath: string, options: EvaluationOptions): Promise<City> {
  const map = await readMap(mapPath);
  const clock = clockOf(map, options.timeZone);
  const network = buildNetwork(map);
  if (network.edges.length === 0) throw new RamblaError("BadInput", "The map has no way that a person can walk.");
  const bounds = network.edges.reduce((box, { shape }) => boundsOfShape(shape, box), boundsOfShape([]));
  const reading = { clock, bounds, progress: options.progress };
  const checkins = readCheckins(options.checkins, { ...reading, columns: options.columns });
  const history = options.weather
    ? readWeather(options.weather, { ...reading, columns: options.weatherColumns })
    : undefined;
  return { map, bounds, clock, network, checkins, history };
}

/** Deals the pairs out to the held-out contexts in turn, and walks each by these methods. */
async function runTrials<Key extends keyof Walkers>(
  walkersByContext: Walkers[],
  judge: Judge,
  pairs: Pair[],
  methods: Key[],
): Promise<Trial<Key>[]> {
  const trials: Trial<Key>[] = [];
  for (const [index, pair] of pairs.entries()) {
    const context = index % walkersByContext.length;
    const walks = {} as Trial<Key>["walks"];
    try {
      for (const method of methods)
        walks[method] = judge.passing((await walkersByContext[context][method](pair)).coordinates);
      trials.push({ context, density: pair.density, walks });
    } catch (error) {
      if (!(error instanceof RamblaError)) throw error;
    }
  }
  return trials;
}

/** The routing paper's section 4, on any map and check-ins. The same files and seed give the same result. */
export async function evaluate(mapPath: string, options: EvaluationOptions): Promise<Evaluation> {
  const { pairs, detourM, seed, progress } = options;
  const random = seededRandom(seed);
  progress?.("Reading the map and the check-ins");
  const city = await readCity(mapPath, options);
  progress?.("Training without the held-out contexts");
  const study = prepareStudy(city, random);
  progress?.(`Walking ${pairs} pairs in ${study.contexts.length} contexts`);
  const judge = new Judge(study.positions);
  const drawn = drawPairs(city.network, judge, PACKING_MULTIPLE * pairs, random);
  const walkers = study.contexts.map(walkersOf(city, study, detourM));
  const trials = await runTrials(walkers, judge, drawn.slice(0, pairs), METHOD_KEYS);
  progress?.(`Walking ${drawn.length} pairs before and after packing`);
  const packingTrials = await runTrials(walkers, judge, drawn, ["shortest", "ours", "exact"]);
  return {
    setup: {
      map: basename(mapPath),
      checkins: city.checkins.timeS.length,
      judgedVenues: study.positions.length,
      heldOutContexts: study.contexts.length,
      heldOutCheckins: sum(study.contexts.map(({ visits }) => sum(visits))),
      walks: trials.length,
      unanswered: pairs - trials.length,
      detourM,
      seed,
    },
    ...summarise(study, trials, packingTrials),
  };
}
