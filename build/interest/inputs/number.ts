export type DecimalMark = "." | ",";

/** 1,234 and 1.234 are each a thousand times larger in some countries than in others. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const WITH_POINT = /^[+-]?(\d*|[1-9]\d{0,2}([, ']\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d*)?(e[+-]?\d+)?$/i;
const SIMPLE = /^-?\d+(\.\d+)?$/;

export function isAmbiguous(text: string): boolean {
  return AMBIGUOUS.test(text);
}

/** The decimal mark that a number proves, if it can be read in only one way. */
export function provenMark(text: string): DecimalMark | undefined {
  if (!/\d/.test(text) || WITH_POINT.test(text) === WITH_COMMA.test(text)) return undefined;
  return WITH_POINT.test(text) ? "." : ",";
}

/** NaN for anything but a decimal number. `mark` settles an ambiguous one. */
export function parseNumber(text: string, mark: DecimalMark = "."): number {
  if (mark === "." && SIMPLE.test(text)) return Number(text);
  const typed = text
    .normalize("NFKC")
    .replace("−", "-")
    .replace(/ ?[°%]$/, "");
  if (!/\d/.test(typed)) return Number.NaN;
  if ((provenMark(typed) ?? mark) === ".")
    return WITH_POINT.test(typed) ? Number(typed.replace(/[, ']/g, "")) : Number.NaN;
  return WITH_COMMA.test(typed) ? Number(typed.replace(/[. ']/g, "").replace(",", ".")) : Number.NaN;
}
