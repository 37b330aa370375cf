import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { seededRandom } from "../../tiles/random.ts";
import { fileBlock, toPbfFile, toPrimitiveBlock } from "../support/pbf.ts";

/** At scale 1, about Milan's 60,000 junctions and 54,000 ways, over a similar area. */
const CORNERS_PER_SCALE = 72_000;
const PLACES_PER_SCALE = 10_000;
const CHECKINS_PER_SCALE = 100_000;
const BLOCK_M = 52;
const ORIGIN = [9, 45];
const PLACE_KINDS = [
  ["amenity", "cafe", "Coffee Shop", 9],
  ["amenity", "restaurant", "Restaurant", 19],
  ["amenity", "bar", "Bar", 21],
  ["shop", "clothes", "Clothing Store", 15],
  ["shop", "bakery", "Bakery", 8],
  ["amenity", "bank", "Bank", 11],
];

const toLonLat = (eastM, northM) => [
  Number((ORIGIN[0] + eastM / metresPerDegreeLon(ORIGIN[1])).toFixed(7)),
  Number((ORIGIN[1] + northM / METRES_PER_DEGREE).toFixed(7)),
];

/** A shaken grid with a quarter of its streets missing and a bend in each of the rest, and places along them. */
function drawCity(scale, random) {
  const side = Math.round(Math.sqrt(scale * CORNERS_PER_SCALE));
  const city = { points: [], tags: new Map(), ways: [], places: [], sideM: side * BLOCK_M };
  const addPoint = (x, y, shake) =>
    city.points.push(toLonLat((x + shake * (random() - 0.5)) * BLOCK_M, (y + shake * (random() - 0.5)) * BLOCK_M)) - 1;
  for (let corner = 0; corner < side * side; corner++) addPoint(corner % side, Math.floor(corner / side), 0.4);
  for (const isAvenue of [false, true]) {
    for (let line = 0; line < side; line++) {
      let way = null;
      for (let along = 0; along < side - 1; along++) {
        const [x, y] = isAvenue ? [line, along] : [along, line];
        if (line % 8 !== 0 && random() < 0.3) way = null;
        else {
          if (way === null || random() < 0.3) {
            const name = `${isAvenue ? "Avenue" : "Street"} ${line}`;
            const tags = line % 3 === 1 ? { highway: "footway" } : { highway: "residential", name };
            way = { id: city.ways.length + 1, nodes: [y * side + x], tags };
            city.ways.push(way);
          }
          const bend = isAvenue ? addPoint(x, y + 0.5, 0.15) : addPoint(x + 0.5, y, 0.15);
          way.nodes.push(bend, y * side + x + (isAvenue ? side : 1));
        }
      }
    }
  }
  while (city.places.length < scale * PLACES_PER_SCALE) {
    const [x, y] = [random() * (side - 1), random() * (side - 1)];
    if (random() > (Math.sin(x / 9) * Math.sin(y / 7)) ** 2) continue;
    const [key, value, category, peakHour] = PLACE_KINDS[Math.floor(random() * PLACE_KINDS.length)];
    const node = addPoint(x, y, 0);
    const hours = random() < 0.3 && {
      opening_hours: `Mo-Sa ${peakHour - 2}:00-${peakHour + 3}:00`.replace(/ (\d):/, " 0$1:"),
    };
    city.tags.set(node, { [key]: value, name: `${category} ${city.places.length}`, ...hours });
    city.places.push({ node, category, peakHour });
  }
  return city;
}

function toPbf({ points, tags, ways }) {
  const empty = { nodeIds: [], lon: [], lat: [], nodeTags: new Map(), ways: [], relations: [] };
  const blocks = [];
  for (let first = 0; first < points.length; first += 2000) {
    const part = points.slice(first, first + 2000);
    blocks.push({
      ...empty,
      nodeIds: part.map((_, index) => first + index + 1),
      lon: part.map(([lon]) => lon),
      lat: part.map(([, lat]) => lat),
      nodeTags: { get: (index) => tags.get(first + index) },
    });
  }
  for (let first = 0; first < ways.length; first += 2000) {
    blocks.push({ ...empty, ways: ways.slice(first, first + 2000) });
  }
  const [head, ...rest] = blocks.map((block) => toPrimitiveBlock(block, (node) => node + 1));
  return Buffer.concat([toPbfFile(head), ...rest.map((block) => fileBlock("OSMData", block))]);
}

function toCheckins({ points, places }, count, random) {
  const rows = ["user,venue,category,lat,lon,time"];
  while (rows.length <= count) {
    const venue = Math.floor(random() ** 3 * places.length);
    const { node, category, peakHour } = places[venue];
    const hour = peakHour + 6 * (random() - random());
    const time = new Date(Date.UTC(2025, 0, 1 + Math.floor(random() * 365)) + Math.round(hour * 3600) * 1000);
    rows.push(
      [
        Math.floor((random() * count) / 50),
        venue,
        category,
        points[node][1],
        points[node][0],
        time.toISOString(),
      ].join(),
    );
  }
  return rows.join("\n");
}

/** Writes a synthetic city of `scale` times Milan's size. `pairs` gives seeded points a straight distance apart. */
export function writeMetropolis(dir, scale) {
  const random = seededRandom(scale);
  const city = drawCity(scale, random);
  const map = join(dir, `metropolis-${scale}.osm.pbf`);
  const checkins = join(dir, `metropolis-${scale}.csv`);
  writeFileSync(map, toPbf(city));
  writeFileSync(checkins, toCheckins(city, scale * CHECKINS_PER_SCALE, random));
  const { sideM } = city;
  const pairs = (count, minM, maxM) =>
    Array.from({ length: count }, () => {
      const apartM = Math.sqrt(minM ** 2 + random() * (maxM ** 2 - minM ** 2));
      const angle = 2 * Math.PI * random();
      const [east, north] = [apartM * Math.cos(angle), apartM * Math.sin(angle)];
      const [x, y] = [east, north].map((offM) => Math.max(0, -offM) + random() * (sideM - BLOCK_M - Math.abs(offM)));
      return { from: toLonLat(x, y), to: toLonLat(x + east, y + north) };
    });
  return { map, checkins, ways: city.ways.length, pairs };
}
