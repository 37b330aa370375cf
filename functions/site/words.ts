export function lengthText(lengthM: number): string {
  if (lengthM >= 995) return `${(lengthM / 1000).toFixed(1)} km`;
  return `${lengthM < 100 ? Math.round(lengthM) : Math.round(lengthM / 10) * 10} m`;
}

export function durationText(durationS: number): string {
  const minutes = Math.max(Math.round(durationS / 60), Math.sign(durationS));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** "ice_cream" and "shop=ice_cream" both read "Ice cream". */
export function categoryText(category: string): string {
  const words = category.replace(/^\w+=(?!yes$)|=yes$/, "").replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
