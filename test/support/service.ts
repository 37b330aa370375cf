import { parseMap, readMap } from "../../build/osm/read.ts";
import type { BuildOptions, BuiltRegion } from "../../build/pack/options.ts";
import { buildRegion } from "../../build/pack/region.ts";
import { type AppOptions, createApp } from "../../functions/http/app.ts";
import type { AppEnv } from "../../functions/http/respond.ts";
import type { WalkFeature } from "../../functions/service/replies.ts";
import { createRouter } from "../../functions/service/router.ts";
import { MemorySource } from "../../functions/storage/memory.ts";

/** A Wednesday noon, so that a test of `route` which names no time does not depend on when it runs. */
export const NOON = "2026-05-13T12:00";

/** Builds OSM XML, or the map at a path. */
export async function buildMap(xmlOrPath: string, options: Partial<BuildOptions> = {}): Promise<BuiltRegion> {
  const isXml = xmlOrPath.trimStart().startsWith("<");
  const map = await (isXml ? parseMap(Buffer.from(xmlOrPath), "drawing") : readMap(xmlOrPath));
  return buildRegion(map, { name: "test", ...options });
}

/** Spells a point as "lon,lat", a list with commas, and a list of points with semicolons. */
export function urlOf(path: string, parameters: Record<string, unknown> = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value === undefined) continue;
    query.append(name, Array.isArray(value) && Array.isArray(value[0]) ? value.join(";") : String(value));
  }
  return `http://localhost${path}${query.size > 0 ? `?${query}` : ""}`;
}

/** The real handler and the library over regions in memory, each with caches of its own. */
export function serveBuilt(regions: BuiltRegion[], options: AppOptions & Partial<AppEnv["Bindings"]> = {}) {
  const source = new MemorySource(regions);
  const app = createApp(options);
  const router = createRouter(options.source ?? source, options);
  const get = async (path: string, parameters?: Record<string, unknown>, init?: RequestInit) =>
    app.fetch(new Request(urlOf(path, parameters), init), { source, ...options });

  /** The body of a successful reply. Any other throws, with its `status`, `code` and `message`. */
  async function json(path: string, parameters?: Record<string, unknown>): Promise<any> {
    const response = await get(path, parameters);
    const body = await response.json();
    if (!response.ok) throw Object.assign(new Error(body.message), body, { status: response.status });
    return body;
  }

  /** The recommended walk's properties, with its `coordinates`. */
  async function route(parameters: Record<string, unknown>) {
    const [walk]: WalkFeature[] = (await json("/v1/route", { time: NOON, ...parameters })).features;
    return { ...walk.properties, coordinates: walk.geometry.coordinates };
  }

  return { get, json, route, app, router, source };
}

export async function serveMap(xmlOrPath: string, options?: Partial<BuildOptions>) {
  const built = await buildMap(xmlOrPath, options);
  return { ...serveBuilt([built]), built };
}

/** `urlOf` without an origin, for a real server. */
export const pathOf = (path, parameters?) => urlOf(path, parameters).replace("http://localhost", "");
