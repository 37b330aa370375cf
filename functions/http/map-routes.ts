import type { Hono } from "hono";
import { contextParameters } from "../service/parameters.ts";
import { parse } from "../service/parse.ts";
import { encodeLayers, parseTileAddress, surveyBounds, tileJson } from "./layers.ts";
import { type AppEnv, queryOf, send, sendJson, TILE_TYPE } from "./respond.ts";

export function addMapRoutes(app: Hono<AppEnv>): void {
  app.get("/v1/tiles.json", async (c) => {
    const query = queryOf(c);
    parse(contextParameters, query);
    const template = `${new URL(c.req.url).origin}/v1/tiles/{z}/{x}/{y}.mvt${query.size > 0 ? `?${query}` : ""}`;
    return sendJson(c, tileJson(template, await c.get("session").entries()));
  });

  app.get("/v1/tiles/:z/:x/:file{[^/]+\\.mvt}", async (c) => {
    const { z, x, file } = c.req.param();
    const address = parseTileAddress(z, x, file.slice(0, -".mvt".length));
    const context = parse(contextParameters, queryOf(c));
    const session = c.get("session");
    const outcomes = await session.withEntries((entries) =>
      Promise.all(
        entries.flatMap((entry) => {
          const bounds = surveyBounds(address, entry.bounds);
          if (!bounds) return [];
          return session.askIn(entry, context, (engine, region, conditions) =>
            engine.survey(region, { bounds, ...conditions }),
          );
        }),
      ),
    );
    const surveys = outcomes.map(({ answer }) => answer);
    return send(c, encodeLayers(address, surveys), TILE_TYPE);
  });
}
