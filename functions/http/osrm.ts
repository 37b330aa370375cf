import { decode } from "@googlemaps/polyline-codec/dist/index.esm.js";
import type { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { InferOutput } from "valibot";
import { type ErrorCode, RamblaError } from "../../tiles/errors.ts";
import type { Snapped } from "../routing/answers.ts";
import { MAX_ALTERNATIVES, MAX_MATRIX_POINTS, MAX_VIA_POINTS } from "../routing/limits.ts";
import { findMatrix, presentCells } from "../service/matrix.ts";
import { findNearby } from "../service/nearby.ts";
import { matrixParameters, nearestParameters, routeParameters } from "../service/parameters.ts";
import { type ParameterSchema, parse } from "../service/parse.ts";
import type { Session } from "../service/session.ts";
import { findRoute, walkerOf } from "../service/walks.ts";
import { MAX_BODY_BYTES } from "./guards.ts";
import { MAX_NEAREST, nearestOptions, routeOptions, tableOptions } from "./osrm-options.ts";
import { isAnnotated, osrmRoute, osrmWaypoint } from "./osrm-reply.ts";
import { type AppContext, type AppEnv, queryOf, refuse, sendJson } from "./respond.ts";

/** A refusal in OSRM's own terms. */
class OsrmError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

const OSRM_CODES: Partial<Record<ErrorCode, string>> = {
  BadRequest: "InvalidValue",
  OutsideCoverage: "NoSegment",
  NoRoute: "NoRoute",
  TooFar: "TooBig",
};

/** Coordinates stay as text, for the schemas of our own endpoints to read. */
type OsrmService = (session: Session, coordinates: string[], query: URLSearchParams) => Promise<object>;

export function addOsrmRoutes(app: Hono<AppEnv>): void {
  const limit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: (c) => refuse(c, 413, "TooBig", `The body must have at most ${MAX_BODY_BYTES} bytes.`),
  });
  for (const [name, service] of Object.entries({ route, table, nearest })) {
    app.on(["GET", "POST"], `/${name}/*`, limit, (c) => serve(c, service));
  }
  app.on(["GET", "POST"], ["/match/*", "/trip/*", "/tile/*"], (c) =>
    refuse(c, 400, "InvalidService", "The services are route, table and nearest."),
  );
}

async function serve(c: AppContext, service: OsrmService): Promise<Response> {
  const query = queryOf(c);
  if (c.req.method === "POST") {
    for (const [name, value] of new URLSearchParams(await c.req.text())) query.append(name, value);
  }
  try {
    const body = await service(c.get("session"), coordinatesOf(c.req.url, query), query);
    const skipped = query.get("skip_waypoints") === "true" && {
      waypoints: undefined,
      sources: undefined,
      destinations: undefined,
    };
    return sendJson(c, { code: "Ok", ...body, ...skipped });
  } catch (error) {
    const code = error instanceof RamblaError ? OSRM_CODES[error.code] : error instanceof OsrmError && error.code;
    if (!code) throw error;
    return refuse(c, 400, code, (error as Error).message);
  }
}

/** From /{service}/v1/{profile}/{coordinates}[.json], or from a form. Any profile means walking. */
function coordinatesOf(url: string, query: URLSearchParams): string[] {
  const [, , version, profile, ...rest] = new URL(url).pathname.split("/");
  if (version && version !== "v1") throw new OsrmError("InvalidVersion", "The only version is v1.");
  // Maps written for Mapbox name a profile in two parts, as in mapbox/walking.
  const inPath = rest.find((part) => /[,%(]/.test(part));
  const text = inPath ? percentDecoded(inPath).replace(/\.json$/, "") : query.get("coordinates");
  if (!profile || !text) throw new OsrmError("InvalidUrl", "The path must be /{service}/v1/{profile}/{coordinates}.");
  const [, six, encoded] = /^polyline(6?)\((.*)\)$/.exec(text) ?? [];
  if (/(^|;)(;|$)/.test(text)) throw new OsrmError("InvalidValue", "Every coordinate must be lon,lat.");
  return encoded ? decode(encoded, six ? 6 : 5).map(([lat, lon]) => `${lon},${lat}`) : text.split(";");
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new OsrmError("InvalidUrl", "The coordinates hold a broken percent escape.");
  }
}

/** Reads the options that a schema knows and passes over the rest, since clients send many that mean nothing here. */
function read<Schema extends ParameterSchema>(
  schema: Schema,
  query: URLSearchParams,
  overrides: Record<string, unknown> = {},
): InferOutput<Schema> {
  const known = [...query].filter(([name]) => Object.hasOwn(schema.entries, name) && !Object.hasOwn(overrides, name));
  if (query.get("exclude")?.split(",").includes("ferry")) known.push(["avoid", "ferries"]);
  return parse(schema, [...known, ...Object.entries(overrides)]);
}

function checkCount(coordinates: string[], least: number, most: number): void {
  if (coordinates.length >= least && coordinates.length <= most) return;
  const code = coordinates.length > most && most > 1 ? "TooBig" : "InvalidOptions";
  throw new OsrmError(code, `The number of coordinates must be ${least === most ? most : `from ${least} to ${most}`}.`);
}

/** No point is beyond a radius that is empty or "unlimited". */
function isBeyond({ distanceM }: Snapped, radius = ""): boolean {
  return distanceM > Number.parseFloat(radius);
}

/** `indices` says which coordinate each snapped point came from. */
function checkRadiuses(radiuses: string[] | undefined, snapped: Snapped[], indices?: number[]): void {
  for (const [i, spot] of snapped.entries()) {
    const index = indices?.[i] ?? i;
    if (isBeyond(spot, radiuses?.[index])) {
      throw new OsrmError("NoSegment", `Coordinate ${index} has no way within its radius.`);
    }
  }
}

async function route(session: Session, coordinates: string[], query: URLSearchParams): Promise<object> {
  checkCount(coordinates, 2, MAX_VIA_POINTS + 2);
  const options = read(routeOptions, query);
  const { alternatives = "false", waypoints = coordinates.map((_, i) => i) } = options;
  const isInOrder = waypoints.every((index, i) => (i === 0 ? index === 0 : index > waypoints[i - 1]));
  if (!isInOrder || waypoints.at(-1) !== coordinates.length - 1) {
    throw new OsrmError("InvalidValue", '"waypoints" must rise from the first coordinate to the last.');
  }
  const parameters = read(routeParameters, query, {
    from: coordinates[0],
    to: coordinates.at(-1),
    via: coordinates.slice(1, -1).join(";"),
    alternatives: alternatives === "true" ? MAX_ALTERNATIVES : Math.min(MAX_ALTERNATIVES, Number(alternatives) || 0),
    format: undefined,
  });
  const outcome = await findRoute(session, { ...parameters, steps: parameters.steps || isAnnotated(options) });
  const { snapped } = outcome.answer;
  checkRadiuses(options.radiuses, snapped);
  const walker = parameters.steps ? walkerOf(outcome, parameters) : undefined;
  return {
    routes: outcome.answer.walks.map((walk) => osrmRoute(walk, waypoints, options, walker)),
    waypoints: waypoints.map((index) => osrmWaypoint(snapped[index])),
  };
}

async function table(session: Session, coordinates: string[], query: URLSearchParams): Promise<object> {
  checkCount(coordinates, 2, 2 * MAX_MATRIX_POINTS);
  const { annotations = ["duration"], scale_factor: factor, radiuses } = read(tableOptions, query);
  const [sources, destinations] = ["sources", "destinations"].map((name) => {
    const text = query.get(name)?.replace(/^all$/, "");
    checkCount(text ? text.split(";") : coordinates, 1, MAX_MATRIX_POINTS);
    return text;
  });
  const parameters = read(matrixParameters, query, { points: coordinates.join(";"), sources, destinations });
  const { answer } = await findMatrix(session, parameters);
  checkRadiuses(radiuses, answer.sources, parameters.sources);
  checkRadiuses(radiuses, answer.destinations, parameters.destinations);
  return {
    durations: annotations.includes("duration") ? presentCells(answer.durationsS, factor) : undefined,
    distances: annotations.includes("distance") ? presentCells(answer.distancesM) : undefined,
    sources: answer.sources.map(osrmWaypoint),
    destinations: answer.destinations.map(osrmWaypoint),
  };
}

async function nearest(session: Session, coordinates: string[], query: URLSearchParams): Promise<object> {
  checkCount(coordinates, 1, 1);
  const { radiuses, number = 1 } = read(nearestOptions, query);
  if (number > MAX_NEAREST) throw new OsrmError("TooBig", `"number" must be at most ${MAX_NEAREST}.`);
  const { answer } = await findNearby(session, read(nearestParameters, query, { point: coordinates[0] }), number);
  checkRadiuses(radiuses, answer.spots.slice(0, 1));
  return { waypoints: answer.spots.filter((spot) => !isBeyond(spot, radiuses?.[0])).map(osrmWaypoint) };
}
