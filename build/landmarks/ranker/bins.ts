/** One feature of every row, reduced to a byte. */
export interface Column {
  /** Bin i holds the values up to `thresholds[i]`; the one after the last holds the rest. */
  thresholds: number[];
  bins: Uint8Array;
}

export const MISSING_BIN = 255;

export function binColumns(rows: readonly ArrayLike<number>[]): Column[] {
  return Array.from({ length: rows[0]?.length ?? 0 }, (_, feature) => {
    const values = Float64Array.from(rows, (row) => row[feature]);
    const thresholds = thresholdsOf(values.filter((value) => !Number.isNaN(value)).sort());
    return { thresholds, bins: Uint8Array.from(values, (value) => binOf(value, thresholds)) };
  });
}

/** Halfway between neighbouring values: at all of them if they are few, else at even quantiles. */
function thresholdsOf(sorted: Float64Array): number[] {
  const steps: number[] = [];
  for (let i = 1; i < sorted.length; i++) if (sorted[i] > sorted[i - 1]) steps.push(i);
  const rowsPerBin = steps.length < MISSING_BIN ? 1 : Math.ceil(sorted.length / MISSING_BIN);
  const thresholds: number[] = [];
  let binStart = 0;
  for (const step of steps) {
    if (step - binStart < rowsPerBin) continue;
    thresholds.push((sorted[step - 1] + sorted[step]) / 2);
    binStart = step;
  }
  return thresholds;
}

function binOf(value: number, thresholds: number[]): number {
  if (Number.isNaN(value)) return MISSING_BIN;
  const bin = thresholds.findIndex((threshold) => value <= threshold);
  return bin < 0 ? thresholds.length : bin;
}
