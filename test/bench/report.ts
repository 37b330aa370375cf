export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

const short = (value) => (typeof value === "number" ? String(Number(value.toPrecision(3))) : value);

export function heading(text) {
  console.log(`\n${text}`);
}

/** Prints one figure, beside the most that it should be if it has a target. */
export function report(label, value, { unit = "", atMost, note = "" } = {}) {
  const verdict = atMost === undefined ? "" : `target ${short(atMost)}: ${value <= atMost ? "met" : "MISSED"}`;
  console.log(`  ${label.padEnd(58)}${`${short(value)} ${unit}`.padEnd(12)}${verdict.padEnd(22)}${note}`.trimEnd());
}
