import type { LonLat } from "../../tiles/geo.ts";
import type { WalkFeature, WalkReply } from "./replies.ts";

/** GPX 1.1: the highlights as waypoints, any directions as a route, and each walk as a track. */
export function writeGpx({ features, attribution }: WalkReply): string {
  const { highlights, steps } = features[0].properties;
  const waypoints = highlights.map(({ name, category, location }) =>
    point("wpt", location, element("name", name ?? category) + element("type", category)),
  );
  const turns = steps?.map(({ instruction, location }) => point("rtept", location, element("name", instruction)));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<gpx version="1.1" creator="Rambla" xmlns="http://www.topografix.com/GPX/1/1">',
    `<metadata>${element("desc", attribution)}</metadata>`,
    ...waypoints,
    ...(turns ? [`<rte>${element("name", "Directions")}`, ...turns, "</rte>"] : []),
    ...features.flatMap(track),
    "</gpx>\n",
  ].join("\n");
}

function track({ geometry }: WalkFeature, rank: number): string[] {
  return [
    `<trk>${element("name", rank === 0 ? "Walk" : `Alternative ${rank}`)}${element("type", "walking")}<trkseg>`,
    ...geometry.coordinates.map((location) => point("trkpt", location, "")),
    "</trkseg></trk>",
  ];
}

/** The schema takes plain decimals, which rules out 1e-7, and longitudes below 180. */
function point(tag: string, [lon, lat]: LonLat, content: string): string {
  return `<${tag} lat="${lat.toFixed(7)}" lon="${(lon === 180 ? -180 : lon).toFixed(7)}">${content}</${tag}>`;
}

/** XML 1.0 has no way to write most control characters, so they become spaces. */
function element(tag: string, text: string): string {
  const escaped = text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<${tag}>${escaped}</${tag}>`;
}
