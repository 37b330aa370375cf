import { expect, test } from "vitest";
import { serveMap } from "../support/service.ts";
import { at, estimate, streetTaken, town } from "./town.ts";

const TUESDAY_MORNING = "2026-05-12T09:30";
const SATURDAY_NIGHT = "2026-05-16T23:00";

test("without check-ins, the walk passes the cafe in the morning and the bar at night", async () => {
  const service = await serveMap(
    town({ N: { amenity: "cafe", name: "Bean" }, S: { amenity: "bar", name: "Tap" } }).xml,
  );
  expect(await streetTaken(service, TUESDAY_MORNING)).toBe("North");
  expect(await streetTaken(service, SATURDAY_NIGHT)).toBe("South");
});

test("a closed shop attracts nobody", async () => {
  const service = await serveMap(town({ N: { shop: "books", name: "Folio", opening_hours: "Mo-Sa 09:00-18:00" } }).xml);
  expect(await streetTaken(service, TUESDAY_MORNING)).toBe("North");
  expect(await streetTaken(service, SATURDAY_NIGHT)).toBe("Main");
});

test("errands, homes and private grounds are no venues", async () => {
  const { xml } = town({
    N: { amenity: "bank", name: "Bank" },
    O: { shop: "car_repair", name: "Garage" },
    S: { historic: "building", building: "house", name: "Villa" },
    T: { leisure: "garden", access: "private", name: "Yard" },
    v: { office: "company", wikidata: "Q1", name: "Firm" },
  });
  const { venues, messages } = await estimate({}, xml);
  expect(venues).toEqual([]);
  expect(messages.join()).toMatch(/no attractions/);
});

test("fame, heritage and a brand each add draw", async () => {
  const shop = (name, tags) => ({ shop: "clothes", name, ...tags });
  const { xml } = town({
    N: shop("plain"),
    O: shop("famous", { wikidata: "Q1" }),
    S: shop("listed", { heritage: "2" }),
    T: shop("chain", { brand: "Chain" }),
  });
  const { visitsAt, venues } = await estimate({}, xml);
  for (const name of ["famous", "listed", "chain"]) {
    expect(visitsAt(name, TUESDAY_MORNING)).toBeGreaterThan(1.1 * visitsAt("plain", TUESDAY_MORNING));
  }
  expect(venues[0].category).toBe("clothes shop");
});

test("a park draws along its rim and its paths, though its centre is far from the street", async () => {
  const { xml } = town({}, { PQRUP: { leisure: "park", name: "Common" }, vw: { highway: "footway" } });
  const { venues, names } = await estimate({}, xml);
  expect(names).toEqual(["Common"]);
  expect(venues.some(({ lon, lat }) => lat === at.v[1] && lon > at.v[0] && lon < at.w[0])).toBe(true);
  expect(await streetTaken(await serveMap(xml), "2026-05-16T14:00")).toBe("South");
});

test.each([
  [{ natural: "coastline" }, "South"],
  [{ waterway: "canal" }, "South"],
  [{ waterway: "canal", tunnel: "culvert" }, "Main"],
])("a walk beside %o takes %s Street", async (tags, street) => {
  expect(await streetTaken(await serveMap(town({}, { PQ: tags }).xml), "2026-05-16T14:00")).toBe(street);
});
