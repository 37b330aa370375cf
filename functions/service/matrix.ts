import { RamblaError } from "../../tiles/errors.ts";
import type { LonLat } from "../../tiles/geo.ts";
import type { MatrixAnswer } from "../routing/answers.ts";
import { MAX_MATRIX_POINTS } from "../routing/limits.ts";
import { pointIn } from "../storage/coverage.ts";
import type { ParsedMatrix } from "./parameters.ts";
import { presentAttribution, presentContext, presentSnapped, tenths } from "./present.ts";
import type { MatrixReply } from "./replies.ts";
import type { Outcome, Session } from "./session.ts";

export async function matrix(session: Session, parameters: ParsedMatrix): Promise<MatrixReply> {
  const outcome = await findMatrix(session, parameters);
  const { distancesM, durationsS, sources, destinations } = outcome.answer;
  return {
    distances: presentCells(distancesM),
    durations: presentCells(durationsS),
    sources: sources.map(presentSnapped),
    destinations: destinations.map(presentSnapped),
    context: presentContext(outcome),
    attribution: presentAttribution(outcome),
  };
}

export function findMatrix(session: Session, parameters: ParsedMatrix): Promise<Outcome<MatrixAnswer>> {
  const sources = pick(parameters, "sources");
  const destinations = pick(parameters, "destinations");
  return session.ask([...sources, ...destinations], parameters, (engine, region, conditions) =>
    engine.matrix(region, {
      sources: sources.map((point) => ({ point: pointIn(region.entry, point) })),
      destinations: destinations.map((point) => ({ point: pointIn(region.entry, point) })),
      ...conditions,
    }),
  );
}

export function presentCells(rows: (number | null)[][], factor = 1): (number | null)[][] {
  return rows.map((row) => row.map((cell) => (cell === null ? null : tenths(cell * factor))));
}

function pick({ points, ...sides }: ParsedMatrix, side: "sources" | "destinations"): LonLat[] {
  const indices = sides[side];
  if (indices?.some((index) => index >= points.length)) {
    throw new RamblaError("BadRequest", `"${side}" must hold indices from 0 to ${points.length - 1}.`);
  }
  if (!indices && points.length > MAX_MATRIX_POINTS) {
    const message = `"points" must hold at most ${MAX_MATRIX_POINTS} points, unless sources and destinations pick from them.`;
    throw new RamblaError("BadRequest", message);
  }
  return indices?.map((index) => points[index]) ?? points;
}
