import type { Landmark, LandmarkCategory } from "../../tiles/landmarks.ts";
import { NOUN_LANGUAGES, NOUNS } from "./landmark-nouns.ts";
import { isCode } from "./messages/messages.ts";

export interface Wording {
  /** The map's name in the walker's language, or else the bare noun. The phrase contains it. */
  name: string;
  /** Ready to follow a preposition: "the Fazer café", "el café Fazer", "dem Café Fazer". */
  phrase: string;
}

/** Stops are named after streets, so the name alone would point at the wrong thing. */
const NEEDS_NOUN = new Set<LandmarkCategory>(["station", "subway_entrance", "bus_stop", "tram_stop"]);
/** Their names say what they are, or the noun would say nothing. */
const NEEDS_NO_NOUN = new Set<LandmarkCategory>(["building", "attraction", "place_of_worship", "university", "room"]);
/** Words by which a name already tells a visitor what to look for, or starts with an article of its own. */
const TELLS_ITS_KIND =
  /^(the|el|la|le|der|die|das) |caf+[eéè]|coffee|r[ei]st[ao]u?rant|pizz|grill|diner|deli\b|\b(bar|pub|inn|shop|store)\b|hotel|ban[kc]|mark|muse|th?[eé][aâ]t|ch[au](pel|rch)|cathedral|park|garden|playground|bakery|information|square|plaza|memorial|cent(er|re)/i;
/** A name of more words than this describes itself. */
const MAX_WORDS_BEFORE_NOUN = 3;

/** A visitor is told what kind of place to look for; a resident needs only its name. */
export function wordLandmark(landmark: Landmark, lang: string, familiar: boolean): Wording {
  const { category } = landmark;
  const definite = NOUNS[category][NOUN_LANGUAGES.indexOf(lang)];
  const noun = definite.slice(definite.indexOf(" ") + 1);
  const name = landmark.names?.[lang] ?? landmark.name;
  if (name === undefined) return { name: noun, phrase: definite };
  if ((category === "room" || category === "lecture_hall") && isCode(name)) {
    return { name, phrase: `${lang === "en" ? noun : definite} ${name}` };
  }
  const wantsNoun = NEEDS_NOUN.has(category) || !(familiar || NEEDS_NO_NOUN.has(category) || describesItself(name));
  if (!wantsNoun || name.toLowerCase().includes(noun.toLowerCase())) return { name, phrase: name };
  return { name, phrase: lang === "en" ? `the ${name} ${noun}` : `${definite} ${name}` };
}

function describesItself(name: string): boolean {
  return TELLS_ITS_KIND.test(name) || name.split(" ").length > MAX_WORDS_BEFORE_NOUN;
}
