import { RamblaError } from "../../tiles/errors.ts";
import type { Walker } from "../directions/landmark.ts";
import { describeLeg, type Step } from "../directions/steps.ts";
import type { Place, Totals, Walk, WalkAnswer } from "../routing/answers.ts";
import { pointIn } from "../storage/coverage.ts";
import { writeGpx } from "./gpx.ts";
import type { ParsedLoop, ParsedRoute } from "./parameters.ts";
import { presentAttribution, presentContext, presentPoint, presentSnapped, roundTo, tenths } from "./present.ts";
import type { StepReply, TotalsReply, WalkFeature, WalkReply } from "./replies.ts";
import type { Outcome, Session } from "./session.ts";

/** Equation 1 divides by gamma, so 0 stands for the limit: any interest at all brings the kernel to its floor. */
const LEAST_GAMMA = 1e-9;

export async function route(session: Session, parameters: ParsedRoute): Promise<WalkReply | string> {
  return presentWalks(await findRoute(session, parameters), parameters);
}

export function findRoute(session: Session, parameters: ParsedRoute): Promise<Outcome<WalkAnswer>> {
  const { from, to, via = [], detour, gamma, alternatives = 0, steps = false } = parameters;
  if (detour !== undefined && gamma !== undefined) {
    throw new RamblaError("BadRequest", 'Give either "detour" or "gamma", not both.');
  }
  const points = [from, ...via, to];
  const levels = [parameters.from_level, ...via.map(() => undefined), parameters.to_level];
  return session.ask(points, parameters, (engine, region, conditions) =>
    engine.route(region, {
      waypoints: points.map((point, i) => ({ point: pointIn(region.entry, point), level: levels[i] })),
      detourM: detour,
      gamma: gamma === undefined ? undefined : Math.max(gamma, LEAST_GAMMA),
      alternatives,
      strides: steps,
      ...conditions,
    }),
  );
}

export async function loop(session: Session, parameters: ParsedLoop): Promise<WalkReply | string> {
  const { from, from_level: level, distance, seed = 0, steps = false } = parameters;
  const outcome = await session.ask([from], parameters, (engine, region, conditions) =>
    engine.loop(region, {
      from: { point: pointIn(region.entry, from), level },
      distanceM: distance,
      seed,
      strides: steps,
      ...conditions,
    }),
  );
  return presentWalks(outcome, parameters);
}

/** Whom the directions are for. */
export function walkerOf(
  { region }: Outcome,
  { lang = "en", familiarity = 0, role }: ParsedRoute | ParsedLoop,
): Walker {
  if (role === undefined) return { lang, familiarity, role };
  const { roles } = region.manifest;
  if (roles.includes(role)) return { lang, familiarity, role: roles.indexOf(role) };
  throw new RamblaError(
    "BadRequest",
    `"role" must be one of the region's roles: ${roles.join(", ") || "it has none"}.`,
  );
}

function presentWalks(outcome: Outcome<WalkAnswer>, parameters: ParsedRoute | ParsedLoop): WalkReply | string {
  const walker = walkerOf(outcome, parameters);
  const reply: WalkReply = {
    type: "FeatureCollection",
    features: outcome.answer.walks.map((walk) => presentWalk(outcome, walk, parameters.steps ? walker : undefined)),
    attribution: presentAttribution(outcome),
  };
  return parameters.format === "gpx" ? writeGpx(reply) : reply;
}

function presentWalk(outcome: Outcome<WalkAnswer>, walk: Walk, walker: Walker | undefined): WalkFeature {
  const { distance, duration, interest } = presentTotals(walk);
  const properties: WalkFeature["properties"] = {
    distance,
    duration,
    interest,
    shortest: presentTotals(outcome.answer.shortest),
    context: presentContext(outcome),
    snapped: outcome.answer.snapped.map(presentSnapped),
    highlights: walk.highlights.map(presentHighlight),
  };
  if (walk.levels) properties.levels = walk.levels;
  if (walk.cost !== undefined) properties.cost = walk.cost;
  if (walker) properties.steps = presentSteps(walk, walker);
  const coordinates = walk.coordinates.map((point) => presentPoint(point));
  return { type: "Feature", geometry: { type: "LineString", coordinates }, properties };
}

function presentTotals({ distanceM, durationS, interest }: Totals): TotalsReply {
  return { distance: tenths(distanceM), duration: tenths(durationS), interest: roundTo(interest, 1e4) };
}

function presentHighlight({ name, category, location }: Place): WalkFeature["properties"]["highlights"][number] {
  const point = presentPoint(location);
  return name === undefined ? { category, location: point } : { name, category, location: point };
}

/** Rounds the running totals and not each step, so that the steps add up to the walk. */
function presentSteps(walk: Walk, walker: Walker): StepReply[] {
  const replies: StepReply[] = [];
  let [metres, seconds] = [0, 0];
  for (let leg = 0; leg < walk.legs.length; leg++) {
    for (const step of describeLeg(walk, leg, walker)) {
      const reply = presentStep(step);
      reply.distance = tenths(tenths(metres + step.distance) - tenths(metres));
      reply.duration = tenths(tenths(seconds + step.duration) - tenths(seconds));
      metres += step.distance;
      seconds += step.duration;
      replies.push(reply);
    }
  }
  return replies;
}

export function presentStep(step: Step): StepReply {
  const { instruction, type, modifier, name, level, landmark } = step;
  const reply: StepReply = {
    instruction,
    type,
    modifier,
    name,
    distance: tenths(step.distance),
    duration: tenths(step.duration),
    location: presentPoint(step.location),
  };
  if (level !== undefined) reply.level = level;
  if (landmark) {
    reply.landmark = { name: landmark.name, category: landmark.category, location: presentPoint(landmark.location) };
  }
  return reply;
}
