import { type Ground, isCode, type Messages, type Onto } from "./messages.ts";

const SIDES = { left: " links", right: " rechts", behind: " hinter Ihnen" };
const HANDS = { left: "linker Hand", right: "rechter Hand" };
const CLIMBS = { steps: "die Treppe", escalator: "die Rolltreppe", ramp: "die Rampe", lift: "den Aufzug" };
const POSITIONS = { before: "vor", at: "bei", after: "nach" };
/** Where to (accusative), and where (dative). */
const GROUNDS: Record<Exclude<Ground, "room">, [onto: string, along: string]> = {
  street: ["auf die Straße", "auf der Straße"],
  pavement: ["auf den Gehweg", "auf dem Gehweg"],
  path: ["auf den Weg", "auf dem Weg"],
  park: ["in den Park", "durch den Park"],
  square: ["über den Platz", "über den Platz"],
  platform: ["auf den Bahnsteig", "auf dem Bahnsteig"],
  corridor: ["in den Gang", "durch den Gang"],
  bridge: ["auf die Brücke", "über die Brücke"],
  tunnel: ["in den Tunnel", "durch den Tunnel"],
};

function contract(preposition: string, phrase: string): string {
  const short = { bei: "beim", an: "am" }[preposition];
  return short && phrase.startsWith("dem ") ? `${short}${phrase.slice(3)}` : `${preposition} ${phrase}`;
}

function room(name: string | undefined): string {
  return name === undefined ? "den Raum" : isCode(name) ? `Raum ${name}` : name;
}

function lead({ ground, name }: Onto, form: number): string {
  if (ground === "room") return ` durch ${room(name)}`;
  if (ground === "corridor" && name) return ` durch ${isCode(name) ? "Gang " : ""}${name}`;
  return ` ${name === undefined ? GROUNDS[ground][form] : `${ground === "square" ? "über" : ground === "park" ? "durch" : "auf"} ${name}`}`;
}

export const GERMAN: Messages = {
  compass: ["Norden", "Nordosten", "Osten", "Südosten", "Süden", "Südwesten", "Westen", "Nordwesten"],
  head: (compass) => `Richtung ${compass} gehen`,
  turn: {
    straight: "weiter",
    "slight left": "leicht links abbiegen",
    "slight right": "leicht rechts abbiegen",
    left: "links abbiegen",
    right: "rechts abbiegen",
    "sharp left": "scharf links abbiegen",
    "sharp right": "scharf rechts abbiegen",
    uturn: "umkehren",
  },
  keep: { left: "links halten", right: "rechts halten" },
  onto: (onto) => lead(onto, 0),
  along: (onto) => lead(onto, 1),
  towards: (name) => ` in Richtung ${name}`,
  onward: (along) => `, dann geradeaus${along}`,
  after: (metres) => (metres > 0 ? `Nach ${metres} m` : "Dann"),
  side: SIDES,
  crossStreet: (name, side) => `${name ?? "die Straße"}${side} überqueren`,
  crossSquare: (name) => `${name ?? "den Platz"} überqueren`,
  otherSide: "auf der anderen Seite weitergehen",
  crossing: (count, name) =>
    count === 1 ? `, dabei ${name} überqueren` : `, dabei ${count} Straßen überqueren, zuletzt ${name}`,
  climb: (kind, side, rise, level) => {
    const floor = level === 0 ? "ins Erdgeschoss" : `zur Etage ${level}`;
    return `${CLIMBS[kind]}${side}${rise === 0 ? "" : ` ${rise > 0 ? "hinauf" : "hinunter"} ${floor}`} nehmen`;
  },
  door: (kind, side, name) => {
    if (kind === "intoRoom") return `${room(name)}${side} betreten`;
    if (kind === "outOfRoom") return `${room(name)}${side && ` durch die Tür${side}`} verlassen`;
    if (kind === "exit") return `das Gebäude${side && ` durch die Tür${side}`} verlassen`;
    return kind === "entrance" ? `das Gebäude${side} betreten` : `durch die Tür${side} gehen`;
  },
  ferry: (name) => `die Fähre${name ? ` ${name}` : ""} nehmen`,
  leave: { lift: "den Aufzug verlassen", ferry: "die Fähre verlassen" },
  and: " und ",
  next: ", dann ",
  mark: ({ position, phrase, side }, verb, rest) =>
    `${contract(POSITIONS[position], phrase)}${side ? ` (${HANDS[side]})` : ""} ${verb}${rest}`,
  pass: ({ phrase, side }) => `Sie kommen ${contract("an", phrase)} vorbei${side ? ` (${HANDS[side]})` : ""}`,
  arrive: (stop) => `Sie haben ${stop ? `Zwischenziel ${stop}` : "Ihr Ziel"} erreicht`,
  willArrive: (stop) => `erreichen Sie ${stop ? `Zwischenziel ${stop}` : "Ihr Ziel"}`,
};
