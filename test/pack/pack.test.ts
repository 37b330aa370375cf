import { expect, test } from "vitest";
import { writeSampleTown } from "../../build/cli/sample/town.ts";
import { drawMap } from "../support/draw.ts";
import { scratchFolders } from "../support/scratch.ts";
import { buildMap, serveMap } from "../support/service.ts";

const scratch = scratchFolders();
const street = { highway: "residential" };

test("the same input gives the same bytes", async () => {
  const { map, checkins, weather } = await writeSampleTown(scratch());
  const [first, second] = [await buildMap(map, { checkins, weather }), await buildMap(map, { checkins, weather })];
  expect(second.entry).toEqual(first.entry);
  expect(Buffer.compare(second.pack, first.pack)).toBe(0);
});

test("the time zone comes from the map, unless one is given", async () => {
  const { xml } = drawMap("a--b", { ways: { ab: street }, origin: [139.7, 35.66] });
  expect((await buildMap(xml)).entry.timeZone).toBe("Asia/Tokyo");
  expect((await buildMap(xml, { timeZone: "UTC" })).entry.timeZone).toBe("UTC");
  await expect(buildMap(xml, { timeZone: "Mars/Olympus" })).rejects.toThrow('"Mars/Olympus" is not a time zone');
});

test("a map with nowhere to walk is refused", async () => {
  await expect(buildMap(drawMap("a--b", { ways: { ab: { highway: "motorway" } } }).xml)).rejects.toThrow("no way");
});

test("sigma spreads interest along an axial line, and lambda round its corners", async () => {
  const { xml, at } = drawMap(
    `
          p
    a-----------b-----------c
                |           |
                |           |
                |           |
                d           e`,
    {
      ways: { abc: street, bd: street, ce: { ...street, name: "Far Lane" } },
      nodes: { p: { amenity: "cafe", name: "One" } },
    },
  );
  const discounted = async (spread) => {
    const { route } = await serveMap(xml, spread);
    const walks = await Promise.all(
      ["ab", "bc", "bd", "ce"].map(([from, to]) => route({ from: at[from], to: at[to], gamma: 0 })),
    );
    expect(walks.map(({ interest }) => interest > 0)).toEqual([true, false, false, false]);
    return walks.map(({ cost, distance }) => cost < distance / 2);
  };
  expect(await discounted({})).toEqual([true, false, false, false]);
  expect(await discounted({ sigmaM: 200 })).toEqual([true, true, false, false]);
  expect(await discounted({ lambda: 0.25 })).toEqual([true, false, true, false]);
  expect(await discounted({ sigmaM: 200, lambda: 0.25 })).toEqual([true, true, true, true]);
});
