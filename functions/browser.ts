import { openSource, type Router, type RouterOptions } from "./service/router.ts";
import { webSource } from "./storage/web.ts";

export { type ErrorCode, RamblaError } from "../tiles/errors.ts";
export type {
  IsochroneReply,
  MatrixReply,
  NearestReply,
  RegionsReply,
  StepReply,
  WalkFeature,
  WalkReply,
} from "./service/replies.ts";
export type {
  IsochroneParameters,
  LoopParameters,
  MatrixParameters,
  NearestParameters,
  RouteParameters,
  Router,
  RouterOptions,
} from "./service/router.ts";

/** Opens the regions in a built folder on a web host that serves ranges. A relative URL is relative to the page. */
export async function openRouter(url: string | URL, options?: RouterOptions): Promise<Router> {
  const base = new URL(url, globalThis.location?.href);
  return openSource(webSource(base), base.origin + base.pathname, options);
}
