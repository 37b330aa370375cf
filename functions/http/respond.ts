import type { Context } from "hono";
import { type ErrorCode, RamblaError } from "../../tiles/errors.ts";
import type { Session } from "../service/session.ts";
import type { AccessOptions } from "../storage/access.ts";
import { entityTag, matchesTag, maxAgeS } from "./caching.ts";

/** The shape of Cloudflare's rate-limit binding. */
export interface RateLimiter {
  limit(options: { key: string }): Promise<{ success: boolean }>;
}

export interface AppEnv {
  /** These come with each request, because a Worker's bindings and lifetime do. */
  Bindings: AccessOptions & { rateLimiter?: RateLimiter };
  Variables: { session: Session; errorCode?: string };
}
export type AppContext = Context<AppEnv>;

export const JSON_TYPE = "application/json";
export const GPX_TYPE = "application/gpx+xml";
export const TILE_TYPE = "application/vnd.mapbox-vector-tile";

const STATUSES: Record<ErrorCode, number> = {
  BadRequest: 400,
  BadInput: 400,
  OutsideCoverage: 422,
  NoRoute: 422,
  TooFar: 422,
  StorageUnavailable: 503,
};

export function queryOf({ req: { url } }: AppContext): URLSearchParams {
  const start = url.indexOf("?");
  return new URLSearchParams(start < 0 ? "" : url.slice(start));
}

/** A successful reply, cacheable for as long as what the session found stays right. */
export function send(c: AppContext, body: string | Uint8Array, type: string): Response {
  const session = c.get("session");
  const tag = entityTag(session, body);
  const headers: Record<string, string> = { ETag: tag, "Cache-Control": `public, max-age=${maxAgeS(session)}` };
  if (c.req.method !== "POST" && matchesTag(c.req.header("If-None-Match"), tag)) {
    return new Response(null, { status: 304, headers });
  }
  if (body.length === 0) return new Response(null, { status: 204, headers });
  headers["Content-Type"] = type;
  if (type === GPX_TYPE) headers["Content-Disposition"] = 'attachment; filename="walk.gpx"';
  return new Response(body as BodyInit, { headers });
}

export function sendJson(c: AppContext, body: object): Response {
  return send(c, JSON.stringify(body), JSON_TYPE);
}

export function refuse(c: AppContext, status: number, code: string, message: string): Response {
  c.set("errorCode", code);
  return Response.json({ code, message }, { status, headers: { "Cache-Control": "no-store" } });
}

export function sendError(error: Error, c: AppContext): Response {
  if (!(error instanceof RamblaError)) return refuse(c, 500, "InternalError", "Rambla failed on this request.");
  const response = refuse(c, STATUSES[error.code], error.code, error.message);
  if (response.status === 503) response.headers.set("Retry-After", "5");
  return response;
}
