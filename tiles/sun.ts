import { getPosition } from "suncalc";

/** Sunset is at -0.833°, and suncalc adds 0.484° of refraction to any altitude below the horizon. */
const SUNSET_ALTITUDE_DEG = -0.349;

export function isDark(timeS: number, lon: number, lat: number): boolean {
  return getPosition(new Date(timeS * 1000), lat, lon).altitude < SUNSET_ALTITUDE_DEG;
}
