import { type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, wrapLon } from "../../tiles/geo.ts";
import { seededRandom } from "../../tiles/random.ts";
import { buildMap } from "./service.ts";

const BLOCK_M = 80;

/** A seeded, crooked grid of named streets with some cafés, cut into many small tiles. `at` takes blocks east and north. */
export async function gridTown({ name = "grid", blocks = 12, seed = 1, origin = [9.12, 48.57] as LonLat } = {}) {
  const random = seededRandom(seed);
  const at = (east: number, north: number): LonLat => [
    Number(wrapLon(origin[0] + (east * BLOCK_M) / metresPerDegreeLon(origin[1])).toFixed(7)),
    Number((origin[1] + (north * BLOCK_M) / METRES_PER_DEGREE).toFixed(7)),
  ];
  const lines = Array.from({ length: blocks + 1 }, (_, i) => i);
  const idOf = (east: number, north: number) => 1 + east * lines.length + north;
  const node = (id: number, [lon, lat]: LonLat, tags = "") =>
    `<node id="${id}" lon="${lon}" lat="${lat}">${tags}</node>`;
  const way = (id: number, refs: number[], title: string) =>
    `<way id="${id}">${refs.map((ref) => `<nd ref="${ref}"/>`).join("")}<tag k="highway" v="residential"/><tag k="name" v="${title}"/></way>`;
  const corners = lines.flatMap((x) => lines.map((y) => node(idOf(x, y), at(x + 0.3 * random(), y + 0.3 * random()))));
  const cafes = Array.from({ length: 3 * blocks }, (_, i) =>
    node(1e6 + i, at(blocks * random(), blocks * random()), `<tag k="amenity" v="cafe"/><tag k="name" v="Café ${i}"/>`),
  );
  const streets = lines.flatMap((i) => [
    way(
      1 + 2 * i,
      lines.map((x) => idOf(x, i)),
      `${name} Street ${i}`,
    ),
    way(
      2 + 2 * i,
      lines.map((y) => idOf(i, y)),
      `${name} Avenue ${i}`,
    ),
  ]);
  const xml = `<osm version="0.6">${[...corners, ...cafes, ...streets].join("\n")}</osm>`;
  return { built: await buildMap(xml, { name, tileJunctions: 12 }), at, xml };
}
