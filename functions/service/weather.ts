import * as v from "valibot";
import type { RegionEntry } from "../../tiles/catalog.ts";
import { HOUR_S } from "../../tiles/clock.ts";
import type { Weather } from "../../tiles/context.ts";
import { wrapLon } from "../../tiles/geo.ts";
import { skyOf } from "../../tiles/sky.ts";
import type { Access } from "../storage/access.ts";

export interface WeatherOptions {
  /** An email address or a web site. MET Norway's terms require one in every request. */
  contact: string;
  /** Replaces MET Norway's compact location forecast, for a proxy. */
  url?: string;
}

export interface LiveWeather {
  /** Undefined while there is no forecast for the time. */
  weather: Weather | undefined;
  /** When the forecast may next be replaced. */
  expiresS: number;
  /** The end of the forecast's period that holds the time. */
  periodEndS: number;
}

interface Forecast {
  periods: { startS: number; endS: number; weather: Weather }[];
  lastModified: string | null;
  /** Nothing is asked of MET Norway before this. */
  nextFetchS: number;
  isFetching: boolean;
}

export const WEATHER_ATTRIBUTION = "Weather from MET Norway, CC BY 4.0";
const MET_URL = "https://api.met.no/weatherapi/locationforecast/2.0/compact";
const TIMEOUT_S = 10;
/** The wait after a failure, throttling included, and after a reply with no usable Expires. */
const RETRY_S = 600;

const summary = v.optional(v.object({ summary: v.object({ symbol_code: v.string() }) }));
const instant = v.object({ details: v.object({ cloud_area_fraction: v.optional(v.number()) }) });
const timeStep = v.object({
  time: v.string(),
  data: v.object({ instant, next_1_hours: summary, next_6_hours: summary }),
});
const metReply = v.object({ properties: v.object({ timeseries: v.array(timeStep) }) });

/** One forecast a region, fetched behind requests, so that no request waits and no user's position leaves. */
export class Forecasts {
  private readonly options: WeatherOptions;
  private readonly byRegion = new Map<string, Forecast>();

  constructor(options: WeatherOptions) {
    this.options = options;
  }

  at(access: Access, entry: RegionEntry, timeS: number, nowS: number): LiveWeather {
    const forecast = this.byRegion.get(entry.name) ?? {
      periods: [],
      lastModified: null,
      nextFetchS: 0,
      isFetching: false,
    };
    if (nowS >= forecast.nextFetchS) {
      this.byRegion.set(entry.name, forecast);
      forecast.nextFetchS = nowS + RETRY_S;
      forecast.isFetching = true;
      access.defer(this.update(forecast, entry));
    }
    const period = forecast.periods.find(({ startS, endS }) => startS <= timeS && timeS < endS);
    return {
      weather: period?.weather,
      expiresS: forecast.isFetching ? nowS : forecast.nextFetchS,
      periodEndS: period?.endS ?? Infinity,
    };
  }

  private async update(forecast: Forecast, entry: RegionEntry): Promise<void> {
    const warn = (problem: string): void =>
      console.warn(JSON.stringify({ event: "weather", region: entry.name, problem }));
    try {
      const response = await this.request(entry, forecast.lastModified);
      if (response.status === 203) warn("MET Norway is retiring this version of its API.");
      if (response.ok) {
        forecast.periods = periodsOf(v.parse(metReply, await response.json()));
        forecast.lastModified = response.headers.get("Last-Modified");
      } else if (response.status !== 304) {
        await response.body?.cancel();
        return warn(`MET Norway answered ${response.status}.`);
      }
      const expiresS = Date.parse(response.headers.get("Expires") ?? "") / 1000;
      if (expiresS > Date.now() / 1000) forecast.nextFetchS = expiresS;
    } catch (error) {
      warn(String(error));
    } finally {
      forecast.isFetching = false;
    }
  }

  private request({ centre: [lon, lat] }: RegionEntry, lastModified: string | null): Promise<Response> {
    const url = new URL(this.options.url ?? MET_URL);
    // The terms allow four decimals. Two are a kilometre, as fine as the forecast's grid.
    url.searchParams.set("lat", lat.toFixed(2));
    url.searchParams.set("lon", wrapLon(lon).toFixed(2));
    const init = {
      headers: {
        "User-Agent": `Rambla ${this.options.contact}`,
        ...(lastModified && { "If-Modified-Since": lastModified }),
      },
      signal: AbortSignal.timeout(TIMEOUT_S * 1000),
      // On Cloudflare, the isolates of a data centre then share one reply until it expires.
      cf: { cacheEverything: true },
    };
    return fetch(url, init);
  }
}

/** A forecast is hourly for its first days and six-hourly after that. Its last step only ends the one before. */
function periodsOf({ properties }: v.InferOutput<typeof metReply>): Forecast["periods"] {
  return properties.timeseries.flatMap(({ time, data }) => {
    const symbol = (data.next_1_hours ?? data.next_6_hours)?.summary.symbol_code;
    const weather = symbol && classify(symbol, data.instant.details.cloud_area_fraction);
    const startS = Date.parse(time) / 1000;
    return weather ? [{ startS, endS: startS + (data.next_1_hours ? 1 : 6) * HOUR_S, weather }] : [];
  });
}

/** Symbols run from "fair_day" to "heavysleetshowersandthunder_night". */
function classify(symbol: string, cloudPercent: number | undefined): Weather | undefined {
  if (/snow|sleet/.test(symbol)) return "snow";
  if (symbol.includes("rain")) return "rain";
  if (symbol === "fog") return "fog";
  return cloudPercent === undefined ? undefined : skyOf(cloudPercent / 100);
}
