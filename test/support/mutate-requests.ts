import { expect } from "vitest";
import { seededRandom } from "../../tiles/random.ts";
import { gridTown } from "./grid-town.ts";
import { expectSound } from "./openapi.ts";
import { NOON, serveBuilt, urlOf } from "./service.ts";

const ODD_VALUES = [
  ...["", " ", "0", "-0", "-1", "1", "0.5", "1e-320", "1e308", "1e999", "NaN", "Infinity", "0x10", "true", "null"],
  ...["180,90", "-180,-90", "0,0", "9.12", "9.12,48.57,3", ",", ";", "%", "%00", "%ff", "é", "<b>", "__proto__"],
  ...["2026-02-30T10:00", "1000-01-01", "2999-12-31T23:59-12:00", "2026-03-29T02:30", "gpx", "steps,ferries", "de"],
];
const NAMES =
  "from to via time weather familiarity detour gamma avoid from_level to_level steps lang role alternatives format distance seed minutes points sources destinations point level geometries annotations radiuses waypoints constructor __proto__".split(
    " ",
  );

function mutateUrl(url: string, random: () => number): string {
  const pick = <T>(list: T[]) => list[Math.floor(random() * list.length)];
  const [path, query = ""] = url.split("?");
  const pairs = query.split("&");
  const i = Math.floor(random() * pairs.length);
  const kind = Math.floor(random() * 6);
  if (kind === 0) pairs.splice(i, 1);
  if (kind === 1) pairs[i] = `${pairs[i].split("=")[0]}=${pick(ODD_VALUES)}`;
  if (kind === 2) pairs.push(`${pick(NAMES)}=${pick(ODD_VALUES)}`);
  if (kind === 3) pairs.push(`${pick(NAMES)}=${pairs[i].split("=")[1]}`);
  if (kind < 4) return `${path}?${pairs.join("&")}`;
  const first = "http://localhost/".length;
  const at = first + Math.floor(random() * (url.length - first));
  return (
    url.slice(0, at) + pick([..."0123456789012345678901234567890123456789,.;-%&=/e("]) + url.slice(at + (kind - 4))
  );
}

/** Sends mutated requests to every endpoint. Each must get a sound reply or a clear refusal. */
export async function mutateRequests(count: number) {
  const { built, at } = await gridTown();
  const { app, source } = serveBuilt([built]);
  const [from, to, via, time] = [at(1, 1), at(9, 8), at(3, 7), NOON];
  const seeds = [
    urlOf("/v1/route", { from, to, time, steps: true, detour: 200, alternatives: 1 }),
    urlOf("/v1/route", { from, to, via, gamma: 0.5, familiarity: 0.5, weather: "rain" }),
    urlOf("/v1/loop", { from: via, distance: 1000, seed: 3, steps: true }),
    urlOf("/v1/isochrone", { from, minutes: 5, avoid: "steps" }),
    urlOf("/v1/matrix", { points: [from, to, via], sources: [0, 2] }),
    urlOf("/v1/nearest", { point: from, level: 0 }),
    urlOf("/v1/tiles/14/8607/5656.mvt", { time }),
    urlOf(`/route/v1/foot/${from};${via};${to}`, { steps: true, annotations: true }),
    urlOf(`/table/v1/foot/${from};${via};${to}`, { sources: 0 }),
    urlOf(`/nearest/v1/foot/${from}`, { number: 2 }),
  ];
  const tally = { answered: 0, refused: 0 };
  for (let seed = 0; seed < count; seed++) {
    const random = seededRandom(seed);
    let url = mutateUrl(seeds[seed % seeds.length], random);
    while (random() < 0.3) url = mutateUrl(url, random);
    const response = await app.fetch(new Request(url), { source });
    expect([200, 204, 400, 404, 422], url).toContain(response.status);
    expect(response.headers.get("Access-Control-Allow-Origin"), url).toBe("*");
    tally[response.ok ? "answered" : "refused"]++;
    if (response.headers.get("Content-Type") !== "application/json") continue;
    const body = await response.json();
    if (response.ok) expectSound(new URL(url).pathname, body, new URL(url));
    else expect(body, url).toEqual({ code: expect.any(String), message: expect.stringMatching(/^\S.{10,}\.$/) });
  }
  return tally;
}
