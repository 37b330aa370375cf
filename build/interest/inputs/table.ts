import Papa from "papaparse";
import type { RamblaError } from "../../../tiles/errors.ts";
import { findLayout, type Layout, type TableSpec } from "./header.ts";
import { type DecimalMark, provenMark } from "./number.ts";
import { BadRow, Row } from "./row.ts";
import { inputError, quote, readText } from "./text.ts";

export interface RowCounts {
  goodRows: number;
  badRows: number;
}

const SHOWN_BAD_ROWS = 5;
/** Parsing in pieces keeps only one piece's cells in memory. It is also the limit on a row's length. */
const CHUNK_CHARACTERS = 2 ** 20;

function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** A CSV file whose columns have been found. */
export class Table<Field extends string> {
  readonly layout: Layout<Field>;
  private readonly path: string;
  private readonly text: string;
  private readonly progress: TableSpec<Field>["progress"];
  private marks: Map<Field, DecimalMark> | undefined;

  constructor(path: string, spec: TableSpec<Field>) {
    this.path = path;
    this.progress = spec.progress;
    this.text = readText(path);
    this.layout = findLayout(path, this.text, spec);
  }

  /** The field's column as the file names it. */
  header(field: Field): string | undefined {
    return this.layout.names[this.layout.columnOf.get(field) ?? -1];
  }

  error(problem: string): RamblaError {
    return inputError(this.path, problem);
  }

  warn(message: string): void {
    this.progress?.(`${this.path}: ${message}`);
  }

  /** Visits every row that holds anything. */
  scan(visit: (row: Row<Field>) => void): void {
    const { delimiter, skippedRows, columnOf } = this.layout;
    const row = new Row(columnOf, (field, at) => this.decimalMark(field, at));
    const hasQuotes = this.text.includes('"');
    let rowCount = 0;
    let line = 1;
    const chunk = ({ data, errors, meta }: Papa.ParseResult<string[]>): void => {
      for (const [index, cells] of data.entries()) {
        if (rowCount++ >= skippedRows && !cells.every(isBlank)) {
          // The parser has run on to the next quote, so that rows may be lost inside this one.
          if (errors.some((error) => error.row === index)) throw this.error(`line ${line} has a stray quotation mark`);
          row.cells = cells;
          row.line = line;
          visit(row);
        }
        line++;
        if (hasQuotes) for (const cell of cells) if (cell.includes("\n")) line += cell.split("\n").length - 1;
      }
      if (data.length === 0 && meta.cursor < this.text.length) {
        throw this.error(`line ${line} has an unclosed quotation mark, or is longer than the limit of 1 MB`);
      }
    };
    const config = { delimiter, newline: "\n" as const, chunkSize: CHUNK_CHARACTERS, chunk };
    Papa.parse<string[]>(this.text, config);
  }

  /** Visits every row, counts those for which `visit` throws a BadRow, and fails if none is left. */
  read(visit: (row: Row<Field>) => void): RowCounts {
    const width = this.layout.names.length;
    const counts = { goodRows: 0, badRows: 0 };
    let shown = "";
    let garbledLine: number | undefined;
    this.scan((row) => {
      try {
        if (row.cells.length > width && !row.cells.slice(width).every(isBlank)) {
          throw new BadRow(`${row.cells.length} values stand under ${width} columns`);
        }
        visit(row);
        counts.goodRows++;
      } catch (error) {
        if (!(error instanceof BadRow)) throw error;
        if (counts.badRows++ < SHOWN_BAD_ROWS) shown += `\n  line ${row.line}: ${error.reason}`;
      }
      garbledLine = row.garbledLine;
    });
    if (counts.badRows > SHOWN_BAD_ROWS) shown += `\n  and ${counts.badRows - SHOWN_BAD_ROWS} more`;
    if (counts.goodRows === 0) throw this.error(`there is no usable row${shown}`);
    if (counts.badRows > 0) this.warn(`skipped ${counts.badRows} of ${counts.goodRows + counts.badRows} rows${shown}`);
    if (garbledLine) this.warn(`line ${garbledLine} is not UTF-8, so some letters are lost. Save the file as UTF-8`);
    return counts;
  }

  /** Settles 1,234 or 1.234 by the other numbers in its column, or else in the file. */
  private decimalMark(field: Field, row: Row<Field>): DecimalMark {
    this.marks ??= this.findMarks();
    const inFile = new Set(this.marks.values());
    const mark = this.marks.get(field) ?? (inFile.size === 1 ? [...inFile][0] : undefined);
    if (mark) return mark;
    if (row.text(field).includes(".")) return ".";
    throw this.error(
      `line ${row.line}: the comma in ${field} ${quote(row.text(field))} could mark thousands or decimals. ` +
        "Write the number with a decimal point and no other marks",
    );
  }

  private findMarks(): Map<Field, DecimalMark> {
    const marks = new Map<Field, DecimalMark>();
    this.scan((row) => {
      for (const field of this.layout.columnOf.keys()) {
        const mark = marks.get(field) ?? provenMark(row.text(field));
        if (mark) marks.set(field, mark);
      }
    });
    return marks;
  }
}

export function readTable<Field extends string>(
  path: string,
  spec: TableSpec<Field>,
  visit: (row: Row<Field>) => void,
): RowCounts {
  return new Table(path, spec).read(visit);
}
