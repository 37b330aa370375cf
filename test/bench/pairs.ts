import { distanceM } from "../../tiles/geo.ts";
import { seededRandom } from "../../tiles/random.ts";

/**
 * Seeded pairs of points whose straight distance lies in a band. They are a few metres off the nodes of the map's
 * ordinary streets and paths, and are chosen without asking any router.
 */
export function seededPairs(map, { count, minM = 100, maxM = 1500, seed = 1, offsetM = 5 }) {
  const usual = /^(primary|secondary|tertiary|residential|unclassified|living_street|pedestrian|footway|path)$/;
  const nodes = map.ways.filter(({ tags }) => usual.test(tags.highway ?? "")).flatMap((way) => way.nodes);
  const present = nodes.filter((node) => node >= 0);
  const random = seededRandom(seed);
  const near = (degrees) => Number((degrees + ((2 * random() - 1) * offsetM) / 111_195).toFixed(7));
  const pick = () => present[Math.floor(random() * present.length)];
  const pairs = [];
  for (let tries = 0; pairs.length < count; tries++) {
    if (tries > 100_000 * count) throw new Error(`The map has too few pairs ${minM} to ${maxM} m apart.`);
    const [a, b] = [pick(), pick()];
    const apartM = distanceM(map.lon[a], map.lat[a], map.lon[b], map.lat[b]);
    if (apartM < minM || apartM > maxM) continue;
    pairs.push({ from: [near(map.lon[a]), near(map.lat[a])], to: [near(map.lon[b]), near(map.lat[b])] });
  }
  return pairs;
}
