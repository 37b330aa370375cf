import type { ExecutionContext, R2Bucket } from "@cloudflare/workers-types";
import { createApp } from "./http/app.ts";
import type { RateLimiter } from "./http/respond.ts";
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

let current: { key: string; app: App } | undefined;

/** The app holds the isolate's caches. Cloudflare may change a running isolate's variables, which then start a new one. */
function appFor({ ALLOWED_ORIGINS, WEATHER_CONTACT, WEATHER_URL, CATALOG_REFRESH_S, LOG_REQUESTS }: Settings): App {
  const key = `${ALLOWED_ORIGINS} ${WEATHER_CONTACT} ${WEATHER_URL} ${CATALOG_REFRESH_S} ${LOG_REQUESTS}`;
  if (current?.key === key) return current.app;
  const app = createApp({
    allowedOrigins: ALLOWED_ORIGINS ? String(ALLOWED_ORIGINS).split(",") : undefined,
    weather: WEATHER_CONTACT ? { contact: WEATHER_CONTACT, url: WEATHER_URL || undefined } : undefined,
    refreshS: Number(CATALOG_REFRESH_S) > 0 ? Number(CATALOG_REFRESH_S) : undefined,
    log: (line) => console.log(line),
    logRequests: String(LOG_REQUESTS) === "true",
  });
  current = { key, app };
  return app;
}

export default {
  fetch(request: Request, settings: Settings, context: ExecutionContext): Response | Promise<Response> {
    return appFor(settings).fetch(request, {
      rateLimiter: settings.RATE_LIMITER,
      source: r2Source(settings.BUCKET),
      cache: edgeCache((caches as CacheStorage & { default: Cache }).default, request.url),
      defer: (work: Promise<unknown>) => context.waitUntil(work),
    });
  },
};
