import { VectorTile } from "@mapbox/vector-tile";
import { PbfReader } from "pbf";
import { expect, test } from "vitest";
import type { LonLat } from "../../tiles/geo.ts";
import { drawMap } from "../support/draw.ts";
import { buildMap, NOON, serveBuilt } from "../support/service.ts";

async function village(name: string, origin: LonLat) {
  const { xml, at } = drawMap(
    `
    a----e----b---f
    |    p    |
    |         |
    |         |
    |         |
    |         |
    |         |
    c---------d

      w--x
      z--y`,
    {
      origin,
      ways: {
        aeb: { highway: "residential", name },
        cd: { highway: "residential", name: "Back Lane" },
        ac: { highway: "footway" },
        bd: { highway: "footway" },
        wxyzw: { indoor: "room", level: "0" },
        cw: { highway: "footway" },
        bf: { highway: "steps", level: "0;1" },
      },
      nodes: {
        w: { door: "yes", level: "0" },
        p: { amenity: "cafe", name: "Corner Café", opening_hours: "08:00-18:00" },
      },
    },
  );
  return { at, built: await buildMap(xml, { name }) };
}

const [high, low, dateLine] = await Promise.all([
  village("high", [9.12, 48.57]),
  village("low", [9.125, 48.57]),
  village("dateline", [179.9996, -16.8]),
]);
const service = serveBuilt([high.built, low.built, dateLine.built]);

async function tileAt([lon, lat]: LonLat, z: number, time = NOON) {
  const x = Math.floor((lon / 360 + 0.5) * 2 ** z);
  const y = Math.floor((0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI)) * 2 ** z);
  const response = await service.get(`/v1/tiles/${z}/${x}/${y}.mvt`, { time });
  const { layers } = new VectorTile(new PbfReader(await response.arrayBuffer()));
  const features = (name: string): any[] =>
    Array.from({ length: layers[name]?.length ?? 0 }, (_, i) => layers[name].feature(i).toGeoJSON(x, y, z));
  const streets = features("streets");
  const named = (name: string) => streets.find(({ properties }) => properties.name === name);
  return { response, streets, named, places: features("places") };
}

test("a tile holds streets with name, kind and floor, and places where they stand", async () => {
  const { response, streets, named, places } = await tileAt(high.at.p, 14);
  expect(response.headers.get("Content-Type")).toBe("application/vnd.mapbox-vector-tile");
  expect(named("high").properties).toMatchObject({ kind: "street", level: 0 });
  expect(streets.find(({ properties }) => properties.kind === "steps").properties).toMatchObject({
    level: 0,
    top_level: 1,
  });
  expect(places[0].properties).toMatchObject({ name: "Corner Café", level: 0 });
  for (const axis of [0, 1]) expect(places[0].geometry.coordinates[axis]).toBeCloseTo(high.at.p[axis], 5);
});

test("interest follows the asked time", async () => {
  const [noon, night] = [await tileAt(high.at.p, 14), await tileAt(high.at.p, 14, "2026-05-13T03:00")];
  expect(noon.named("high").properties.interest).toBeGreaterThan(noon.named("Back Lane").properties.interest);
  expect(night.named("high").properties.interest).toBe(0);
});

test("a tile holds every region in it", async () => {
  const { named } = await tileAt(high.at.a, 13);
  expect([named("high"), named("low"), named("dateline")].map(Boolean)).toEqual([true, true, false]);
});

test.each([13, 16, 19, 22])("a street shows on both sides of the antimeridian at zoom %d", async (z) => {
  for (const point of [dateLine.at.a, dateLine.at.b]) {
    const street = (await tileAt(point, z)).named("dateline");
    expect(Math.abs(street.geometry.coordinates.flat(2)[0] - point[0])).toBeLessThan(0.002);
  }
});

test("a tile with nothing in it has no content", async () => {
  expect((await tileAt([20, 20], 14)).response.status).toBe(204);
  const insideTheBlock: LonLat = [high.at.p[0], (high.at.a[1] + high.at.c[1]) / 2];
  expect((await tileAt(insideTheBlock, 22)).response.status).toBe(204);
});

test.each([
  ["12/0/0", "z"],
  ["23/0/0", "z"],
  ["14.5/0/0", "z"],
  ["14/16384/0", "x"],
  ["14/-1/0", "x"],
  ["14/0/1e2", "y"],
])("tile %s is refused, naming %s", async (address, name) => {
  await expect(service.json(`/v1/tiles/${address}.mvt`)).rejects.toMatchObject({
    status: 400,
    message: expect.stringMatching(`^${name} must`),
  });
});

test("the TileJSON passes the context on, and lists the fields that tiles have", async () => {
  const tileJson = await service.json("/v1/tiles.json", { time: NOON, weather: "rain" });
  expect(decodeURIComponent(tileJson.tiles[0])).toBe(
    `http://localhost/v1/tiles/{z}/{x}/{y}.mvt?time=${NOON}&weather=rain`,
  );
  expect(tileJson).toMatchObject({ minzoom: 13, attribution: expect.stringContaining("OpenStreetMap") });
  const tile = await tileAt(high.at.a, 13);
  for (const { id, fields } of tileJson.vector_layers) {
    const found = tile[id as "streets" | "places"].flatMap(({ properties }) => Object.keys(properties));
    expect(new Set(found)).toEqual(new Set(Object.keys(fields)));
  }
});
