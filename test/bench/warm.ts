import { openRouter } from "rambla";
import { distanceM } from "../../tiles/geo.ts";
import { heading, quantile, report } from "./report.ts";
import { timeSideBySide } from "./time.ts";
import { locationsOf } from "./valhalla.ts";

/** The most that our median may be, as a share of Valhalla's, up to 1.5 km and from 3 to 6 km. */
const ROUTES = [
  ["detour=0", { detour: 0 }, 0.07, 0.11],
  ["detour=0 with steps", { detour: 0, steps: true }, 0.1, 0.15],
  ["default with steps", { steps: true }, 0.33, 0.5],
];
const P95_ALLOWANCE = 1.5;

async function compare(label, requests, ours, theirs, atMost) {
  const [ourMs, theirMs] = await timeSideBySide(requests, [
    async (request) => JSON.stringify(await ours(request)),
    theirs,
  ]);
  for (const [name, share, allowance] of [
    ["median", 0.5, 1],
    ["p95", 0.95, P95_ALLOWANCE],
  ]) {
    const [a, b] = [quantile(ourMs, share), quantile(theirMs, share)];
    report(`${label}, ${name}`, a / b, {
      unit: "x",
      atMost: atMost * allowance,
      note: `${a.toFixed(3)} against ${b.toFixed(2)} ms`,
    });
  }
}

/** Ten points within 1.5 km of each of the first starts. */
export function matricesOf(pairs) {
  const points = pairs.flatMap(({ from, to }) => [from, to]);
  return pairs
    .map(({ from, time }) => ({
      time,
      points: points.filter((point) => distanceM(...from, ...point) < 1500).slice(0, 10),
    }))
    .filter((matrix) => matrix.points.length === 10)
    .slice(0, 30);
}

/** The library call plus JSON. Valhalla takes and gives JSON text, so neither side parses a reply. */
export async function benchWarm({ name, dir, pairs, longPairs }, { actor }) {
  heading(`${name}: warm, as a share of Valhalla's time`);
  const router = await openRouter(dir);
  const call = (action, request) => actor[action](JSON.stringify({ costing: "pedestrian", ...request }));
  for (const [label, parameters, ...targets] of ROUTES) {
    for (const [band, requests] of [pairs, longPairs].entries()) {
      if (requests.length === 0) continue;
      await compare(
        `${label}, ${band ? "3 to 6 km" : "up to 1.5 km"}`,
        requests,
        (request) => router.route({ ...request, ...parameters }),
        ({ from, to }) =>
          call("route", {
            locations: locationsOf(from, to),
            directions_type: parameters.steps ? "instructions" : "none",
          }),
        targets[band],
      );
    }
  }
  await compare(
    "isochrone of 15 minutes",
    pairs.slice(0, 50),
    ({ from, time }) => router.isochrone({ from, time, minutes: 15 }),
    ({ from }) => call("isochrone", { locations: locationsOf(from), contours: [{ time: 15 }], polygons: true }),
    0.5,
  );
  await compare(
    "10 x 10 matrix",
    matricesOf(pairs),
    (request) => router.matrix(request),
    ({ points }) =>
      call("matrix", { sources: locationsOf(...points), targets: locationsOf(...points), verbose: false }),
    0.5,
  );
}
