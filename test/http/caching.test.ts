import { afterEach, expect, test, vi } from "vitest";
import { isDark } from "../../tiles/sun.ts";
import { drawMap } from "../support/draw.ts";
import { buildMap, NOON, serveBuilt } from "../support/service.ts";

const path = { highway: "footway" };
const sketch = "a---------b\n\n\n\nc---------d";
const { xml, at } = drawMap(sketch, { ways: { ab: { ...path, opening_hours: "08:00-15:00" }, acdb: path } });
const built = await buildMap(xml);
const walk = { from: at.a, to: at.b, detour: 0 };
const setClock = (time: string | number) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(time) });
const maxAgeOf = (response: Response) => Number(/max-age=(\d+)/.exec(response.headers.get("Cache-Control")!)![1]);
const maxAgeAt = async (time: string | number, parameters = {}) => {
  setClock(time);
  return maxAgeOf(await serveBuilt([built]).get("/v1/route", { ...walk, ...parameters }));
};

afterEach(() => void vi.useRealTimers());

test("a reply expires with the catalog", async () => {
  const { get } = serveBuilt([built]);
  setClock("2026-05-13T12:30:00+02:00");
  expect(maxAgeOf(await get("/v1/route", walk))).toBe(60);
  vi.setSystemTime(Date.now() + 45_000);
  expect(maxAgeOf(await get("/v1/route", { ...walk, time: NOON }))).toBe(15);
});

test("a reply for now expires with its slot, and one for a given time does not", async () => {
  expect(await maxAgeAt("2026-05-13T13:59:40+02:00")).toBeOneOf([19, 20]);
  expect(await maxAgeAt("2026-05-13T23:59:50+02:00")).toBeOneOf([9, 10]);
  expect(await maxAgeAt("2026-05-13T13:59:40+02:00", { time: NOON })).toBe(60);
});

test("a reply for now expires at sunset", async () => {
  let sunsetS = Date.parse("2026-05-13T20:00+02:00") / 1000;
  while (!isDark(sunsetS, ...built.entry.centre)) sunsetS++;
  expect(await maxAgeAt((sunsetS - 30) * 1000)).toBeOneOf([28, 29, 30]);
});

test("a reply for now expires when it is too late to pass a way that closes", async () => {
  // The 100 m take 72 s, so the last departure is at 14:58:48.
  expect(await maxAgeAt("2026-05-13T14:58:30+02:00")).toBeOneOf([17, 18]);
});

test("the tag holds while the answer does, and a match gives a 304 with the same headers", async () => {
  const { get } = serveBuilt([built]);
  const ask = (time: string, tag: string) => {
    setClock(time);
    return get("/v1/route", walk, { headers: { "If-None-Match": tag } });
  };
  const tag = (await ask("2026-05-13T14:10+02:00", '"other"')).headers.get("ETag")!;
  const again = await ask("2026-05-13T14:40+02:00", `"other", ${tag.slice(2)}`);
  expect([again.status, await again.text(), again.headers.get("ETag"), maxAgeOf(again)]).toEqual([304, "", tag, 60]);
  expect(again.headers.get("Access-Control-Allow-Origin")).toBe("*");
  // The same slot after the way has closed, then another day.
  expect((await ask("2026-05-13T15:10+02:00", tag)).status).toBe(200);
  expect((await ask("2026-05-14T14:10+02:00", tag)).status).toBe(200);
});

test("the tag follows the pack", async () => {
  const rebuilt = { ...built, entry: { ...built.entry, pack: "packs/other.pack" } };
  const tags = [built, built, rebuilt].map(async (region) =>
    (await serveBuilt([region]).get("/v1/route", { ...walk, time: NOON })).headers.get("ETag"),
  );
  const [first, same, other] = await Promise.all(tags);
  expect([same === first, other === first]).toEqual([true, false]);
});
