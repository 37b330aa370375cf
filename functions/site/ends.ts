import { type LngLat, type Map as MapLibre, Marker } from "maplibre-gl";
import type { LonLat } from "../../tiles/geo.ts";
import { create } from "./dom.ts";
import type { End, State } from "./state.ts";

const KEY_STEP_PIXELS = 20;
const KEY_DIRECTIONS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** The markers A and B. They move by drag or arrow keys, and take turns to follow a click or Enter on the map. */
export class Ends {
  private readonly map: MapLibre;
  private readonly state: State;
  private readonly changed: () => void;
  private readonly markers: Record<End, Marker>;
  private turn: End = "from";

  constructor(map: MapLibre, state: State, changed: () => void) {
    this.map = map;
    this.state = state;
    this.changed = changed;
    this.markers = { from: this.marker("from", "A", "Start"), to: this.marker("to", "B", "End") };
    map.on("click", ({ lngLat, originalEvent }) => {
      if (originalEvent.target === map.getCanvas()) this.placeNext(lngLat);
    });
    map.getCanvas().ariaLabel = "Map. Arrow keys pan, and Enter puts an end of the walk in the middle.";
    map.getCanvas().addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.placeNext(map.getCenter());
    });
  }

  /** The end that the next click moves. */
  get next(): End {
    return this.state.mode === "route" ? this.turn : "from";
  }

  show(): void {
    for (const end of ["from", "to"] as const) {
      const point = this.state.point(end);
      if (point) this.markers[end].setLngLat(point);
      this.markers[end].getElement().hidden = !point || (end === "to" && this.state.mode !== "route");
    }
  }

  private marker(end: End, letter: string, name: string): Marker {
    const element = create("button", "end", letter);
    element.ariaLabel = `${name}. Drag it, or move it with the arrow keys.`;
    const marker = new Marker({ element, draggable: true }).setLngLat(this.map.getCenter()).addTo(this.map);
    element.hidden = true;
    marker.on("dragend", () => this.place(end, marker.getLngLat()));
    element.addEventListener("keydown", (event) => {
      const direction = KEY_DIRECTIONS.get(event.key);
      if (direction === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      const { x, y } = this.map.project(marker.getLngLat());
      this.place(end, this.map.unproject([x + direction[0] * KEY_STEP_PIXELS, y + direction[1] * KEY_STEP_PIXELS]));
    });
    return marker;
  }

  private placeNext(at: LngLat): void {
    const end = this.next;
    this.turn = end === "from" ? "to" : "from";
    this.place(end, at);
  }

  private place(end: End, at: LngLat): void {
    this.state.place(end, at.wrap().toArray() as LonLat, this.state.floor);
    this.changed();
  }
}
