import { Marks } from "./columns.ts";
import type { Graph } from "./graph.ts";
import { CM_PER_UNIT_LAT, cmPerUnitLon } from "./plane.ts";

/** A junction marks the four cells around it, and so the far side of its street too. */
const CELL_CM = 3000;
/** The grid wraps round after this many cells, which is wider than the longest loop. */
const SIDE = 256;

/** The ground that a walk has covered, by the junctions on it. */
export class Trail {
  private readonly cells = new Marks();
  private graph!: Graph;
  private cellsPerLon = 0;

  renew(graph: Graph, near: number): void {
    this.graph = graph;
    this.cellsPerLon = cmPerUnitLon(graph.junctions.lat[near]) / CELL_CM;
    this.cells.renew(SIDE * SIDE);
  }

  add(junction: number): void {
    for (let corner = 0; corner < 4; corner++) {
      this.cells.add(this.cellOf(junction, (corner & 1) - 0.5, (corner >> 1) - 0.5));
    }
  }

  isNear(junction: number): boolean {
    return this.cells.has(this.cellOf(junction, 0, 0));
  }

  private cellOf(junction: number, east: number, north: number): number {
    const { lon, lat } = this.graph.junctions;
    const column = Math.floor(lon[junction] * this.cellsPerLon + east) & (SIDE - 1);
    const row = Math.floor((lat[junction] * CM_PER_UNIT_LAT) / CELL_CM + north) & (SIDE - 1);
    return row * SIDE + column;
  }
}
