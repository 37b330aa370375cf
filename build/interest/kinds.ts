/** The kinds of attraction. Each has one profile over the contexts. "place" is whatever no other kind claims. */
export const KINDS = [
  "bar",
  "cafe",
  "bakery",
  "fast food",
  "restaurant",
  "grocery",
  "market",
  "mall",
  "shop",
  "service",
  "museum",
  "theatre",
  "cinema",
  "entertainment",
  "stadium",
  "park",
  "square",
  "waterfront",
  "sight",
  "worship",
  "library",
  "hotel",
  "place",
] as const;
export type Kind = (typeof KINDS)[number];

/** A home never counts. An errand counts only when the user gives its category a weight. */
export type Purpose = Kind | "home" | "errand";

/**
 * The words by which check-in sources name their categories; the first row that matches wins. A phrase matches whole
 * words, singular or plural. `*` stands for any letters, and ^ and $ for the ends of the category.
 */
const WORDS: [Purpose, string][] = [
  // Phrases that a later row would misread.
  ["shop", "home (store|goods|decor|improvement|furnishing)|furniture|garden cent(er|re)|office suppl*|gift|sporting"],
  ["errand", "(funeral|nursing) home|home service|(car|business|office|industrial) park|park (and )?ride|food bank"],
  ["theatre", "opera|box office|music (venue|hall)|concert"],
  ["place", "other great outdoors"],
  ["sight", "historic*|light house|tourist*"],
  ["restaurant", "(noodle|steak|sushi|oyster|salad) (house|bar)|home (cooking|style)"],
  ["cafe", "(coffee|tea|juice|espresso) (house|bar|room)"],
  ["bar", "beer garden|(public|ale) house|hotel bar"],
  ["service", "(nail|beauty) bar|tattoo"],

  ["home", "home|private$|^private (place|house)|residen*|apartment|condo*|housing|dorm*|duplex|^flat$|trailer park"],
  [
    "home",
    "^(my |town |row |detached )?house$|townhouse|(fraternity|sorority|friend s?) house|assisted living|dwelling",
  ],
  ["home", "^(casa|hogar|vivienda|maison|domicile|zuhause|wohnung|abitazione|koti|дом)$|*自宅*|*住宅*"],

  // Work, school, exercise, money and health
  ["errand", "office|work*|cowork*|corporate|company|startup|factory|warehouse$|industr*|professional|business|agency"],
  ["errand", "government|municipal|city hall|town ?hall|court ?house|embassy|consulate|police|military|prison|voting"],
  ["errand", "*school|college|universit*|campus|academ*|student|classroom|education*|kindergarten|day ?care|lab"],
  ["errand", "gym*|fitness|yoga|pilates|martial art|athletic*|(sport|recreation|leisure) (cent(er|re)|club)|^pool$"],
  ["errand", "bank|banking|atm|financ*|insurance|legal|real estate|laundr*|dry clean*|storage|recycling|shelter"],
  ["errand", "medical|clinic|hospital|doctor|dentist|dental|physician|health ?care|emergency|urgent care|veterinar*"],
  // Getting about
  ["errand", "station|stop|subway|metro|train|rail*|tram*|bus|ferry|taxi|transit|transport*|platform|terminal|travel"],
  ["errand", "airport|plane|parking|garage|fuel|auto|automotive|car|rest area|toll|tunnel|moving target"],
  // Names for a whole area, or for nothing in particular
  ["errand", "road|^street$|highway|intersection|neighbou?rhood|building|structure|^(city|town|village|county|state)$"],

  ["bar", "night ?club|disco*|dance club|^club$|karaoke|strip club"],
  ["bar", "bar|*pub|brewery|microbrewery|biergarten|nightlife|lounge|tavern|speakeasy|cocktail|winery|izakaya"],
  ["cafe", "cafe|caffe|coffee*|tea|teahouse|breakfast( spot)?$"],
  [
    "bakery",
    "bakery|bagel|donut|doughnut|dessert|cupcake|ice cream|gelat*|yogurt|candy|chocolate|pastry|confectionery",
  ],
  ["fast food", "fast food|burger|pizza*|sandwich*|burrito|taco|hot dog|food (truck|court)|street f(ood|are)|snack"],
  ["fast food", "fried chicken|falafel|kebab|salad|soup|wings"],
  ["grocery", "grocer*|supermarket|deli|bodega|convenience|food (and )?drink shop|liquor|butcher|wine shop"],
  ["restaurant", "restaurant*|ristorante|diner|dining|bistro|steakhouse|bbq|barbecue|joint|sushi|ramen|noodle|*food"],
  ["market", "market*|bazaar|fair"],
  ["mall", "mall|department store|shopping (cent(er|re)|plaza)"],
  ["service", "pharmacy|drugstore|chemist|salon|barber*|hairdresser|beauty|spa|massage"],
  ["shop", "*shop|*store|shopping|retail|boutique|apparel|clothes|clothing"],
  ["museum", "museum|gallery|aquarium|zoo|planetarium|exhibit*"],
  ["cinema", "cinema|movie|multiplex|cineplex"],
  ["theatre", "theat(er|re)|performing art|comedy|jazz|rock club|live music"],
  ["stadium", "stadium|arena|racetrack|ballpark"],
  ["entertainment", "entertainment|arcade|casino|bowling|pool hall|event|convention|(theme|amusement|water) park"],
  ["square", "plaza|square|piazza|pedestrian"],
  ["waterfront", "beach|harbou?r|marina|river|lake|pier|waterfront|promenade|boardwalk"],
  ["park", "park|garden|playground|outdoor|trail|campground|cemetery|forest|dog run|nature"],
  [
    "sight",
    "monument|memorial|landmark|lookout|viewpoint|scenic|bridge|castle|fountain|sculpture|art|artwork|attraction",
  ],
  ["worship", "church|cathedral|chapel|synagogue|mosque|temple|shrine|spiritual|worship"],
  ["library", "library"],
  ["hotel", "hotel|hostel|motel|inn|resort|lodging|guest house"],
];

let patterns: [Purpose, RegExp][] | undefined;

function compile(phrases: string): RegExp {
  return new RegExp(`(?<![^ ])(?:${phrases.replaceAll("*", "[^ ]{0,20}")})(?:s|es)?(?![^ ])`);
}

/** Lower-case words without accents: "FastFood", "fast_food" and "Fast-Food" all give "fast food". */
export function wordsOf(category: string): string {
  return category
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}

function firstMatch(category: string): Purpose | undefined {
  patterns ??= WORDS.map(([purpose, phrases]) => [purpose, compile(phrases)]);
  const words = wordsOf(category);
  return patterns.find(([, pattern]) => pattern.test(words))?.[0];
}

/** In a path such as "Travel and Transportation > Lodging > Hotel", the last part that is known decides. */
export function purposeOf(category: string): Purpose {
  return category.split(">").map(firstMatch).findLast(Boolean) ?? "place";
}

/** What users see: the source's own category if that is a plain word or two, or else the kind. */
export function labelOf(category: string, kind: Kind): string {
  return /^\p{L}+([ _]\p{L}+)?$/u.test(category) ? category.toLowerCase().replace("_", " ") : kind;
}
