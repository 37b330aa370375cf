import { findNearby } from "./nearby.ts";
import type { ParsedNearest } from "./parameters.ts";
import { presentAttribution, presentContext, presentSnapped } from "./present.ts";
import type { NearestReply } from "./replies.ts";
import type { Session } from "./session.ts";

export async function nearest(session: Session, parameters: ParsedNearest): Promise<NearestReply> {
  const outcome = await findNearby(session, parameters, 1);
  const [snapped] = outcome.answer.spots;
  const { way, level } = snapped;
  const { location, distance } = presentSnapped(snapped);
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
