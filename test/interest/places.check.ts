import { expect, test } from "vitest";
import { readCheckins } from "../../build/interest/inputs/checkins.ts";
import { readWeather } from "../../build/interest/inputs/weather.ts";
import shipped from "../../build/interest/profiles.json" with { type: "json" };
import { learnProfiles, MIDTOWN } from "../../build/interest/shipped.ts";
import { tallyCheckins } from "../../build/interest/tally.ts";
import { contains } from "../../build/math/bounds.ts";
import { readMap } from "../../build/osm/read.ts";
import { tabulateClock } from "../../tiles/clock.ts";
import { SLOT_START_HOURS, WEATHERS } from "../../tiles/context.ts";
import { distanceToSegment, METRES_PER_DEGREE, metresPerDegreeLon } from "../../tiles/geo.ts";
import { seededPairs } from "../bench/pairs.ts";
import { serveMap } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

const WALKS = 2000;
const VICINITY_M = 40;
const WELL_OBSERVED = 15;
/** The prominence factors were fitted to the check-ins south of here. */
const TUNED_UP_TO_LAT = 40.7485;

const clock = tabulateClock("America/New_York");
const checkins = readCheckins(sharedPath("nyc", "checkins.csv.gz"), { clock });
const history = readWeather(sharedPath("nyc", "weather.csv"), { clock });

/** Midtown's well-observed contexts, each with the positions of its check-ins at public attractions. */
function midtownContexts() {
  const includes = ({ lon, lat }) => contains(MIDTOWN, lon, lat);
  const tally = tallyCheckins(checkins, history, clock, { includes });
  const contexts = new Map();
  for (const { source, first, end } of tally.venues.filter(({ isPublic }) => isPublic)) {
    for (let row = first; row < end; row++) {
      const day = 11 + Math.floor(tally.period[row] / SLOT_START_HOURS.length);
      const hour = String(SLOT_START_HOURS[tally.period[row] % SLOT_START_HOURS.length]).padStart(2, "0");
      const context = { time: `2026-05-${day}T${hour}:30`, weather: WEATHERS[tally.weather[row]] };
      const key = JSON.stringify(context);
      if (!contexts.has(key)) contexts.set(key, { ...context, visits: [] });
      contexts.get(key).visits.push(checkins.venues[source]);
    }
  }
  return [...contexts.values()].filter(({ visits }) => visits.length >= WELL_OBSERVED);
}

/** Equation 2 of the routing paper. */
function checkinsPerMetre({ coordinates, distance }, visits) {
  const passed = visits.filter(({ lon, lat }) => {
    const scale = metresPerDegreeLon(lat);
    const line = coordinates.map(([x, y]) => [(x - lon) * scale, (y - lat) * METRES_PER_DEGREE]);
    return line.some(([x, y], i) => i > 0 && distanceToSegment(x, y, line[i - 1][0], line[i - 1][1]) <= VICINITY_M);
  });
  return passed.length / distance;
}

/** The walks for one pair, or undefined where the extract's edge has cut its ends apart. */
async function walksFor(service, requests) {
  try {
    return await Promise.all(requests.map((request) => service.route(request)));
  } catch (error) {
    if (error.status === 422) return undefined;
    throw error;
  }
}

test("the shipped profiles are those that the check-ins outside Midtown give", () => {
  expect(learnProfiles(checkins, history, clock)).toEqual(shipped);
});

test("from Midtown's map alone, walks pass at least 35% more of its real check-ins", async () => {
  const path = sharedPath("maps", "manhattan-midtown.osm.pbf");
  const service = await serveMap(path);
  const contexts = midtownContexts();
  const totals = [0, 0];
  const untunedTotals = [0, 0];
  let walks = 0;
  for (const { from, to } of seededPairs(await readMap(path), { count: 1.1 * WALKS, minM: 300 })) {
    if (walks === WALKS) break;
    const { time, weather, visits } = contexts[walks % contexts.length];
    const requests = [0, 500].map((detour) => ({ from, to, time, weather, familiarity: 1, detour }));
    const found = await walksFor(service, requests);
    if (!found) continue;
    for (const [index, walk] of found.entries()) {
      const score = checkinsPerMetre(walk, visits);
      totals[index] += score;
      if (Math.min(from[1], to[1]) > TUNED_UP_TO_LAT) untunedTotals[index] += score;
    }
    walks++;
  }
  const gain = totals[1] / totals[0] - 1;
  console.log(`Midtown: +${(100 * gain).toFixed(1)}% over ${walks} walks in ${contexts.length} contexts`);
  console.log(`Its northern half: +${(100 * (untunedTotals[1] / untunedTotals[0] - 1)).toFixed(1)}%`);
  expect(walks).toBe(WALKS);
  expect(gain).toBeGreaterThanOrEqual(0.35);
});

test("in Helsinki a third of walks differ between Tuesday 11:00 and Saturday 23:00", async () => {
  const path = sharedPath("maps", "helsinki-centre.osm.pbf");
  const service = await serveMap(path);
  const differs = [];
  for (const { from, to } of seededPairs(await readMap(path), { count: 500, minM: 300 })) {
    const found = await walksFor(
      service,
      ["2026-05-12T11:00", "2026-05-16T23:00"].map((time) => ({ from, to, time })),
    );
    if (found) differs.push(String(found[0].coordinates) !== String(found[1].coordinates));
  }
  const share = differs.filter(Boolean).length / differs.length;
  console.log(`Helsinki: ${(100 * share).toFixed(1)}% of ${differs.length} pairs differ`);
  expect(differs.length).toBeGreaterThan(400);
  expect(share).toBeGreaterThanOrEqual(1 / 3);
});
