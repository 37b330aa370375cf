import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { areaCentre, areaContains, areaSizeM2, findAreas } from "../../build/osm/areas.ts";
import { levelsOf } from "../../build/osm/levels.ts";
import { parseMap, readMap } from "../../build/osm/read.ts";
import { drawMap } from "../support/draw.ts";
import { fileBlock, toPbfFile, toPrimitiveBlock } from "../support/pbf.ts";

const parse = (content, options?) => parseMap(Buffer.from(content), "town", options);
const osm = (...parts: string[]) => `<osm>${parts.join("")}</osm>`;
const json = (elements: object[], rest = {}) => JSON.stringify({ elements, ...rest });

/** The map without its ids, which formats with inline geometry do not all have. */
const contentOf = ({ lon, lat, nodeTags, ways }) =>
  ways.map(({ nodes, tags }) => [tags, nodes.map((node) => [lon[node], lat[node], nodeTags.get(node)])]);

const NODES = [
  '<node id="1" lon="9.1" lat="48.5"/>',
  '<node id="2" lon="9.2" lat="48.6"><tag k="name" v="Café &amp; 茶"/></node>',
];
const WAY = '<way id="5"><nd ref="1"/><nd ref="2"/><tag k="highway" v="path"/></way>';
const positions = [
  { lon: 9.1, lat: 48.5 },
  { lon: 9.2, lat: 48.6 },
];
const cafe = { type: "node", id: 2, ...positions[1], tags: { name: "Café & 茶" } };
const path = { type: "way", id: 5, tags: { highway: "path" } };
const clean = await parse(osm(...NODES, WAY));
const pbf = toPbfFile(toPrimitiveBlock(clean));

describe("the same map comes from", () => {
  test.each([
    ["PBF", pbf],
    ["PBF with a block of an unknown type", Buffer.concat([pbf, fileBlock("Index", Uint8Array.of(255))])],
    ["gzipped PBF", gzipSync(pbf)],
    ["XML with a byte-order mark", `\uFEFF<?xml version="1.0"?>\r\n${osm(...NODES, WAY)}`],
    ["unsorted XML", osm(WAY, NODES[1], NODES[0])],
    ["XML that repeats objects without tags", osm('<node id="2" lon="9.2" lat="48.6"/>', ...NODES, WAY, WAY)],
    [
      "XML with an older version",
      osm(NODES[0].replace("/>", ' version="2"/>'), NODES[1], '<node id="1" lon="0" lat="0" version="1"/>', WAY),
    ],
    ["JOSM's XML", osm(...NODES, WAY, WAY.replace('id="5"', 'id="6" action="delete"')).replace(/(id|ref)="/g, "$&-")],
    ["XML with geometry", osm(NODES[1], WAY.replace('ref="1"', 'ref="1" lon="9.1" lat="48.5"'))],
    [
      "JSON",
      json([{ ...path, nodes: [1, 2] }, cafe, { type: "node", id: 1, ...positions[0] }, { type: "area", id: 9 }]),
    ],
    ["JSON with geometry", json([{ ...path, nodes: [1, 2], geometry: positions }, cafe])],
    ["JSON with geometry but no node ids", json([{ ...path, geometry: positions }, cafe])],
  ])("%s", async (_, content) => {
    expect(contentOf(await parse(content))).toEqual(contentOf(clean));
    expect(contentOf(clean)[0][1][1]).toEqual([9.2, 48.6, cafe.tags]);
  });
});

test("a map has its own date, or none", async () => {
  const date = "2025-07-02T10:17:26Z";
  expect((await parse(osm(`<meta osm_base="${date}"/>`, ...NODES))).date).toBe(date);
  expect((await parse(json([cafe], { osm3s: { timestamp_osm_base: date } }))).date).toBe(date);
  expect(clean.date).toBeNull();
});

describe("a clear error comes from", () => {
  const timeout = 'runtime error: Query timed out in "query" at line 3 after 26 seconds.';
  test.each([
    ["an empty file", "", /is empty/],
    ["a table", "lon,lat\n1,2", /is not \.osm\.pbf, OSM XML or Overpass JSON/],
    ["a web page", "<html><body>Too many requests</body></html>", /starts with <html>/],
    ["GeoJSON", '{"type":"FeatureCollection","features":[]}', /not Overpass JSON/],
    ["bzip2", "BZh91AY&SY", /bunzip2/],
    ["UTF-16", Buffer.from("\uFEFF<osm/>", "utf16le"), /UTF-16/],
    ["cut-off PBF", pbf.subarray(0, -5), /cut off/],
    ["cut-off XML", osm(...NODES).slice(0, -20), /cut off/],
    ["cut-off JSON", json([cafe]).slice(0, -5), /cut off/],
    ["cut-off gzip", gzipSync(pbf).subarray(0, -12), /cut off/],
    ["a history file", toPbfFile(toPrimitiveBlock(clean), ["HistoricalInformation"]), /HistoricalInformation/],
    ["a PBF field longer than its block", toPbfFile(Uint8Array.of(10, 255, 255, 255, 255, 15)), /runs past/],
    ["a timeout in XML", osm(...NODES, `<remark> ${timeout} </remark>`), /timed out/],
    ["a timeout in JSON", json([cafe], { remark: timeout }), /timed out/],
    ["a node off the globe", osm('<node id="7" lon="9" lat="91"/>'), /node 7/],
    ["ways without their nodes", osm(WAY), /no nodes/],
    ["deep XML", `<osm>${"<a>".repeat(1000)}`, /nests/],
    ["deep JSON", `{"elements":${"[".repeat(1000)}`, /nests/],
    ["a gzip bomb", gzipSync(Buffer.alloc(30e6)), /inflates/],
  ])("%s", async (_, content, message) => {
    await expect(parse(content)).rejects.toMatchObject({ code: "BadInput", message: expect.stringMatching(message) });
  });

  test("a missing file", async () => {
    await expect(readMap("nowhere.osm")).rejects.toThrow("The map nowhere.osm does not exist");
  });
});

test("a node misplaced to another continent counts as missing", async () => {
  const { ways } = await parse(osm(NODES[0], '<node id="2" lon="0" lat="0"/>', WAY));
  expect(ways[0].nodes).toEqual([0, -1]);
});

test("a box cuts lines and keeps whole the areas that reach into it", async () => {
  const { xml, at } = drawMap(
    `
    W
     a-b---c  x-y
       p---q
       s---r
         E`,
    { ways: { abc: { highway: "path" }, xy: { highway: "path" }, pqrsp: { building: "yes" } } },
  );
  const { ways } = await parse(xml, { bbox: [at.W[0], at.E[1], at.E[0], at.W[1]] });
  expect(ways.map(({ nodes }) => nodes)).toEqual([
    [0, 1, -1],
    [2, 3, 4, 5, 2],
  ]);
  await expect(parse(xml, { bbox: [0, 0, 1, 1] })).rejects.toThrow(/no nodes in the box/);
});

test("a box may span the antimeridian", async () => {
  const { xml } = drawMap("a-b-c------d", { ways: { abcd: { highway: "path" } }, origin: [179.9999, 0] });
  const { lon } = await parse(xml, { bbox: [179.999, -1, -179.9995, 1] });
  expect([...lon].map((degrees) => degrees.toFixed(4))).toEqual(["179.9999", "180.0001", "180.0003"]);
});

test("a multipolygon is put together from parts in any direction, with its hole", async () => {
  const { xml, at } = drawMap(
    `
    a-------b
    | p-q   |
    | |o| i |
    | s-r   |
    d-------c`,
    {
      ways: { abc: {}, adc: {}, pqrsp: {} },
      relations: [
        { members: { pqrsp: "inner", abc: "outer", adc: "" }, tags: { type: "multipolygon", leisure: "park" } },
      ],
    },
  );
  const map = await parse(xml);
  const [park] = findAreas(map, (tags) => tags.leisure === "park");
  expect([at.i, at.o].map((point) => areaContains(map, park, ...point))).toEqual([true, false]);
  expect(areaSizeM2(map, park)).toBeCloseTo(80 * 40 - 20 * 20, -1);
  expect(areaCentre(map, park)[0]).toBeCloseTo(at.a[0] + (at.b[0] - at.a[0]) * (29 / 56), 6);
});

test.each([
  [{ level: "-1-3" }, [-1, 0, 1, 2, 3]],
  [{ level: "-2--1" }, [-2, -1]],
  [{ level: "1; 0.5;0" }, [0, 0.5, 1]],
  [{ level: "0", repeat_on: "2-3" }, [0, 2, 3]],
  [{ level: "G" }, []],
  [{ level: "0-999999999" }, []],
])("%j is on the floors %j", (tags, levels) => {
  expect(levelsOf(tags)).toEqual(levels);
});
