import type { Weather } from "./context.ts";

/** The most of the sky that each class covers: METAR's clear, few, scattered and broken, in eighths. */
const SKIES: [number, Weather][] = [
  [0.5 / 8, "clear"],
  [2.5 / 8, "partly-cloudy"],
  [4.5 / 8, "scattered-clouds"],
  [7.5 / 8, "mostly-cloudy"],
];

/** The class of a dry sky by its share of cloud, the same for the history that trains and the forecast that asks. */
export function skyOf(cloudShare: number): Weather {
  return SKIES.find(([most]) => cloudShare <= most)?.[1] ?? "overcast";
}
