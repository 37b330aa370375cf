import type { NearestAnswer } from "../routing/answers.ts";
import { pointIn } from "../storage/coverage.ts";
import type { ParsedNearest } from "./parameters.ts";
import { presentAttribution, presentContext, presentSnapped } from "./present.ts";
import type { NearestReply } from "./replies.ts";
import type { Outcome, Session } from "./session.ts";

export async function nearest(session: Session, parameters: ParsedNearest): Promise<NearestReply> {
  const outcome = await findNearest(session, parameters);
  const { way, level } = outcome.answer.snapped;
  const { location, distance } = presentSnapped(outcome.answer.snapped);
  const name = way.name === undefined ? {} : { name: way.name };
  return {
    type: "FeatureCollection",
    features: [
      {
        type: "Feature",
        geometry: { type: "Point", coordinates: location },
        properties: { location, distance, ...name, kind: way.kind, level, context: presentContext(outcome) },
      },
    ],
    attribution: presentAttribution(outcome),
  };
}

export function findNearest(session: Session, parameters: ParsedNearest): Promise<Outcome<NearestAnswer>> {
  const { point, level } = parameters;
  return session.ask([point], parameters, (engine, region, conditions) =>
    engine.nearest(region, { point: pointIn(region.entry, point), level, ...conditions }),
  );
}
