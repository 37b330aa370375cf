import type { LonLat } from "../../tiles/geo.ts";
import type { WalkProperties } from "./api.ts";
import { create, element } from "./dom.ts";
import { categoryText, durationText, lengthText } from "./words.ts";

type Visit = (location: LonLat, level?: number) => void;

const ARROWS = new Map([
  ["depart", "•"],
  ["arrive", "•"],
  ["slight right", "↗\ufe0e"],
  ["right", "→"],
  ["sharp right", "↘\ufe0e"],
  ["uturn", "↓"],
  ["sharp left", "↙\ufe0e"],
  ["left", "←"],
  ["slight left", "↖\ufe0e"],
]);

export function showProblem(message: string): void {
  clearResults();
  element("problem").textContent = message;
}

function clearResults(): void {
  element("problem").textContent = "";
  for (const part of document.querySelectorAll<HTMLElement>(".result, #gpx")) part.hidden = true;
}

function showSummary(headline: string, aside: string, verdict: (Node | string)[]): void {
  element("problem").textContent = "";
  element("summary").hidden = false;
  element("duration").textContent = headline;
  element("distance").textContent = aside;
  element("verdict").replaceChildren(...verdict);
}

export function showReach(minutes: number): void {
  clearResults();
  showSummary(durationText(minutes * 60), "on foot", ["Everywhere you can walk to from A in that time."]);
}

export function showWalk(walk: WalkProperties, isLoop: boolean, gpxAddress: string, visit: Visit): void {
  const verdict = isLoop ? ["A round walk from A, through the streets that are most alive."] : whatTheDetourBuys(walk);
  showSummary(durationText(walk.duration), lengthText(walk.distance), verdict);
  const most = Math.max(walk.interest, walk.shortest.interest);
  for (const [name, totals] of Object.entries({ ours: walk, shortest: walk.shortest })) {
    element(`${name}-bar`).style.width = `${most > 0 ? (100 * totals.interest) / most : 0}%`;
    element(`${name}-text`).textContent = `${durationText(totals.duration)} · ${lengthText(totals.distance)}`;
  }
  element<HTMLAnchorElement>("gpx").href = gpxAddress;
  element("gpx").hidden = false;
  showList(
    "highlights",
    walk.highlights.map(({ name, category, location }, index) =>
      row(String(index + 1), name ?? categoryText(category), name ? categoryText(category) : "", () => visit(location)),
    ),
  );
  showList(
    "steps",
    (walk.steps ?? []).map(({ instruction, type, modifier = "", distance, location, level }) => {
      const arrow = ARROWS.get(type) ?? ARROWS.get(modifier) ?? "↑";
      return row(arrow, instruction, distance > 0 ? lengthText(distance) : "", () => visit(location, level));
    }),
  );
}

function whatTheDetourBuys({ distance, duration, interest, shortest }: WalkProperties): (Node | string)[] {
  if (distance === shortest.distance && interest === shortest.interest) {
    return ["This is the shortest walk. No detour within your limit earns its minutes."];
  }
  const extraS = duration - shortest.duration;
  const price = extraS < 45 ? "Under a minute more" : `${durationText(extraS)} more`;
  const ratio = interest / shortest.interest;
  if (!(ratio >= 1.05)) return [`${price} buys an easier way than the shortest.`];
  const share = ratio < 2 ? `${Math.round(100 * (ratio - 1))}% more` : `${ratio.toFixed(1)}× the`;
  return [`${price} buys `, create("strong", "", `${ratio < 20 ? share : "far more"} street life`), "."];
}

function row(badge: string, text: string, aside: string, clicked: () => void): HTMLElement {
  const mark = create("span", "badge", badge);
  mark.ariaHidden = "true";
  const button = create("button", "", mark, create("span", "", text), create("small", "", aside));
  button.type = "button";
  button.addEventListener("click", clicked);
  return create("li", "", button);
}

function showList(id: string, rows: HTMLElement[]): void {
  element(id).replaceChildren(...rows);
  (element(id).parentElement as HTMLElement).hidden = rows.length === 0;
}
