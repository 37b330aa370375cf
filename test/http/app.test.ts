import { expect, test } from "vitest";
import { gridTown } from "../support/grid-town.ts";
import { mutateRequests } from "../support/mutate-requests.ts";
import { serveBuilt } from "../support/service.ts";

const { built, at } = await gridTown();
const walk = { from: at(1, 1), to: at(10, 9) };
const fromOrigin = (origin: string) => ({ headers: { Origin: origin } });

test.each([
  [200, "/v1/route", walk, "GET"],
  [200, "/v1/route", walk, "HEAD"],
  [204, "/v1/route", {}, "OPTIONS"],
  [400, "/v1/route", {}, "GET"],
  [404, "/v2/route", {}, "GET"],
  [405, "/v1/route", walk, "POST"],
  [414, "/v1/route", { ...walk, _: "x".repeat(9000) }, "GET"],
  [422, "/v1/route", { ...walk, to: [0, 0] }, "GET"],
])("a %i from %s has CORS and timing headers", async (status, path, parameters, method) => {
  const response = await serveBuilt([built]).get(path, parameters, { method });
  expect([response.status, response.headers.get("Access-Control-Allow-Origin")]).toEqual([status, "*"]);
  expect(response.headers.get("Server-Timing")).toMatch(/^total;dur=[\d.]+, storage;desc="reads=\d+ /);
  if (status >= 400) expect(Object.keys(await response.json())).toEqual(["code", "message"]);
});

test("a preflight allows the headers that it is asked about", async () => {
  const init = { method: "OPTIONS", headers: { "Access-Control-Request-Headers": "if-none-match" } };
  const { headers } = await serveBuilt([built]).get("/v1/route", {}, init);
  expect(headers.get("Access-Control-Allow-Headers")).toBe("if-none-match");
  expect(headers.get("Access-Control-Allow-Methods")).toContain("POST");
});

test("with a list of origins, only those and the API's own get replies", async () => {
  const { get } = serveBuilt([built], { allowedOrigins: ["https://a.example", " https://B.example/"] });
  const ask = async (init?: RequestInit) => {
    const { status, headers } = await get("/v1/route", walk, init);
    expect(headers.get("Vary")).toBe("Origin");
    return [status, headers.get("Access-Control-Allow-Origin")];
  };
  expect(await ask(fromOrigin("https://b.example"))).toEqual([200, "https://b.example"]);
  expect(await ask(fromOrigin("http://localhost"))).toEqual([200, "http://localhost"]);
  expect(await ask(fromOrigin("https://a.example.org"))).toEqual([403, null]);
  expect(await ask()).toEqual([200, null]);
});

test("the rate limit counts by address, and a limiter that fails lets requests pass", async () => {
  const limit = async ({ key }: { key: string }) => {
    if (key === "192.0.2.3") throw new Error("down");
    return { success: key === "192.0.2.1" };
  };
  const { get } = serveBuilt([built], { rateLimiter: { limit } });
  const ask = (host: number) => get("/v1/route", walk, { headers: { "CF-Connecting-IP": `192.0.2.${host}` } });
  const [passed, refused, unchecked] = await Promise.all([1, 2, 3].map(ask));
  expect([passed.status, refused.status, unchecked.status]).toEqual([200, 429, 200]);
  expect([refused.headers.get("Retry-After"), refused.headers.get("Access-Control-Allow-Origin")]).toEqual(["60", "*"]);
});

test("logs are JSON lines that hold no position", async () => {
  const lines: string[] = [];
  const { get } = serveBuilt([built], { log: (line) => lines.push(line), logRequests: true });
  await get("/v1/route", walk);
  await get("/v1/route", { ...walk, to: [9.2, 48.6] });
  await get(`/route/v1/foot/${walk.from};${walk.to}`);
  await get("/v1/tiles/14/8607/5656.mvt");
  await get(`/nowhere/${walk.from}`);
  const entries = lines.map((line) => JSON.parse(line));
  expect(entries.map(({ status }) => status)).toEqual([200, 422, 200, 200, 404]);
  expect(entries[0]).toMatchObject({ endpoint: "/v1/route", pack: built.entry.pack });
  expect(JSON.stringify(entries.map(({ durationMs, pack, bytes, ...rest }) => rest))).not.toMatch(/\d\.\d|8607/);
});

test("by default only the server's own failures are logged, with their cause", async () => {
  const lines: string[] = [];
  const source = { read: () => Promise.reject(new Error("bucket on fire")) };
  const { get } = serveBuilt([], { source, log: (line) => lines.push(line) });
  await get("/v1/route");
  expect(await (await get("/v1/route", walk)).text()).not.toContain("fire");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { status: 503, problem: expect.stringContaining("fire") },
  ]);
});

test("TileJSON passes its context on to the tiles", async () => {
  const { tiles } = await serveBuilt([built]).json("/v1/tiles.json", { weather: "rain" });
  expect(tiles).toEqual(["http://localhost/v1/tiles/{z}/{x}/{y}.mvt?weather=rain"]);
});

test("mutated requests get a sound reply or a clear refusal", async () => {
  const { answered, refused } = await mutateRequests(300);
  expect(Math.min(answered, refused)).toBeGreaterThan(50);
});
