import type { IsochroneReply, RegionsReply, WalkFeature, WalkReply } from "../service/replies.ts";

export type Region = RegionsReply["regions"][number];
export type Walk = WalkFeature;
export type WalkProperties = Walk["properties"];
export type Reach = IsochroneReply["features"][number];

interface Replies {
  regions: RegionsReply;
  route: WalkReply;
  loop: WalkReply;
  isochrone: IsochroneReply;
}

const PLAIN_WORDS = new Map([
  ["OutsideCoverage", "There is no street or path near that point. Move it closer to one."],
  ["NoRoute", "No walk is open from there at this hour. Try another point or time, or allow steps."],
  ["TooFar", "That is too far to walk. Bring the ends closer together."],
  ["StorageUnavailable", "The map cannot be read just now. Try again in a moment."],
]);

export function addressOf(endpoint: string, query: Record<string, string>): string {
  return `${new URL("v1/", location.href)}${endpoint}?${new URLSearchParams(query)}`;
}

/** Throws errors whose message can be shown as it is. */
export async function ask<Endpoint extends keyof Replies>(
  endpoint: Endpoint,
  query: Record<string, string> = {},
): Promise<Replies[Endpoint]> {
  const unanswered = (cause: unknown): never => {
    throw new Error("The server did not answer. Check your connection and try again.", { cause });
  };
  const response = await fetch(addressOf(endpoint, query)).catch(unanswered);
  const body = await response.json().catch(unanswered);
  if (!response.ok) throw new Error(PLAIN_WORDS.get(body.code) ?? body.message);
  return body;
}
