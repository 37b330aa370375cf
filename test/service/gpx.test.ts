import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { drawMap } from "../support/draw.ts";
import { NOON, serveMap } from "../support/service.ts";

test("GPX is well-formed, follows the walk, and keeps names as text", async () => {
  const { xml, at } = drawMap("a---------b\n\n\n\n\n          c", {
    ways: { ab: { highway: "footway", name: "<script>" }, bc: { highway: "footway", name: 'a&b"' } },
    origin: [0.0000001, 51.5],
  });
  const { get, route } = await serveMap(xml);
  const walk = { from: at.a, to: at.c, steps: true, time: NOON };
  const response = await get("/v1/route", { ...walk, format: "gpx" });
  expect(response.headers.get("Content-Type")).toBe("application/gpx+xml");

  const track: string[][] = [];
  const texts: string[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => name === "trkpt" && track.push([attributes.lon, attributes.lat]));
  parser.on("text", (text) => texts.push(text));
  parser.write(await response.text()).close();

  const { coordinates, steps } = await route(walk);
  expect(track.map((point) => point.map(Number))).toEqual(coordinates);
  expect(track.join()).not.toContain("e");
  expect(texts).toEqual(expect.arrayContaining(steps!.map(({ instruction }) => instruction)));
  expect(texts.join()).toMatch(/<script>.*a&b"/s);
});
