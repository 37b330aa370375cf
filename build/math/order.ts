const DIGIT_VALUES = 2 ** 12;

/** The indices of whole, non-negative keys by ascending key; equal keys keep their order (a radix sort). */
export function orderBy(keys: Float64Array): Int32Array {
  const most = keys.reduce((a, b) => Math.max(a, b), 0);
  let order: Int32Array = new Int32Array(keys.length).map((_, index) => index);
  for (let unit = 1; unit <= most; unit *= DIGIT_VALUES) order = orderByDigit(order, digitsOf(keys, unit));
  return order;
}

function digitsOf(keys: Float64Array, unit: number): Uint16Array {
  const digits = new Uint16Array(keys.length);
  for (let i = 0; i < keys.length; i++) digits[i] = (keys[i] / unit) & (DIGIT_VALUES - 1);
  return digits;
}

function orderByDigit(order: Int32Array, digits: Uint16Array): Int32Array {
  const starts = new Int32Array(DIGIT_VALUES + 1);
  for (let i = 0; i < digits.length; i++) starts[digits[i] + 1]++;
  for (let digit = 1; digit < DIGIT_VALUES; digit++) starts[digit] += starts[digit - 1];
  const sorted = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) sorted[starts[digits[order[i]]]++] = order[i];
  return sorted;
}
