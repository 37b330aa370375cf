import type { MiddlewareHandler } from "hono";
import { type AppContext, type AppEnv, type RateLimiter, refuse } from "./respond.ts";

export interface GuardOptions {
  /** The origins whose pages may call the API. Any may, if this is absent or holds "*". */
  allowedOrigins?: string[];
}

/** Fifty points with every digit of a double, escaped, take about 2,200. */
const MAX_URL_LENGTH = 8192;
export const MAX_BODY_BYTES = 8192;

const PREFLIGHT_HEADERS = {
  "Access-Control-Allow-Methods": "GET, HEAD, POST",
  "Access-Control-Max-Age": "86400",
};

/** Refuses what no handler should see, answers preflights, and puts CORS headers on every reply. */
export function guard({ allowedOrigins = ["*"] }: GuardOptions): MiddlewareHandler<AppEnv> {
  const isOpen = allowedOrigins.includes("*");
  // An Origin header is in lower case and has no final slash, but a setting is often pasted with one.
  const listed = new Set(allowedOrigins.map((origin) => origin.trim().toLowerCase().replace(/\/$/, "")));
  return async (c, next) => {
    const { rateLimiter } = c.env;
    const origin = isOpen ? "*" : c.req.header("Origin");
    const isAllowed = isOpen || !origin || listed.has(origin) || origin === new URL(c.req.url).origin;
    if (!isAllowed) c.res = refuse(c, 403, "Forbidden", "Pages of this origin may not use this API.");
    else if (c.req.method === "OPTIONS") c.res = preflight(c);
    else if (c.req.url.length > MAX_URL_LENGTH) {
      c.res = refuse(c, 414, "BadRequest", `The URL must have at most ${MAX_URL_LENGTH} characters.`);
    } else if (rateLimiter && (await isOverLimit(c, rateLimiter))) c.res = tooManyRequests(c);
    else await next();

    const { headers } = c.res;
    if (!isOpen) headers.append("Vary", "Origin");
    if (!isAllowed || !origin) return;
    headers.set("Access-Control-Allow-Origin", origin);
    headers.set("Access-Control-Expose-Headers", "ETag, Retry-After, Server-Timing");
    headers.set("Timing-Allow-Origin", origin);
  };
}

function preflight(c: AppContext): Response {
  const asked = c.req.header("Access-Control-Request-Headers");
  const headers = { ...PREFLIGHT_HEADERS, ...(asked && { "Access-Control-Allow-Headers": asked }) };
  return new Response(null, { status: 204, headers });
}

/** A limiter that fails lets the request pass: it guards the bill, and must not take the service down. */
async function isOverLimit(c: AppContext, rateLimiter: RateLimiter): Promise<boolean> {
  const key = c.req.header("CF-Connecting-IP") ?? "unknown";
  const { success } = await rateLimiter.limit({ key }).catch(() => ({ success: true }));
  return !success;
}

function tooManyRequests(c: AppContext): Response {
  const response = refuse(c, 429, "TooManyRequests", "Too many requests. Try again in a minute.");
  // The longer of the binding's two periods.
  response.headers.set("Retry-After", "60");
  return response;
}
