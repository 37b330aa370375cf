import { readFile, stat } from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { RamblaError } from "../../tiles/errors.ts";
import type { Bounds } from "../../tiles/geo.ts";
import { assembleMap } from "./assemble.ts";
import { clipMap } from "./clip.ts";
import { Extract } from "./extract.ts";
import { badMap, MAX_FILE_BYTES, mostInflatedBytes, overLimit } from "./limits.ts";
import type { OsmMap } from "./map.ts";
import { readPbf } from "./pbf.ts";

export interface ReadOptions {
  /** Keeps only this box. West is greater than east across the antimeridian. */
  bbox?: Bounds;
}

/** Formats that people do download, by their first bytes in hexadecimal. */
const OTHER_FORMATS: [RegExp, string][] = [
  [/^425a68/, "is compressed with bzip2; unpack it with bunzip2 first"],
  [/^504b0304/, "is a zip archive; unpack it first"],
  [/^fd377a58/, "is compressed with xz; unpack it first"],
  [/^(fffe|feff)/, "is UTF-16 text; save it as UTF-8"],
  [/^ffe0046f356d/, "is in the o5m format; convert it to .osm.pbf"],
  [/^$/, "is empty"],
];

const FAILURES: Record<string, string> = {
  ENOENT: "does not exist",
  EISDIR: "is a folder, not a file",
  EACCES: "may not be read",
  Z_BUF_ERROR: "is cut off; download it again",
  ERR_BUFFER_TOO_LARGE: "inflates to far more than a real map would",
  ERR_ENCODING_INVALID_ENCODED_DATA: "is not valid UTF-8",
};

/** Reads .osm.pbf, OSM XML or Overpass JSON, gzipped or not. The content tells which, not the name. */
export async function readMap(path: string, options: ReadOptions = {}): Promise<OsmMap> {
  const file = await explain(path, async () => {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw overLimit("bytes", MAX_FILE_BYTES);
    return readFile(path);
  });
  return parseMap(file, path, options);
}

/** `source` names the bytes in messages. */
export async function parseMap(file: Buffer, source: string, { bbox }: ReadOptions = {}): Promise<OsmMap> {
  const whole = await explain(source, async () => {
    const bytes = inflate(file);
    const extract = new Extract();
    (await readerFor(bytes))(bytes, extract);
    return assembleMap(extract);
  });
  const map = bbox ? clipMap(whole, bbox) : whole;
  if (map.nodeIds.length === 0) throw badMap(`The map ${source} has no nodes${bbox ? ` in the box ${bbox}` : ""}`);
  return map;
}

/** Whatever goes wrong in zlib or a parser is the file's fault. */
async function explain<T>(source: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const problem =
      cause instanceof RamblaError
        ? message
        : (FAILURES[code] ?? `cannot be read: ${message.slice(0, 200).replace(/\p{Cc}/gu, " ")}`);
    throw new RamblaError("BadInput", `The map ${source} ${problem}`, { cause });
  }
}

function inflate(file: Buffer): Buffer {
  if (file.toString("hex", 0, 2) !== "1f8b") return file;
  return gunzipSync(file, { maxOutputLength: mostInflatedBytes(file) });
}

async function readerFor(bytes: Buffer): Promise<(bytes: Buffer, extract: Extract) => void> {
  if (bytes.toString("latin1", 6, 15) === "OSMHeader") return readPbf;
  const start = bytes.toString("utf8", 0, 1024).trimStart();
  if (start.startsWith("<")) return (await import("./xml.ts")).readXml;
  if (start.startsWith("{")) return (await import("./json.ts")).readJson;
  const [, problem] = OTHER_FORMATS.find(([magic]) => magic.test(bytes.toString("hex", 0, 8))) ?? [];
  throw badMap(problem ?? "is not .osm.pbf, OSM XML or Overpass JSON");
}
