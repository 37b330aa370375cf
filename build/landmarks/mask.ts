import type { Bounds } from "../../tiles/geo.ts";

const CELL_M = 40;
/** The grid wraps round after 82 km. Cells that then coincide only make `touches` true more often. */
const SIDE = 2048;

/** A coarse map of the ground that is near something, so that the rest of a region can be passed over. */
export class Mask {
  private readonly cells = new Uint8Array(SIDE * SIDE);

  add([west, south, east, north]: Bounds, reachM: number): void {
    this.someCell(west - reachM, south - reachM, east + reachM, north + reachM, (cell) => {
      this.cells[cell] = 1;
      return false;
    });
  }

  touches(ax: number, ay: number, bx: number, by: number): boolean {
    return this.someCell(Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by), this.isMarked);
  }

  private readonly isMarked = (cell: number): boolean => this.cells[cell] === 1;

  private someCell(west: number, south: number, east: number, north: number, test: (cell: number) => boolean): boolean {
    const firstColumn = Math.floor(west / CELL_M);
    const firstRow = Math.floor(south / CELL_M);
    const lastColumn = Math.min(Math.floor(east / CELL_M), firstColumn + SIDE);
    const lastRow = Math.min(Math.floor(north / CELL_M), firstRow + SIDE);
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        if (test((row & (SIDE - 1)) * SIDE + (column & (SIDE - 1)))) return true;
      }
    }
    return false;
  }
}
