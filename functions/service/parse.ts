import * as v from "valibot";
import { RamblaError } from "../../tiles/errors.ts";
import { PARAMETER_NAMES } from "./parameters.ts";

export type ParameterSchema = v.ObjectSchema<v.ObjectEntries, undefined>;
/** Names with their values, either typed or as a URL spells them. */
export type Given = Iterable<[name: string, value: unknown]>;

/** As much of a valibot schema as says how its value is spelt. */
interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
}

export interface ParameterInfo {
  name: string;
  description: string;
  isRequired: boolean;
  isFlag: boolean;
  repeats: boolean;
}

const DECIMAL = /^ *[-+]?(\d+(\.\d*)?|\.\d+)(e[-+ ]?\d+)? *$/i;
const BOOLEANS = new Map([
  ["true", true],
  ["1", true],
  ["false", false],
  ["0", false],
]);

/** Validates a request. An empty value counts as omitted, as a form's empty field should. */
export function parse<Schema extends ParameterSchema>(schema: Schema, given: Given): v.InferOutput<Schema> {
  const values: Record<string, unknown> = {};
  for (const [name, value] of given) {
    if (value === undefined || value === null || value === "") continue;
    if (!Object.hasOwn(schema.entries, name)) {
      refuseUnknown(schema, name);
      continue;
    }
    const shape = shapeOf(schema, name);
    const typed = typeof value === "string" ? fromText(shape, value) : fromDate(value);
    if (values[name] === undefined) values[name] = typed;
    else if (shape.item) values[name] = (values[name] as unknown[]).concat(typed);
    else throw new RamblaError("BadRequest", `"${name}" is given more than once.`);
  }
  const { success, output, issues } = v.safeParse(schema, values);
  if (success) return output;
  const name = String(issues[0].path?.[0].key);
  const verb = name in values ? "must be" : "is missing. It must be";
  throw new RamblaError("BadRequest", `"${name}" ${verb} ${describeParameter(schema, name).description}.`);
}

export function listParameters(schema: ParameterSchema): ParameterInfo[] {
  return Object.keys(schema.entries).map((name) => describeParameter(schema, name));
}

function describeParameter(schema: ParameterSchema, name: string): ParameterInfo {
  const shape = shapeOf(schema, name);
  return {
    name,
    description: v.getDescription(shape as v.GenericSchema) ?? "",
    isRequired: shape === schema.entries[name],
    isFlag: shape.type === "boolean",
    repeats: shape.item !== undefined,
  };
}

function shapeOf(schema: ParameterSchema, name: string): Shape {
  const entry: Shape = schema.entries[name];
  return entry.wrapped ?? entry;
}

/**
 * A misspelt `avoid` must not send a wheelchair to the stairs. But a page may send one query to several endpoints,
 * and names that start with an underscore are for defeating caches.
 */
function refuseUnknown(schema: ParameterSchema, name: string): void {
  if (PARAMETER_NAMES.has(name) || name.startsWith("_")) return;
  const known = Object.keys(schema.entries).join(", ");
  throw new RamblaError("BadRequest", `${JSON.stringify(name.slice(0, 40))} is not a parameter. These are: ${known}.`);
}

/** Text that does not spell its type stays text, which the schema then refuses. */
function fromText(shape: Shape, text: string): unknown {
  if (shape.type === "number") return toNumber(text);
  if (shape.type === "boolean") return BOOLEANS.get(text) ?? text;
  if (shape.type === "strict_tuple") return text.split(",").map(toNumber);
  const { item } = shape;
  if (!item) return text;
  return text.split(item.type === "strict_tuple" ? ";" : /[,;]/).map((part) => fromText(item, part.trim()));
}

/** Stricter than Number, which also reads "", "0x10" and "Infinity". */
function toNumber(text: string): number | string {
  return DECIMAL.test(text) ? Number(text.replace(/e /i, "e")) : text;
}

function fromDate(value: unknown): unknown {
  return value instanceof Date ? value.toJSON() : value;
}
