import fc from "fast-check";
import { PbfReader, PbfWriter } from "pbf";
import { expect, test } from "vitest";
import { DELTAS, PLAIN, RUNNING_TOTAL, readColumn, skipRun, writeColumn, ZIGZAG } from "../../tiles/column.ts";

const signed = fc.array(fc.integer(), { maxLength: 200, size: "max" });
const unsigned = fc.array(fc.nat());
const ascending = unsigned.map((values) => values.sort((a, b) => a - b));

test.each([
  ["plain", PLAIN, unsigned],
  ["zigzag", ZIGZAG, signed],
  ["running total", RUNNING_TOTAL, ascending],
  ["deltas", DELTAS, signed],
])("a %s column comes back as it went in, after another that is skipped", (_, coding, columns) => {
  const property = fc.property(columns, columns, (skipped, values) => {
    const writer = new PbfWriter();
    writeColumn(writer, skipped, coding);
    writeColumn(writer, values, coding);
    const reader = new PbfReader(writer.finish());
    skipRun(reader);
    expect([...readColumn(reader, coding)]).toEqual(values);
    expect(reader.pos).toBe(reader.length);
  });
  fc.assert(property, { seed: 1 });
});
