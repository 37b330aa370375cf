import type { LonLat } from "../../tiles/geo.ts";

const MODES = ["route", "loop", "isochrone"] as const;
export type Mode = (typeof MODES)[number];
export type End = "from" | "to";

/** The parameters that each endpoint takes from the page's address. */
const SHARED = ["from", "from_level", "time", "weather", "avoid"];
const PARAMETERS: Record<Mode, string[]> = {
  route: [...SHARED, "to", "to_level", "familiarity", "detour"],
  loop: [...SHARED, "distance", "seed", "familiarity"],
  isochrone: [...SHARED, "minutes"],
};
const DEFAULTS = new Map([
  ["distance", "3000"],
  ["minutes", "10"],
  ["familiarity", "0"],
]);

const DAY_MS = 86_400_000;

/** Everything the page shows, under the API's own parameter names. It lives in the fragment, so a link restores it. */
export class State {
  private values = new URLSearchParams();

  load(fragment: string): void {
    this.values = new URLSearchParams(fragment.slice(1));
  }

  get fragment(): string {
    return `#${this.values.toString().replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
  }

  /** Empty if it is not set and has no default. */
  get(name: string): string {
    return this.values.get(name) ?? DEFAULTS.get(name) ?? "";
  }

  set(name: string, value: string): void {
    if (value === "") this.values.delete(name);
    else this.values.set(name, value);
  }

  get mode(): Mode {
    return MODES.find((mode) => mode === this.get("mode")) ?? "route";
  }

  point(end: End): LonLat | undefined {
    const [lon, lat] = this.get(end).split(",").map(Number);
    return Math.abs(lon) <= 180 && Math.abs(lat) <= 90 ? [lon, lat] : undefined;
  }

  place(end: End, [lon, lat]: LonLat, floor: number): void {
    this.set(end, `${lon.toFixed(6)},${lat.toFixed(6)}`);
    this.set(`${end}_level`, floor === 0 ? "" : String(floor));
  }

  get floor(): number {
    return Math.floor(Number(this.get("floor"))) || 0;
  }

  /** The region's wall clock, held in a Date's UTC fields. Invalid if the address has no time. */
  get wall(): Date {
    return new Date(`${this.get("time")}Z`);
  }

  /** 0 is Monday. */
  get weekday(): number {
    return (this.wall.getUTCDay() + 6) % 7;
  }

  /** Stays within the week, Monday to Sunday. */
  setClock(weekday: number, hour: number): void {
    const date = new Date(this.wall.getTime() + (weekday - this.weekday) * DAY_MS);
    date.setUTCHours(hour, 0);
    this.set("time", date.toISOString().slice(0, 16));
  }

  query(names: string[] = PARAMETERS[this.mode]): Record<string, string> {
    return Object.fromEntries(names.map((name) => [name, this.get(name)]).filter(([, value]) => value !== ""));
  }
}

/** This hour in the zone, or noon while the town is still asleep and has no good walk to show. */
export function openingTime(timeZone: string): string {
  // Swedish dates are written as in ISO 8601.
  const [date, time] = new Date().toLocaleString("sv", { timeZone }).split(" ");
  const hour = Number.parseInt(time, 10);
  return `${date}T${hour < 10 ? 12 : hour}:00`;
}
