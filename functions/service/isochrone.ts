import { outlineOf } from "../routing/outline.ts";
import { pointIn } from "../storage/coverage.ts";
import type { ParsedIsochrone } from "./parameters.ts";
import { presentAttribution, presentContext, presentSnapped } from "./present.ts";
import type { IsochroneReply } from "./replies.ts";
import type { Session } from "./session.ts";

export async function isochrone(session: Session, parameters: ParsedIsochrone): Promise<IsochroneReply> {
  const { from, from_level: level, minutes } = parameters;
  const outcome = await session.ask([from], parameters, (engine, region, conditions) =>
    engine.reach(region, {
      from: { point: pointIn(region.entry, from), level },
      durationS: minutes * 60,
      ...conditions,
    }),
  );
  return {
    type: "FeatureCollection",
    features: [
      {
        type: "Feature",
        geometry: { type: "MultiPolygon", coordinates: outlineOf(outcome.answer) },
        properties: { minutes, context: presentContext(outcome), snapped: [presentSnapped(outcome.answer.snapped)] },
      },
    ],
    attribution: presentAttribution(outcome),
  };
}
