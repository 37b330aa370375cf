import { expect, test } from "vitest";
import { parseMap } from "../../build/osm/read.ts";
import { buildNetwork } from "../../build/streets/build.ts";
import { drawMap } from "../support/draw.ts";

test("overlapping squares meet at a bend that they share, so that no walk covers a line twice", async () => {
  const square = { highway: "pedestrian", area: "yes" };
  const street = { highway: "residential" };
  const { xml } = drawMap(
    `
    a---------b--x
    |         |
    |    c----d--w
    |    |
    e----f
         y`,
    {
      ways: {
        abdcfea: square,
        "abdcfea again": { ...square, opening_hours: "06:00-23:00" },
        bx: street,
        dw: street,
        fy: street,
      },
    },
  );
  const { edges } = buildNetwork(await parseMap(Buffer.from(xml), "map"));
  const junctions = new Map(
    edges.flatMap(({ from, to, shape }) => [
      [from, shape.slice(0, 2).join()],
      [to, shape.slice(-2).join()],
    ]),
  );
  const bends = edges.flatMap(
    ({ shape }) =>
      shape
        .slice(2, -2)
        .join()
        .match(/[^,]+,[^,]+/g) ?? [],
  );
  const places = [...junctions.values(), ...bends];
  expect(places.length).toBeGreaterThan(6);
  expect(new Set(places).size).toBe(places.length);
});
