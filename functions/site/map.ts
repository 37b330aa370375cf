import type { Feature } from "geojson";
import {
  type GeoJSONSource,
  LngLatBounds,
  Map as MapLibre,
  NavigationControl,
  type VectorTileSource,
} from "maplibre-gl";
import { type LonLat, unwrapLon } from "../../tiles/geo.ts";
import type { Reach, Walk } from "./api.ts";
import { lineFeature, lineOf, morph, splitByFloor } from "./lines.ts";
import { badges, layersOf, type OVERLAYS, styleOf } from "./map-style.ts";

const MORPH_MS = 450;
const CREDIT = '<a href="https://www.openstreetmap.org/copyright">© OpenStreetMap contributors</a>';

export interface Drawing {
  walk?: Walk;
  shortest?: Walk;
  reach?: Reach;
}

/** The streets, and what is drawn over them. */
export class MapView {
  readonly map: MapLibre;
  private tileJsonAddress: string;
  private look = { dark: false, floor: 0 };
  private line: LonLat[] | undefined;
  private frame = 0;

  constructor(centre: LonLat, tileJsonAddress: string) {
    this.tileJsonAddress = tileJsonAddress;
    this.map = new MapLibre({
      container: "map",
      style: styleOf(tileJsonAddress),
      center: centre,
      zoom: 15,
      minZoom: 10,
      maxZoom: 20,
      maxPitch: 0,
      dragRotate: false,
      attributionControl: { compact: false, customAttribution: CREDIT },
    });
    this.map.once("style.load", () => {
      for (const [name, image] of badges()) this.map.addImage(name, image, { pixelRatio: 2 });
    });
    this.map.touchZoomRotate.disableRotation();
    this.map.keyboard.disableRotation();
    this.map.addControl(new NavigationControl({ showCompass: false }));
  }

  /** The old tiles stay until the new ones arrive. */
  setTiles(tileJsonAddress: string): void {
    if (tileJsonAddress !== this.tileJsonAddress) this.streets.setUrl(tileJsonAddress);
    this.tileJsonAddress = tileJsonAddress;
  }

  private get streets(): VectorTileSource {
    return this.map.getSource("rambla") as VectorTileSource;
  }

  get showsStreets(): boolean {
    return this.map.getZoom() >= this.streets.minzoom;
  }

  setLook(change: Partial<MapView["look"]>): void {
    const look = { ...this.look, ...change };
    if (look.dark === this.look.dark && look.floor === this.look.floor) return;
    this.look = look;
    document.documentElement.classList.toggle("night", look.dark);
    this.map.setStyle({ ...this.map.getStyle(), layers: layersOf(look.dark, look.floor) });
  }

  floorsInView(): number[] {
    return this.map
      .queryRenderedFeatures({ layers: ["other-floors"] })
      .flatMap(({ properties }) => [properties.level, properties.top_level ?? properties.level].map(Math.floor));
  }

  draw({ walk, shortest, reach }: Drawing): void {
    this.fill("reach", reach ? [reach] : []);
    this.fill("shortest", shortest ? [lineFeature(lineOf(shortest))] : []);
    this.fill(
      "highlights",
      (walk?.properties.highlights ?? []).map(({ name, location }, index) => ({
        type: "Feature",
        geometry: { type: "Point", coordinates: location },
        properties: { name, number: index + 1 },
      })),
    );
    this.moveWalk(walk);
  }

  private fill(source: (typeof OVERLAYS)[number], features: Feature[]): void {
    this.map.getSource<GeoJSONSource>(source)?.setData({ type: "FeatureCollection", features });
  }

  private moveWalk(walk: Walk | undefined): void {
    cancelAnimationFrame(this.frame);
    const line = walk && lineOf(walk);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches || String(line) === String(this.line);
    const lineAt = line && this.line && !still ? morph(this.line, line) : undefined;
    const startMs = performance.now();
    const step = (): void => {
      const share = (performance.now() - startMs) / MORPH_MS;
      if (lineAt && share < 1) {
        this.line = lineAt(1 - (1 - share) ** 3);
        this.fill("walk", [lineFeature(this.line, this.look.floor)]);
        this.frame = requestAnimationFrame(step);
      } else {
        this.line = line;
        this.fill("walk", walk ? splitByFloor(walk) : []);
      }
    };
    step();
  }

  /** Fits the points into the part of the map that no card covers. */
  frameAll(points: LonLat[], animate: boolean): void {
    const bounds = new LngLatBounds();
    for (const [lon, lat] of points) bounds.extend([unwrapLon(lon, points[0][0]), lat]);
    const padding = matchMedia("(width >= 900px)").matches
      ? { top: 80, right: 80, bottom: 180, left: 460 }
      : { top: innerHeight / 11, right: 36, bottom: innerHeight / 12, left: 36 };
    this.map.fitBounds(bounds, { padding, maxZoom: points.length === 1 ? 17.5 : 18.5, animate, duration: 600 });
  }
}
