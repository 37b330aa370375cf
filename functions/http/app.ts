import { Hono } from "hono/tiny";
import type { InferOutput } from "valibot";
import { isochrone } from "../service/isochrone.ts";
import { matrix } from "../service/matrix.ts";
import { nearest } from "../service/nearest.ts";
import {
  isochroneParameters,
  loopParameters,
  matrixParameters,
  nearestParameters,
  routeParameters,
} from "../service/parameters.ts";
import { type ParameterSchema, parse } from "../service/parse.ts";
import { health, regions } from "../service/regions.ts";
import { createService, type ServiceOptions, type Session } from "../service/session.ts";
import { loop, route } from "../service/walks.ts";
import { type GuardOptions, guard } from "./guards.ts";
import { addMapRoutes } from "./map-routes.ts";
import { type LogOptions, observe } from "./observe.ts";
import { addOsrmRoutes } from "./osrm.ts";
import { type AppContext, type AppEnv, GPX_TYPE, queryOf, refuse, send, sendError, sendJson } from "./respond.ts";

export type AppOptions = ServiceOptions & GuardOptions & LogOptions;

/** The whole API. Call it as `app.fetch(request, { source })`. */
export function createApp(options: AppOptions = {}): Hono<AppEnv> {
  const app = new Hono<AppEnv>();
  app.use(observe(createService(options), options), guard(options));

  app.get("/v1/route", handler(routeParameters, route));
  app.get("/v1/loop", handler(loopParameters, loop));
  app.get("/v1/isochrone", handler(isochroneParameters, isochrone));
  app.get("/v1/matrix", handler(matrixParameters, matrix));
  app.get("/v1/nearest", handler(nearestParameters, nearest));
  app.get("/v1/regions", async (c) => sendJson(c, await regions(c.get("session"))));
  addMapRoutes(app);
  addOsrmRoutes(app);
  app.get("/health", async (c) =>
    Response.json(await health(c.get("session")), { headers: { "Cache-Control": "no-store" } }),
  );
  // Imported on demand, to keep the reply schemas out of an isolate's start-up.
  app.get("/openapi.json", async (c) => sendJson(c, (await import("./openapi.ts")).describeApi()));

  app.notFound(notFound);
  app.onError(sendError);
  return app;
}

function handler<Schema extends ParameterSchema>(
  schema: Schema,
  answer: (session: Session, parsed: InferOutput<Schema>) => Promise<object | string>,
): (c: AppContext) => Promise<Response> {
  return async (c) => {
    const body = await answer(c.get("session"), parse(schema, queryOf(c)));
    return typeof body === "string" ? send(c, body, GPX_TYPE) : sendJson(c, body);
  };
}

function notFound(c: AppContext): Response {
  if (c.req.method === "GET" || c.req.method === "HEAD") {
    return refuse(c, 404, "NotFound", "There is no such endpoint. /openapi.json lists them all.");
  }
  const response = refuse(c, 405, "MethodNotAllowed", "Use GET. Only the OSRM services also take POST.");
  response.headers.set("Allow", "GET, HEAD, OPTIONS");
  return response;
}
