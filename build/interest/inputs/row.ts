import { type DecimalMark, isAmbiguous, parseNumber } from "./number.ts";
import { quote } from "./text.ts";

/** Thrown while reading a row, to count it as bad and go on. It is no Error, as a stack trace a row would be slow. */
export class BadRow {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** How R, pandas, SQL and spreadsheets write a missing value. */
const MISSING = /^(?:na|n\/a|#n\/a|nan|null|none|\\n|-+)$/i;
const NOT_PLAIN = /[^ -~]/;

/** The row that is being read. One object serves the whole file, so do not keep it. */
export class Row<Field extends string> {
  cells: string[] = [];
  line = 0;
  /** The first line with a value in another encoding. */
  garbledLine: number | undefined;
  private readonly columnOf: Map<Field, number>;
  private readonly markOf: (field: Field, row: Row<Field>) => DecimalMark;

  constructor(columnOf: Map<Field, number>, markOf: (field: Field, row: Row<Field>) => DecimalMark) {
    this.columnOf = columnOf;
    this.markOf = markOf;
  }

  /** Empty where the column or the value is missing. */
  text(field: Field): string {
    const column = this.columnOf.get(field);
    let text = column === undefined ? "" : (this.cells[column] ?? "");
    if (NOT_PLAIN.test(text)) {
      if (text.includes("\ufffd")) this.garbledLine ??= this.line;
      text = text.normalize("NFC").replace(/[\s\p{Cc}]+/gu, " ");
    }
    text = text.trim();
    return text.length <= 4 && MISSING.test(text) ? "" : text;
  }

  has(field: Field): boolean {
    return this.text(field) !== "";
  }

  number(field: Field): number {
    const text = this.text(field);
    const value = parseNumber(text, isAmbiguous(text) ? this.markOf(field, this) : ".");
    if (!Number.isFinite(value)) throw this.bad(field, "is not a number");
    return value;
  }

  bad(field: Field, problem: string): BadRow {
    return new BadRow(this.has(field) ? `${field} ${quote(this.text(field))} ${problem}` : `${field} is missing`);
  }
}
