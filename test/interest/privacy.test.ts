import { expect, test } from "vitest";
import { buildMap, serveBuilt } from "../support/service.ts";
import { at, estimate, filesOf, range, streetTaken, town, visits } from "./town.ts";

const build = (checkins) => buildMap(town().xml, { ...filesOf({ checkins }), timeZone: "UTC" });
const pack = async (checkins) => Buffer.from((await build(checkins)).pack);
const withoutUsers = (rows) => rows.map(({ user, ...rest }) => rest);
const tavern = visits("Tavern", at.S, { hours: [20, 22] });

test.each(["Home (private)", "Residential Building (Apartment / Condo)", "apartment"])(
  "a much-visited %s changes no byte of the pack",
  async (category) => {
    const home = visits("Secret", at.N, { category, hours: range(8), people: 20 });
    expect(await pack([...tavern, ...home])).toEqual(await pack(tavern));
  },
);

test("a weight does not bring homes back", async () => {
  const checkins = [...tavern, ...visits("Secret", at.N, { category: "Home" })];
  const built = await buildMap(town().xml, filesOf({ checkins, weights: [{ category: "home", weight: 5 }] }));
  expect(Buffer.from(built.pack).includes("Secret")).toBe(false);
});

test.each([
  ["two people", { people: 2 }, (rows) => rows],
  ["nine days, without users", { days: range(9), hours: range(10, 8) }, withoutUsers],
])("the pack does not depend on the name, id or position of a venue with %s", async (_, options, shape) => {
  const here = await pack(shape([...tavern, ...visits("Secret", at.N, options)]));
  const there = await pack(shape([...tavern, ...visits("Zither", at.T, options)]));
  expect(here).toEqual(there);
  expect(here.includes("Tavern")).toBe(true);
  for (const text of ["Secret", "id-", "person-"]) expect(here.includes(text)).toBe(false);
});

test.each([
  ["two people", { people: 2 }, (rows) => rows, "Main"],
  ["three people", { people: 3 }, (rows) => rows, "North"],
  ["nine days", { days: range(9) }, withoutUsers, "Main"],
  ["ten days", { days: range(10) }, withoutUsers, "North"],
])("whether a venue with %s draws the walk", async (_, options, shape, street) => {
  const service = serveBuilt([await build(shape(visits("Den", at.N, options)))]);
  expect(await streetTaken(service, "2024-01-10T12:30")).toBe(street);
});

test("rows with a blank user are not people", async () => {
  const rows = visits("Secret", at.N, { people: 3 }).map((row) => ({ ...row, user: row.user.replace("person-2", "") }));
  expect((await pack([...tavern, ...rows])).includes("Secret")).toBe(false);
});

test("the pack does not depend on who the users are", async () => {
  const renamed = tavern.map((row, index) => ({ ...row, user: `someone-${index % 4}` }));
  expect(await pack(renamed)).toEqual(await pack(tavern));
});

test("the hours of a few visits leave no mark on their venue's rhythm", async () => {
  const rhythm = async (hours) => (await estimate({ checkins: visits("Den", at.N, { days: [0], hours }) })).model;
  expect(await rhythm([3, 4, 5])).toEqual(await rhythm([14, 18, 22]));
});
