import type { InferInput } from "valibot";
import { RamblaError } from "../../tiles/errors.ts";
import type { ByteSource } from "../../tiles/source.ts";
import { Access } from "../storage/access.ts";
import { isochrone } from "./isochrone.ts";
import { matrix } from "./matrix.ts";
import { nearest } from "./nearest.ts";
import {
  isochroneParameters,
  loopParameters,
  matrixParameters,
  nearestParameters,
  routeParameters,
} from "./parameters.ts";
import { type ParameterSchema, parse } from "./parse.ts";
import { regions } from "./regions.ts";
import type { IsochroneReply, MatrixReply, NearestReply, RegionsReply, WalkReply } from "./replies.ts";
import { createService, type ServiceOptions, Session } from "./session.ts";
import { loop, route } from "./walks.ts";

type ParametersOf<Schema extends ParameterSchema> = Omit<InferInput<Schema>, "time"> & { time?: string | Date };
export type RouteParameters = ParametersOf<typeof routeParameters>;
export type LoopParameters = ParametersOf<typeof loopParameters>;
export type IsochroneParameters = ParametersOf<typeof isochroneParameters>;
export type MatrixParameters = ParametersOf<typeof matrixParameters>;
export type NearestParameters = ParametersOf<typeof nearestParameters>;

interface WalkMethod<Parameters> {
  (parameters: Parameters & { format: "gpx" }): Promise<string>;
  (parameters: Omit<Parameters, "format"> & { format?: "geojson" }): Promise<WalkReply>;
  (parameters: Parameters): Promise<WalkReply | string>;
}

/** Each method takes the parameters of its HTTP endpoint and returns that endpoint's body, or throws a RamblaError. */
export interface Router {
  route: WalkMethod<RouteParameters>;
  loop: WalkMethod<LoopParameters>;
  isochrone(parameters: IsochroneParameters): Promise<IsochroneReply>;
  matrix(parameters: MatrixParameters): Promise<MatrixReply>;
  nearest(parameters: NearestParameters): Promise<NearestReply>;
  regions(): Promise<RegionsReply>;
}

export interface RouterOptions extends ServiceOptions {
  /** How long one read may take. */
  timeoutMs?: number;
}

/** Longer than a server's, since a tile may have to cross a phone's connection. */
const TIMEOUT_MS = 20_000;

export function createRouter(source: ByteSource, options: RouterOptions = {}): Router {
  const service = createService(options);
  const accessOptions = { source, timeoutMs: options.timeoutMs ?? TIMEOUT_MS };
  const begin = (): Session => new Session(service, new Access(accessOptions));
  const method =
    <Schema extends ParameterSchema, Reply>(
      schema: Schema,
      answer: (session: Session, parsed: ReturnType<typeof parse<Schema>>) => Promise<Reply>,
    ) =>
    async (parameters: object): Promise<Reply> =>
      await answer(begin(), parse(schema, Object.entries(parameters ?? {})));
  return {
    route: method(routeParameters, route) as Router["route"],
    loop: method(loopParameters, loop) as Router["loop"],
    isochrone: method(isochroneParameters, isochrone),
    matrix: method(matrixParameters, matrix),
    nearest: method(nearestParameters, nearest),
    regions: () => regions(begin()),
  };
}

/** Reads the catalog at once, so that a wrong place fails here and not in the first request. */
export async function openSource(source: ByteSource, place: string, options?: RouterOptions): Promise<Router> {
  const router = createRouter(source, options);
  await router.regions().catch((cause: Error) => {
    throw new RamblaError("StorageUnavailable", `Cannot open ${place}: ${cause.message}`, { cause });
  });
  return router;
}
