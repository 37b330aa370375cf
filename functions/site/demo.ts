import { type LonLat, unwrapLon } from "../../tiles/geo.ts";
import { addressOf, ask, type Region } from "./api.ts";
import { bindControls, showControls, showFloors, showRegions } from "./controls.ts";
import { element } from "./dom.ts";
import { Ends } from "./ends.ts";
import { type Drawing, MapView } from "./map.ts";
import { openingEnds } from "./opening.ts";
import { showProblem, showReach, showWalk } from "./results.ts";
import { openingTime, State } from "./state.ts";

/** While a slider is dragged, requests wait for a pause this long. */
const PAUSE_MS = 90;

/** Keeps the controls, the address, the map and the answer in step with the state. */
export class Demo {
  private readonly regions: Region[];
  private readonly state = new State();
  private readonly view: MapView;
  private readonly ends: Ends;
  /** Counts changes, so that an answer that arrives after a later change is dropped. */
  private version = 0;
  private answeredVersion = -1;
  /** The settings that the camera last framed. Moving an end or the hour leaves the camera alone. */
  private framed: string | undefined;

  constructor(regions: Region[]) {
    this.regions = regions;
    const region = this.readAddress();
    this.view = new MapView(this.state.point("from") ?? region.centre, this.tileJsonAddress());
    this.ends = new Ends(this.view.map, this.state, () => this.update());
  }

  async start(): Promise<void> {
    showControls(this.state);
    await this.view.map.once("style.load");
    bindControls(
      this.state,
      () => this.update(),
      (name) => location.assign(`#${new URLSearchParams({ region: name, time: this.state.get("time") })}`),
    );
    addEventListener("hashchange", () => this.open());
    this.view.map.on("moveend", () => this.showHint());
    this.view.map.on("idle", () => {
      showFloors(this.view.floorsInView(), this.state.floor);
      if (this.answeredVersion === this.version) document.body.ariaBusy = "false";
    });
    await this.open();
  }

  /** Loads the state, and returns the region that it starts in. */
  private readAddress(): Region {
    this.state.load(location.hash);
    const from = this.state.point("from");
    const region =
      this.regions.find((candidate) => from && holds(candidate, from)) ??
      this.regions.find(({ name }) => name === this.state.get("region")) ??
      this.regions[0];
    if (Number.isNaN(this.state.wall.getTime())) this.state.set("time", openingTime(region.timeZone));
    showRegions(this.regions, region);
    return region;
  }

  private async open(): Promise<void> {
    const region = this.readAddress();
    const version = ++this.version;
    document.body.ariaBusy = "true";
    this.view.draw({});
    const centre = this.state.point("from") ?? region.centre;
    if (!this.state.point("from") || !this.state.point("to")) {
      // If this fails, the request for the walk itself will say why.
      const [from, to] = await openingEnds(centre, this.state.get("time")).catch(() => [centre, centre]);
      if (version !== this.version) return;
      if (!this.state.point("from")) this.state.place("from", from, 0);
      if (!this.state.point("to")) this.state.place("to", to, 0);
    }
    this.state.set("region", "");
    this.framed = undefined;
    await this.update();
  }

  private tileJsonAddress(): string {
    return addressOf("tiles.json", this.state.query(["time", "weather"]));
  }

  private async update(): Promise<void> {
    const version = ++this.version;
    document.body.ariaBusy = "true";
    showControls(this.state);
    this.ends.show();
    this.showHint();
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    if (version !== this.version) return;
    history.replaceState(null, "", this.state.fragment);
    this.view.setTiles(this.tileJsonAddress());
    const answer = await this.fetchDrawing().catch((error: Error) => error);
    if (version !== this.version) return;
    if (answer instanceof Error) showProblem(answer.message);
    this.show(answer instanceof Error ? {} : answer);
    this.answeredVersion = version;
  }

  private async fetchDrawing(): Promise<Drawing> {
    const { mode } = this.state;
    const query = this.state.query();
    if (mode === "isochrone") return { reach: (await ask(mode, query)).features[0] };
    const [ours, shortest] = await Promise.all([
      ask(mode, { ...query, steps: "true" }),
      mode === "route" ? ask(mode, { ...query, detour: "0" }) : undefined,
    ]);
    return { walk: ours.features[0], shortest: shortest?.features[0] };
  }

  private show(drawing: Drawing): void {
    const { walk, reach } = drawing;
    const { mode, floor } = this.state;
    const answered = walk ?? reach;
    this.view.setLook(answered ? { floor, dark: answered.properties.context.dark } : { floor });
    this.view.draw(drawing);
    if (reach) showReach(Number(this.state.get("minutes")));
    if (walk) {
      const gpxAddress = addressOf(mode, { ...this.state.query(), format: "gpx" });
      showWalk(walk.properties, mode === "loop", gpxAddress, (location, level) => this.visit(location, level));
    }
    const framing = String([mode, ...Object.values(this.state.query(["distance", "minutes", "seed"]))]);
    if (framing !== this.framed) this.view.frameAll(this.pointsOf(drawing), this.framed !== undefined);
    this.framed = framing;
  }

  private pointsOf({ walk, shortest, reach }: Drawing): LonLat[] {
    const lines = [walk, shortest].flatMap((line) => line?.geometry.coordinates ?? []);
    const points = reach?.geometry.coordinates.flat(2) ?? lines;
    return points.length > 0 ? points : [this.state.point("from"), this.state.point("to")].filter((end) => !!end);
  }

  private visit(location: LonLat, level: number | undefined): void {
    this.view.frameAll([location], true);
    if (level === undefined || Math.floor(level) === this.state.floor) return;
    this.state.set("floor", String(Math.floor(level)));
    this.update();
  }

  private showHint(): void {
    const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
    const move = `${verb} the map to move ${this.ends.next === "from" ? "A" : "B"}`;
    element("hint").textContent = this.view.showsStreets ? move : "Zoom in to see the streets";
  }
}

function holds({ bounds: [west, south, east, north] }: Region, [lon, lat]: LonLat): boolean {
  const eastOfWest = unwrapLon(lon, west + 180) - west;
  return eastOfWest <= (east - west + 360) % 360 && lat >= south && lat <= north;
}
