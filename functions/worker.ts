import type { ExecutionContext, R2Bucket } from "@cloudflare/workers-types";
import { createApp } from "./http/app.ts";
import type { RateLimiter } from "./http/guards.ts";
import { edgeCache } from "./storage/edge-cache.ts";
import { r2Source } from "./storage/r2.ts";

/** The bindings and variables of wrangler.toml, where a variable may be written as text or as a bare value. */
interface Settings {
  BUCKET: R2Bucket;
  RATE_LIMITER?: RateLimiter;
  /** Origins, separated by commas. */
  ALLOWED_ORIGINS?: string | string[];
  WEATHER_CONTACT?: string;
  WEATHER_URL?: string;
  CATALOG_REFRESH_S?: string | number;
  LOG_REQUESTS?: string | boolean;
}

type App = ReturnType<typeof createApp>;

/** Cloudflare may hand a running isolate new settings, and then hands it a new object. */
const apps = new WeakMap<Settings, App>();

function appFor(settings: Settings): App {
  const { ALLOWED_ORIGINS, WEATHER_CONTACT, WEATHER_URL, CATALOG_REFRESH_S } = settings;
  const app = createApp({
    allowedOrigins: ALLOWED_ORIGINS ? String(ALLOWED_ORIGINS).split(",") : undefined,
    rateLimiter: settings.RATE_LIMITER,
    weather: WEATHER_CONTACT ? { contact: WEATHER_CONTACT, url: WEATHER_URL || undefined } : undefined,
    refreshS: Number(CATALOG_REFRESH_S) > 0 ? Number(CATALOG_REFRESH_S) : undefined,
    log: (line) => console.log(line),
    logRequests: String(settings.LOG_REQUESTS) === "true",
  });
  apps.set(settings, app);
  return app;
}

export default {
  fetch(request: Request, settings: Settings, context: ExecutionContext): Response | Promise<Response> {
    const app = apps.get(settings) ?? appFor(settings);
    return app.fetch(request, {
      source: r2Source(settings.BUCKET),
      cache: edgeCache((caches as CacheStorage & { default: Cache }).default, request.url),
      defer: (work: Promise<unknown>) => context.waitUntil(work),
    });
  },
};
