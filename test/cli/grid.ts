import type { BuiltRegion } from "../../build/pack/options.ts";
import { gridTown } from "../support/grid-town.ts";

const { at, xml } = await gridTown();

export const GRID_XML = xml;
export const cornerAt = (east: number, north: number) => String(at(east, north));

/** From one corner of the grid to the other, as HTTP parameters and as flags. */
export const ACROSS = { from: cornerAt(0, 0), to: cornerAt(12, 12), time: "2026-05-05T12:00" };
export const ACROSS_FLAGS = Object.entries(ACROSS).map(([name, value]) => `--${name}=${value}`);

/** Each seed moves every corner a little, so no two give the same walk. */
export async function gridRegion(name: string, seed: number): Promise<BuiltRegion> {
  return (await gridTown({ name, seed })).built;
}
