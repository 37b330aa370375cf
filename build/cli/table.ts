/** Indented lines of a label and a value, with the values in a column. */
export function tabulate(rows: Record<string, string | number>): string {
  const width = Math.max(...Object.keys(rows).map((label) => label.length));
  return Object.entries(rows)
    .map(([label, value]) => `  ${label.padEnd(width)}  ${value.toLocaleString("en-US")}`)
    .join("\n");
}
