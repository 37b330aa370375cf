export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

/** The value that this share of them lie below. Undefined if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number | undefined {
  return new Float64Array(values).sort()[Math.min(values.length - 1, Math.floor(share * values.length))];
}

/** The upper one of an even number, and 0 of none. */
export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5) ?? 0;
}
