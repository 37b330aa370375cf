import { toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";
import * as parameters from "../service/parameters.ts";
import { listParameters, type ParameterSchema } from "../service/parse.ts";
import * as replies from "../service/replies.ts";
import { nearestOptions, routeOptions, tableOptions } from "./osrm-options.ts";
import { GPX_TYPE, JSON_TYPE, TILE_TYPE } from "./respond.ts";

const REPLIES = {
  Walks: replies.walkReply,
  Isochrone: replies.isochroneReply,
  Matrix: replies.matrixReply,
  Nearest: replies.nearestReply,
  Regions: replies.regionsReply,
  Health: replies.healthReply,
  Error: replies.errorReply,
};

const json = (name: keyof typeof REPLIES): object => ({
  [JSON_TYPE]: { schema: { $ref: `#/components/schemas/${name}` } },
});
const jsonWith = (...required: string[]): object => ({ [JSON_TYPE]: { schema: { type: "object", required } } });

/** The OpenAPI 3.1 document, from the schemas that validate requests and type replies. */
export function describeApi(): object {
  const walks = { ...json("Walks"), [GPX_TYPE]: { schema: { type: "string" } } };
  const context = inQuery(parameters.contextParameters);
  const osrm = (options: ParameterSchema, shared: ParameterSchema, ...taken: string[]): object[] => [
    ...inPath("string", "profile", "coordinates"),
    ...inQuery(options),
    ...inQuery(shared).filter(({ name }) => !taken.includes(name)),
  ];
  const osrmRoute = osrm(routeOptions, parameters.routeParameters, "from", "to", "via", "alternatives", "format");
  const osrmTable = osrm(tableOptions, parameters.matrixParameters, "points");
  const osrmNearest = osrm(nearestOptions, parameters.nearestParameters, "point");
  const operations: [path: string, id: string, summary: string, parameters: object[], content: object][] = [
    ["/v1/route", "route", "The best walk between two points", inQuery(parameters.routeParameters), walks],
    ["/v1/loop", "loop", "A round walk of a given length", inQuery(parameters.loopParameters), walks],
    [
      "/v1/isochrone",
      "isochrone",
      "The area within a walking time",
      inQuery(parameters.isochroneParameters),
      json("Isochrone"),
    ],
    ["/v1/matrix", "matrix", "The shortest walks among points", inQuery(parameters.matrixParameters), json("Matrix")],
    [
      "/v1/nearest",
      "nearest",
      "Where a walk from a point starts",
      inQuery(parameters.nearestParameters),
      json("Nearest"),
    ],
    ["/v1/regions", "regions", "The regions that are served", [], json("Regions")],
    ["/v1/tiles.json", "tileJson", "TileJSON for the map layers", context, jsonWith("tilejson", "tiles")],
    [
      "/v1/tiles/{z}/{x}/{y}.mvt",
      "tile",
      "A vector tile of streets and places; 204 if it is empty",
      [...inPath("integer", "z", "x", "y"), ...context],
      { [TILE_TYPE]: {} },
    ],
    ["/route/v1/{profile}/{coordinates}", "osrmRoute", "OSRM's route service", osrmRoute, jsonWith("code", "routes")],
    ["/table/v1/{profile}/{coordinates}", "osrmTable", "OSRM's table service", osrmTable, jsonWith("code")],
    ["/nearest/v1/{profile}/{coordinates}", "osrmNearest", "OSRM's nearest service", osrmNearest, jsonWith("code")],
    ["/health", "health", "Whether storage can be read", [], json("Health")],
  ];
  const paths = operations.map(([path, operationId, summary, parameters, content]) => {
    const responses = {
      200: { description: summary, content },
      default: {
        description: "400 for a bad request, 422 if there is no walk, 503 if storage fails",
        content: json("Error"),
      },
    };
    return [path, { get: { operationId, summary, parameters, responses } }];
  });
  return {
    openapi: "3.1.0",
    info: { title: "Rambla", version: "1", description: "Walking routes for the hour, the day and the weather." },
    paths: Object.fromEntries(paths),
    components: { schemas: Object.fromEntries(Object.entries(REPLIES).map(([name, reply]) => [name, convert(reply)])) },
  };
}

function convert(schema: GenericSchema): ReturnType<typeof toJsonSchema> {
  const { $schema, ...converted } = toJsonSchema(schema, { target: "draft-2020-12", typeMode: "input" });
  return converted;
}

function inPath(type: string, ...names: string[]): object[] {
  return names.map((name) => ({ name, in: "path", required: true, schema: { type } }));
}

function inQuery(schema: ParameterSchema): { name: string }[] {
  return listParameters(schema).map(({ name, description, isRequired }) => {
    const { description: _, ...converted } = convert(schema.entries[name]);
    // OpenAPI cannot spell a list of lists, so a list of points is given as a repeated "lon,lat".
    const isPointList = typeof converted.items === "object" && "prefixItems" in converted.items;
    return {
      name,
      in: "query",
      required: isRequired,
      description: `${description[0].toUpperCase()}${description.slice(1)}.`,
      explode: isPointList,
      schema: isPointList ? { ...converted, items: { type: "string", pattern: "^[^,]+,[^,]+$" } } : converted,
    };
  });
}
