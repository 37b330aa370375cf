import { type LonLat, METRES_PER_DEGREE, metresPerDegreeLon, wrapLon } from "../../tiles/geo.ts";

type Tags = Record<string, string>;

export interface Drawing {
  /** By the letters of their nodes in order. Text after a space only tells apart two ways on the same nodes. */
  ways?: Record<string, Tags>;
  nodes?: Record<string, Tags>;
  /** Members map a key of `ways`, or a node's letter, to its role. */
  relations?: { members: Record<string, string>; tags: Tags }[];
  /** The width and height of a character. */
  cellM?: number;
  /** Where the top left character lies. */
  origin?: LonLat;
}

const escapeXml = (text: string) => text.replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

const tagsXml = (tags: Tags = {}) =>
  Object.entries(tags)
    .map(([key, value]) => `<tag k="${escapeXml(key)}" v="${escapeXml(value)}"/>`)
    .join("");

/**
 * Turns a sketch into OSM XML. Each letter or digit is a position, and a node if a way, a tag or a relation uses it.
 * Other characters are decoration. North is up. By default a character is 10 m and the map lies in Germany.
 */
export function drawMap(ascii: string, drawing: Drawing = {}): { xml: string; at: Record<string, LonLat> } {
  const { ways = {}, nodes = {}, relations = [], cellM = 10, origin = [9.12, 48.57] } = drawing;
  const rows = ascii.replace(/^\s*\n/, "").split("\n");
  const indent = Math.min(...rows.filter((row) => row.trim()).map((row) => row.search(/\S/)));
  const at: Record<string, LonLat> = {};
  for (const [row, text] of rows.entries()) {
    for (const { 0: letter, index } of text.matchAll(/[\p{L}\d]/gu)) {
      if (at[letter]) throw new Error(`"${letter}" is drawn twice`);
      const lon = wrapLon(origin[0] + ((index - indent) * cellM) / metresPerDegreeLon(origin[1]));
      at[letter] = [Number(lon.toFixed(7)), Number((origin[1] - (row * cellM) / METRES_PER_DEGREE).toFixed(7))];
    }
  }

  const used = new Set<string>();
  const nodeId = (letter: string) => {
    if (!at[letter]) throw new Error(`"${letter}" is not drawn`);
    used.add(letter);
    return letter.charCodeAt(0);
  };
  const wayKeys = Object.keys(ways);
  const waysXml = wayKeys.map((key, i) => {
    const refs = [...key.split(" ")[0]].map((letter) => `<nd ref="${nodeId(letter)}"/>`);
    return `<way id="${i + 1}">${refs.join("")}${tagsXml(ways[key])}</way>`;
  });
  const relationsXml = relations.map(({ members, tags }, i) => {
    const parts = Object.entries(members).map(([key, role]) =>
      key in ways
        ? `<member type="way" ref="${wayKeys.indexOf(key) + 1}" role="${role}"/>`
        : `<member type="node" ref="${nodeId(key)}" role="${role}"/>`,
    );
    return `<relation id="${i + 1}">${parts.join("")}${tagsXml(tags)}</relation>`;
  });
  const nodesXml = [...new Set([...used, ...Object.keys(nodes)])].map(
    (letter) =>
      `<node id="${nodeId(letter)}" lon="${at[letter][0]}" lat="${at[letter][1]}">${tagsXml(nodes[letter])}</node>`,
  );
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">', ...nodesXml, ...waysXml];
  return { xml: [...lines, ...relationsXml, "</osm>"].join("\n"), at };
}
