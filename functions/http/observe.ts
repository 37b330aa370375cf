import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { RamblaError } from "../../tiles/errors.ts";
import { type Service, Session } from "../service/session.ts";
import { Access } from "../storage/access.ts";
import type { AppContext, AppEnv } from "./respond.ts";

export interface LogOptions {
  /** Takes one JSON line at a time. */
  log?: (line: string) => void;
  /** Whether to log every request, and not only the server's failures. */
  logRequests?: boolean;
}

/** Gives each request its session, and reports what it cost in Server-Timing and the log. */
export function observe(service: Service, { log, logRequests }: LogOptions): MiddlewareHandler<AppEnv> {
  return async (c, next) => {
    const access = new Access(c.env);
    const startMs = performance.now();
    c.set("session", new Session(service, access));
    await next();
    const durationMs = (performance.now() - startMs).toFixed(2);
    const storage = `reads=${access.reads} cached=${access.cacheHits} bytes=${access.bytes}`;
    c.res.headers.set("Server-Timing", `total;dur=${durationMs}, storage;desc="${storage}"`);
    if (logRequests || c.res.status >= 500) log?.(JSON.stringify(logEntry(c, Number(durationMs))));
  };
}

/** Paths, queries and the messages of refusals can all say where someone is, so none of them is logged. */
function logEntry(c: AppContext, durationMs: number): object {
  const { access, outcomes } = c.get("session");
  return {
    event: "request",
    endpoint: routePath(c),
    status: c.res.status,
    code: c.get("errorCode"),
    pack: outcomes[0]?.region.entry.pack,
    durationMs,
    reads: access.reads,
    cacheHits: access.cacheHits,
    bytes: access.bytes,
    problem: c.error && c.res.status >= 500 ? problemOf(c.error) : undefined,
  };
}

function problemOf(error: Error): string {
  if (error instanceof RamblaError) return error.cause ? `${error.message} ${error.cause}` : error.message;
  // A bug's message may quote any value.
  return (error.stack ?? String(error)).replace(/\d+\.\d{2,}/g, "#");
}
