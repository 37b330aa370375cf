import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { RamblaError } from "../../../tiles/errors.ts";

/** About five million check-ins, and just under the longest string that V8 holds. */
export const MAX_TABLE_BYTES = 500_000_000;

const TOO_LARGE = `it is larger than the limit of ${MAX_TABLE_BYTES / 1e6} MB, inflated`;
const CAUSES: Record<string, string | undefined> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission to read it is denied",
  ERR_BUFFER_TOO_LARGE: TOO_LARGE,
  Z_BUF_ERROR: "the gzip file is cut off",
  Z_DATA_ERROR: "the gzip file is damaged",
};

export function inputError(path: string, problem: string): RamblaError {
  return new RamblaError("BadInput", `${path}: ${problem}`);
}

/** A value from a file, made short and harmless enough for a terminal. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

function readBytes(path: string): Buffer {
  try {
    if (statSync(path).size > MAX_TABLE_BYTES) throw new Error(TOO_LARGE);
    const bytes = readFileSync(path);
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: MAX_TABLE_BYTES }) : bytes;
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw inputError(path, CAUSES[code] ?? message);
  }
}

/** A file, gzipped or not, in UTF-8 or in UTF-16 with a byte-order mark. Every line ends in `\n`. */
export function readText(path: string): string {
  const text = legacyHookDecode(readBytes(path), "utf-8");
  if (text.startsWith("PK\u0003\u0004"))
    throw inputError(path, "it is a workbook or a zip archive. Save the table as CSV");
  return text.replace(/\r\n?/g, "\n");
}
