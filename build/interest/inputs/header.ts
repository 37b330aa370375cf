import Papa from "papaparse";
import type { TableOptions } from "./options.ts";
import { inputError, quote } from "./text.ts";

export interface TableSpec<Field extends string> extends TableOptions {
  /** Each field's other usual names, the most trusted first. Its own name comes before them unless it is listed. */
  fields: Record<Field, readonly string[]>;
  required: readonly NoInfer<Field>[];
}

export interface Layout<Field extends string> {
  delimiter: string;
  /** The rows above the header. */
  preamble: string[][];
  /** The header, or the names that the user gave. */
  names: string[];
  /** How many rows come before the data. */
  skippedRows: number;
  columnOf: Map<Field, number>;
}

const DELIMITERS = [",", "\t", ";", "|"];
/** How far down a header may stand, under a title or an export's details. */
const HEAD_ROWS = 100;
const HEAD_CHARACTERS = 200_000;

/** Text without its case, spaces and punctuation. */
export function plain(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** A unit in brackets may be part of the name, as in `temperature (°F)`, or mere comment. */
function findColumn(names: string[], wanted: readonly string[]): number {
  const whole = names.map(plain);
  const bare = names.map((name) => plain(name.replace(/[([].*/s, "")));
  for (const name of wanted.map(plain)) {
    const column = whole.includes(name) ? whole.indexOf(name) : bare.indexOf(name);
    if (column >= 0) return column;
  }
  return -1;
}

function namesOf<Field extends string>(spec: TableSpec<Field>, field: Field): readonly string[] {
  return spec.fields[field].includes(field) ? spec.fields[field] : [field, ...spec.fields[field]];
}

function parseMapping<Field extends string>(path: string, spec: TableSpec<Field>): Map<Field, string> {
  const fields = Object.keys(spec.fields) as Field[];
  const mapping = new Map<Field, string>();
  for (const pair of spec.columns?.includes("=") ? spec.columns.split(",") : []) {
    const [name, header] = pair.split("=");
    const field =
      fields.find((field) => plain(field) === plain(name)) ??
      fields.find((field) => findColumn([name], spec.fields[field]) === 0);
    if (!field || !header) {
      throw inputError(path, `write ${quote(pair)} as FIELD=HEADER, where FIELD is one of ${fields.join(", ")}`);
    }
    mapping.set(field, header.trim());
  }
  return mapping;
}

function matchFields<Field extends string>(
  names: string[],
  spec: TableSpec<Field>,
  mapping: Map<Field, string>,
): Map<Field, number> {
  // A column that the user gave to one field is no longer open to another under its usual name.
  const taken = [...mapping.values()].map((header) => findColumn(names, [header]));
  const free = names.map((name, column) => (taken.includes(column) ? "" : name));
  const columns = (Object.keys(spec.fields) as Field[]).map((field): [Field, number] => {
    const header = mapping.get(field);
    return [field, header ? findColumn(names, [header]) : findColumn(free, namesOf(spec, field))];
  });
  return new Map(columns.filter(([, column]) => column >= 0));
}

/** Every way to read the top of the file: each delimiter, with each row as the header or with the user's names. */
function* readings(text: string, given: string[] | undefined): Generator<Omit<Layout<never>, "columnOf">> {
  const heads = DELIMITERS.map((delimiter) => {
    const config = { delimiter, newline: "\n" as const, preview: HEAD_ROWS };
    const rows = Papa.parse<string[]>(text.slice(0, HEAD_CHARACTERS), config).data;
    // A title or a decimal comma splits some rows; only the delimiter splits them all, and into the most cells.
    const width = rows.map((row) => row.length).sort((a, b) => a - b)[rows.length >> 1] ?? 0;
    return { delimiter, rows, width };
  }).sort((a, b) => b.width - a.width);
  for (const { delimiter, rows, width } of heads) {
    if (given) {
      const names = Array.from({ length: Math.max(width, given.length) }, (_, column) => given[column] ?? "");
      yield { delimiter, preamble: [], names, skippedRows: 0 };
      return;
    }
    for (const [row, names] of rows.entries()) {
      yield { delimiter, preamble: rows.slice(0, row), names, skippedRows: row + 1 };
    }
  }
}

/** Finds the header: the first row that names the most fields, the required ones among them. */
export function findLayout<Field extends string>(path: string, text: string, spec: TableSpec<Field>): Layout<Field> {
  if (!/\S/.test(text)) throw inputError(path, "the file is empty");
  const mapping = parseMapping(path, spec);
  const given = spec.columns && mapping.size === 0 ? spec.columns.split(",") : undefined;
  const needed = [...new Set([...spec.required, ...mapping.keys()])];
  const missingIn = ({ columnOf }: Layout<Field>): Field[] => needed.filter((field) => !columnOf.has(field));
  const layout = [...readings(text, given)]
    .map((reading) => ({ ...reading, columnOf: matchFields(reading.names, spec, mapping) }))
    .reduce((best, next) => {
      const lead = missingIn(best).length - missingIn(next).length || next.columnOf.size - best.columnOf.size;
      return lead > 0 ? next : best;
    });
  const [field] = missingIn(layout);
  if (field === undefined) return layout;
  const found = layout.names.slice(0, 20).map(quote).join(", ");
  const header = mapping.get(field);
  if (header) throw inputError(path, `there is no column ${quote(header)} for ${field}. The header has ${found}`);
  throw inputError(
    path,
    `there is no ${field} column among ${found}. Call it ${namesOf(spec, field).slice(0, 3).join(" or ")}, or use the ` +
      `file's columns flag: "${field}=HEADER" maps a column, and "${spec.required.join(",")}" names them all, in ` +
      "order, in a file with no header",
  );
}
