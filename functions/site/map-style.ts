import type { ExpressionSpecification, LayerSpecification, SourceSpecification, StyleSpecification } from "maplibre-gl";
import type { WayKind } from "../../tiles/way.ts";

const DAY = {
  badge: "day-badge",
  ground: "#f3eee4",
  street: "#cdc2af",
  label: "#5d564c",
  paper: "#fffdf9",
  walk: "#14476b",
  shortest: "#4d5566",
  glow: ["#f5d9a0", "#ffbe5c", "#fb8a45", "#e8483f"],
  core: ["#cdc2af", "#e9b871", "#f08a45", "#d93a35"],
};

const NIGHT: typeof DAY = {
  badge: "night-badge",
  ground: "#0a0e1d",
  street: "#2d375a",
  label: "#b4bcd9",
  paper: "#0a0e1d",
  walk: "#7ff0e6",
  shortest: "#dfe4f7",
  glow: ["#2b1d63", "#7a2a8c", "#e0476c", "#ff8a3d"],
  core: ["#2d375a", "#7a4a9c", "#f0787c", "#ffdf9e"],
};

/** With no glyph server in the style, MapLibre draws text in these local fonts. */
const FONT = ["system-ui", "Noto Sans"];
const BOLD_FONT = ["Bold", ...FONT];

export const OVERLAYS = ["reach", "shortest", "walk", "highlights"] as const;

/** Half of the stops lie under 0.5, the liveliness that nine streets in ten stay below. */
function byLiveliness<Value extends string | number>([a, b, c, d]: Value[]): ExpressionSpecification {
  return ["interpolate", ["linear"], ["get", "liveliness"], 0.03, a, 0.2, b, 0.55, c, 1.3, d];
}

/** Widths are given for zoom 15, and grow a little slower than the map. */
function scaled(width: number | ExpressionSpecification): ExpressionSpecification {
  return ["interpolate", ["exponential", 1.5], ["zoom"], 13, ["*", width, 0.45], 15, width, 19, ["*", width, 3.5]];
}

/** Half floors count as the floor below, and stairs as every floor that they pass. */
function onFloor(floor: number): ExpressionSpecification {
  return [
    "all",
    ["<", ["get", "level"], floor + 1],
    [">=", ["coalesce", ["get", "top_level"], ["get", "level"]], floor],
  ];
}

function isKind(...kinds: WayKind[]): ExpressionSpecification {
  return ["in", ["get", "kind"], ["literal", kinds]];
}

/** Areas are walked on a mesh of straight lines, which would hide the plan if it were drawn in full. */
const ACROSS_AN_AREA: ExpressionSpecification = ["all", isKind("square", "room", "corridor"), ["!", ["has", "wall"]]];

function streetLayers(colours: typeof DAY, floor: number): LayerSpecification[] {
  const streets = { source: "rambla", "source-layer": "streets" };
  const round = { "line-cap": "round", "line-join": "round" } as const;
  const width: ExpressionSpecification = [
    "match",
    ["get", "kind"],
    "street",
    2,
    ["square", "crossing", "room"],
    0.6,
    1,
  ];
  const lively: ExpressionSpecification = [
    "all",
    onFloor(floor),
    [">", ["get", "liveliness"], 0.03],
    ["!", isKind("crossing", "room")],
  ];
  return [
    {
      id: "glow",
      type: "line",
      ...streets,
      filter: lively,
      layout: { ...round, "line-sort-key": ["get", "liveliness"] },
      paint: {
        "line-color": byLiveliness(colours.glow),
        "line-width": scaled(byLiveliness([8, 16, 24, 32])),
        "line-blur": scaled(byLiveliness([8, 16, 24, 32])),
        "line-opacity": byLiveliness([0, 0.3, 0.4, 0.5]),
        "line-layer-opacity": 0.6,
      },
    },
    {
      id: "other-floors",
      type: "line",
      ...streets,
      filter: ["!", onFloor(floor)],
      paint: {
        "line-color": colours.street,
        "line-width": scaled(width),
        "line-opacity": ["case", ACROSS_AN_AREA, 0, ["has", "wall"], 0.15, 0.4],
      },
    },
    {
      id: "streets",
      type: "line",
      ...streets,
      filter: onFloor(floor),
      layout: { ...round, "line-sort-key": ["get", "liveliness"] },
      paint: {
        "line-color": byLiveliness(colours.core),
        "line-width": scaled(width),
        "line-opacity": ["case", ACROSS_AN_AREA, 0.2, 1],
      },
    },
    {
      id: "places",
      type: "circle",
      source: "rambla",
      "source-layer": "places",
      minzoom: 15.5,
      filter: ["all", onFloor(floor), [">", ["get", "visits"], 0]],
      paint: { "circle-color": colours.core[3], "circle-radius": scaled(1.1), "circle-opacity": 0.7 },
    },
  ];
}

function walkLayers(colours: typeof DAY, floor: number): LayerSpecification[] {
  const layout = { "line-cap": "round", "line-join": "round" } as const;
  const line = (id: string, source: string, paint: object): LayerSpecification => ({
    id,
    type: "line",
    source,
    layout,
    paint,
  });
  return [
    { id: "reach", type: "fill", source: "reach", paint: { "fill-color": colours.walk, "fill-opacity": 0.14 } },
    line("reach-rim", "reach", { "line-color": colours.walk, "line-width": 2 }),
    line("shortest-casing", "shortest", { "line-color": colours.paper, "line-width": 7, "line-opacity": 0.75 }),
    line("shortest", "shortest", { "line-color": colours.shortest, "line-width": 3.5, "line-dasharray": [0, 1.9] }),
    line("walk-casing", "walk", { "line-color": colours.paper, "line-width": 10 }),
    line("walk", "walk", {
      "line-color": colours.walk,
      "line-width": 5.5,
      "line-opacity": ["case", onFloor(floor), 1, 0.4],
    }),
  ];
}

function labelLayers(colours: typeof DAY, floor: number): LayerSpecification[] {
  const paint = { "text-color": colours.label, "text-halo-color": colours.ground, "text-halo-width": 2 };
  const name = { "text-field": "{name}", "text-font": FONT, "text-size": 11 };
  return [
    {
      id: "place-names",
      type: "symbol",
      source: "rambla",
      "source-layer": "places",
      minzoom: 17,
      filter: onFloor(floor),
      layout: { ...name, "text-anchor": "top", "text-offset": [0, 0.5], "symbol-sort-key": ["-", ["get", "visits"]] },
      paint,
    },
    {
      id: "street-names",
      type: "symbol",
      source: "rambla",
      "source-layer": "streets",
      minzoom: 14,
      filter: ["all", onFloor(floor), ["!", isKind("crossing", "square")]],
      layout: { ...name, "symbol-placement": "line", "symbol-spacing": 600, "text-padding": 24 },
      paint,
    },
  ];
}

function highlightLayers(colours: typeof DAY): LayerSpecification[] {
  const source = "highlights";
  return [
    {
      id: "highlight-names",
      type: "symbol",
      source,
      layout: {
        "text-field": "{name}",
        "text-font": BOLD_FONT,
        "text-size": 12,
        "text-variable-anchor": ["left", "right", "top", "bottom"],
        "text-radial-offset": 1.4,
        "text-justify": "auto",
      },
      paint: { "text-color": colours.walk, "text-halo-color": colours.paper, "text-halo-width": 2 },
    },
    {
      id: "highlight-numbers",
      type: "symbol",
      source,
      layout: {
        "icon-image": colours.badge,
        "icon-padding": 0,
        "text-field": "{number}",
        "text-font": BOLD_FONT,
        "text-size": 11,
      },
      paint: { "text-color": colours.walk },
    },
  ];
}

/** The discs behind the highlights' numbers, by name, at two pixels to one. */
export function badges(): [string, ImageData][] {
  return [DAY, NIGHT].map(({ badge, paper, walk }) => {
    const canvas = new OffscreenCanvas(40, 40).getContext("2d") as OffscreenCanvasRenderingContext2D;
    canvas.fillStyle = paper;
    canvas.strokeStyle = walk;
    canvas.lineWidth = 3;
    canvas.arc(20, 20, 18, 0, 2 * Math.PI);
    canvas.fill();
    canvas.stroke();
    return [badge, canvas.getImageData(0, 0, 40, 40)];
  });
}

export function layersOf(dark: boolean, floor: number): LayerSpecification[] {
  const colours = dark ? NIGHT : DAY;
  return [
    { id: "ground", type: "background", paint: { "background-color": colours.ground } },
    ...streetLayers(colours, floor),
    ...labelLayers(colours, floor),
    ...walkLayers(colours, floor),
    ...highlightLayers(colours),
  ];
}

export function styleOf(tileJsonAddress: string): StyleSpecification {
  const empty = { type: "geojson", data: { type: "FeatureCollection", features: [] } } satisfies SourceSpecification;
  return {
    version: 8,
    sources: {
      rambla: { type: "vector", url: tileJsonAddress },
      ...Object.fromEntries(OVERLAYS.map((name) => [name, empty])),
      // In pixels: enough to smooth the grid that an outline is traced on.
      reach: { ...empty, tolerance: 4 },
    },
    layers: layersOf(false, 0),
  };
}
