import type { Region } from "./api.ts";
import { element } from "./dom.ts";
import type { State } from "./state.ts";
import { lengthText } from "./words.ts";

const FAMILIARITY_WORDS = ["First visit", "Been before", "Regular", "Know it well", "Resident"];
/** The detour slider's first stop, which leaves the budget to the server. */
const AUTOMATIC_DETOUR = "-100";
const PLAY_STEP_MS = 1100;

function field(name: string): HTMLInputElement {
  return element<HTMLFormElement>("controls").elements.namedItem(name) as HTMLInputElement;
}

/** Writes what the user does into the state, then calls `changed`. */
export function bindControls(state: State, changed: () => void, regionPicked: (name: string) => void): void {
  element("controls").addEventListener("submit", (event) => event.preventDefault());
  element("controls").addEventListener("input", (event) => {
    const { name, value, checked } = event.target as HTMLInputElement;
    if (name === "region") return regionPicked(value);
    if (name === "hour" || name === "day") state.setClock(Number(field("day").value), Number(field("hour").value));
    else if (name === "avoid") state.set(name, checked ? "steps" : "");
    else state.set(name, name === "detour" && value === AUTOMATIC_DETOUR ? "" : value);
    changed();
  });
  element("another").addEventListener("click", () => {
    state.set("seed", String((Number(state.get("seed")) || 0) + 1));
    changed();
  });
  element("swap").addEventListener("click", () => {
    for (const suffix of ["", "_level"]) {
      const from = state.get(`from${suffix}`);
      state.set(`from${suffix}`, state.get(`to${suffix}`));
      state.set(`to${suffix}`, from);
    }
    changed();
  });
  element("share").addEventListener("click", copyLink);
  bindPlay(() => {
    state.setClock(state.weekday, (state.wall.getUTCHours() + 1) % 24);
    changed();
  });
}

function bindPlay(advance: () => void): void {
  let timer: number | undefined;
  element("play").addEventListener("click", () => {
    window.clearInterval(timer);
    timer = timer === undefined ? window.setInterval(advance, PLAY_STEP_MS) : undefined;
    element("play").ariaPressed = String(timer !== undefined);
    if (timer !== undefined) advance();
  });
}

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    element("share").textContent = "Copied";
    setTimeout(() => element("share").replaceChildren("Copy link"), 2000);
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP.
    prompt("Copy this link", location.href);
  }
}

export function showControls(state: State): void {
  document.body.dataset.mode = state.mode;
  field("mode").value = state.mode;
  field("day").value = String(state.weekday);
  field("weather").value = state.get("weather");
  field("avoid").checked = state.get("avoid").includes("steps");
  const [detour, distance, minutes, familiarity] = ["detour", "distance", "minutes", "familiarity"].map((name) =>
    state.get(name),
  );
  showSlider("hour", String(state.wall.getUTCHours()), state.wall.toISOString().slice(11, 16));
  showSlider("detour", detour || AUTOMATIC_DETOUR, detour === "" ? "Automatic" : lengthText(Number(detour)));
  showSlider("distance", distance, lengthText(Number(distance)));
  showSlider("minutes", minutes, `${minutes} min`);
  showSlider("familiarity", familiarity, FAMILIARITY_WORDS[Math.round(Number(familiarity) * 4)] ?? "");
}

function showSlider(name: string, value: string, text: string): void {
  field(name).value = value;
  field(name).ariaValueText = text;
  element(`${name}-text`).textContent = text;
}

export function showRegions(regions: Region[], current: Region): void {
  field("region").replaceChildren(...regions.map(({ name }) => new Option(name, name, false, name === current.name)));
}

export function showFloors(inView: number[], current: number): void {
  const floors = [...new Set([0, current, ...inView])].sort((a, b) => b - a);
  const select = field("floor");
  // Rebuilding an open list would close it.
  if (select.dataset.floors !== String(floors)) {
    select.dataset.floors = String(floors);
    select.replaceChildren(
      ...floors.map((floor) => new Option(floor === 0 ? "Ground floor" : `Floor ${floor}`, String(floor))),
    );
  }
  select.value = String(current);
  select.hidden = floors.length === 1;
}
