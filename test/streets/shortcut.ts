import { type Drawing, drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";

export const STREET = { highway: "residential" };
export const FOOTWAY = { highway: "footway" };

/** From a to f it is 140 m by the short cut and 200 m round it. P, Q, R and S can enclose the short cut. */
const SKETCH = `
    g---------h
    |         |
    |P       Q|
  a-b--c-x-d--e-f
     S       R
`;

export async function serveShortcut({ ways, ...drawing }: Drawing) {
  const { xml, at } = drawMap(SKETCH, { ways: { abghef: STREET, bcxde: FOOTWAY, ...ways }, ...drawing });
  const service = await serveMap(xml);
  const walk = (from: string, to: string, parameters = {}) =>
    service.route({ from: at[from], to: at[to], detour: 0, ...parameters });
  const isOpen = async (parameters = {}) => (await walk("a", "f", parameters)).distance < 170;
  return { ...service, at, walk, isOpen };
}

/** Reads "key=value key=value". */
export const tagsOf = (text: string) => Object.fromEntries(text.split(" ").map((tag) => tag.split("=")));
