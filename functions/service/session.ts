import type { RegionEntry } from "../../tiles/catalog.ts";
import { RamblaError } from "../../tiles/errors.ts";
import type { LonLat } from "../../tiles/geo.ts";
import type { Answer } from "../routing/answers.ts";
import { Engine } from "../routing/engine.ts";
import type { Conditions, Region } from "../routing/queries.ts";
import { type Access, MissingObjectError } from "../storage/access.ts";
import { Atlas, type AtlasOptions } from "../storage/atlas.ts";
import { coverageError, regionsCovering } from "../storage/coverage.ts";
import type { ParsedContext } from "./parameters.ts";
import { instantOf } from "./time.ts";
import { Forecasts, type LiveWeather, type WeatherOptions } from "./weather.ts";

export interface ServiceOptions extends AtlasOptions {
  /** The bound on decoded tiles kept in memory. */
  cacheBytes?: number;
  /** Turns on live weather for requests that name none. */
  weather?: WeatherOptions;
}

/** What outlives a request. All of it is a cache: losing it changes no answer. */
export interface Service {
  atlas: Atlas;
  engine: Engine;
  forecasts: Forecasts | undefined;
}

export function createService(options: ServiceOptions = {}): Service {
  return {
    atlas: new Atlas(options),
    engine: new Engine(options.cacheBytes),
    forecasts: options.weather && new Forecasts(options.weather),
  };
}

export type Question<A extends Answer> = (engine: Engine, region: Region, conditions: Conditions) => Promise<A>;

/** An answer, with what it rests on. */
export interface Outcome<A extends Answer = Answer> {
  answer: A;
  region: Region;
  timeS: number;
  /** Whether the request left the time to the clock. */
  isNow: boolean;
  /** Set when it left the weather to the forecast. */
  live: LiveWeather | undefined;
}

/** One request: it finds the region, resolves the context there and puts a question to the engine. */
export class Session {
  readonly service: Service;
  readonly access: Access;
  readonly nowMs = Date.now();
  /** What was answered so far, from which HTTP derives how long the reply holds. */
  readonly outcomes: Outcome[] = [];

  constructor(service: Service, access: Access) {
    this.service = service;
    this.access = access;
  }

  entries(): RegionEntry[] | Promise<RegionEntry[]> {
    return this.service.atlas.regions(this.access, this.nowMs);
  }

  /** Runs the work on the catalog's regions, and once more if a pack was deleted since the catalog was read. */
  async withEntries<T>(work: (entries: RegionEntry[]) => Promise<T>): Promise<T> {
    const entries = await this.entries();
    try {
      return await work(entries);
    } catch (error) {
      if (!(error instanceof MissingObjectError)) throw error;
      const current = await this.service.atlas.refresh(this.access);
      if (current.some((entry) => entry.pack === error.key)) throw error;
      this.outcomes.length = 0;
      return work(current);
    }
  }

  /** Asks the best region for the points. Bounds are only boxes, so where that one has no way, the next is asked. */
  ask<A extends Answer>(points: LonLat[], context: ParsedContext, question: Question<A>): Promise<Outcome<A>> {
    return this.withEntries(async (entries) => {
      let refusal: RamblaError | undefined;
      for (const entry of regionsCovering(entries, points)) {
        try {
          return await this.askIn(entry, context, question);
        } catch (error) {
          if (!(error instanceof RamblaError && ["OutsideCoverage", "NoRoute"].includes(error.code))) throw error;
          if (refusal?.code !== "NoRoute") refusal = error;
        }
      }
      throw refusal ?? coverageError(entries, points);
    });
  }

  async askIn<A extends Answer>(
    entry: RegionEntry,
    context: ParsedContext,
    question: Question<A>,
  ): Promise<Outcome<A>> {
    const { atlas, engine, forecasts } = this.service;
    const { time, weather, familiarity = 0, avoid = [] } = context;
    const region = await atlas.open(this.access, entry);
    const nowS = Math.floor(this.nowMs / 1000);
    const timeS = time ? instantOf(time, region.manifest.clock) : nowS;
    const live = weather ? undefined : forecasts?.at(this.access, entry, timeS, nowS);
    const answer = await question(engine, region, {
      timeS,
      weather: weather === "average" ? undefined : (weather ?? live?.weather),
      familiarity,
      avoidSteps: avoid.includes("steps"),
      avoidFerries: avoid.includes("ferries"),
    });
    const outcome = { answer, region, timeS, isNow: !time, live };
    this.outcomes.push(outcome);
    return outcome;
  }
}
