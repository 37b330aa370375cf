import type { Weather } from "../../../tiles/context.ts";

/** The first match wins, so what falls from the sky comes before what covers it. */
const NAMES: [RegExp, Weather][] = [
  [/rain|drizzle/, "rain"],
  [/snow|sleet|flurr|blizzard|ice pellets|wintry/, "snow"],
  [/shower|thunder|storm|hail|squall/, "rain"],
  [/fog|mist/, "fog"],
  [/overcast/, "overcast"],
  [/mostly cloudy|broken/, "mostly-cloudy"],
  [/scattered/, "scattered-clouds"],
  [/part(ly|ially)|few clouds|(mostly|mainly) (clear|sunny)|passing clouds/, "partly-cloudy"],
  [/clouds/, "mostly-cloudy"],
  [/cloudy/, "overcast"],
  [/clear|sunny|fair/, "clear"],
  [/unknown|haze|smoke|dust|sand/, "unknown"],
];

/** The last code of each run in WMO table 4677. Codes 0 to 3 are cloud cover, as Open-Meteo uses them. */
const CODES: [number, Weather][] = [
  [0, "clear"],
  [1, "partly-cloudy"],
  [2, "scattered-clouds"],
  [3, "overcast"],
  [9, "unknown"],
  [12, "fog"],
  [19, "overcast"],
  [21, "rain"],
  [22, "snow"],
  [25, "rain"],
  [26, "snow"],
  [27, "rain"],
  [28, "fog"],
  [29, "rain"],
  [35, "unknown"],
  [39, "snow"],
  [49, "fog"],
  [69, "rain"],
  [79, "snow"],
  [84, "rain"],
  [88, "snow"],
  [99, "rain"],
];

export function weatherOfName(name: string): Weather | undefined {
  const words = name.toLowerCase().replace(/[-_ ]+/g, " ");
  return NAMES.find(([pattern]) => pattern.test(words))?.[1];
}

export function weatherOfCode(code: number): Weather | undefined {
  return Number.isInteger(code) && code >= 0 ? CODES.find(([last]) => code <= last)?.[1] : undefined;
}
