import { type Ground, isCode, type Messages, type Onto } from "./messages.ts";

const SIDES = { left: " a tu izquierda", right: " a tu derecha", behind: " a tu espalda" };
const CLIMBS = {
  steps: "por las escaleras",
  escalator: "por la escalera mecánica",
  ramp: "por la rampa",
  lift: "en ascensor",
};
const POSITIONS = { before: "antes de", at: "a la altura de", after: "después de" };
const GROUNDS: Record<Ground, string> = {
  street: "la calle",
  pavement: "la acera",
  path: "el camino",
  park: "el parque",
  square: "la plaza",
  platform: "el andén",
  corridor: "el pasillo",
  room: "la sala",
  bridge: "el puente",
  tunnel: "el túnel",
};

/** "de el" is "del" and "a el" is "al", but not before a name such as El Born. */
function contract(preposition: string, phrase: string): string {
  if (!phrase.startsWith("el ")) return `${preposition} ${phrase}`;
  return `${preposition}${phrase.slice(1)}`;
}

function room(name: string | undefined): string {
  return name === undefined ? "la sala" : isCode(name) ? `la sala ${name}` : name;
}

function along({ ground, name }: Onto): string {
  if (ground === "corridor" && isCode(name)) return ` por el pasillo ${name}`;
  return ` por ${ground === "room" ? room(name) : (name ?? GROUNDS[ground])}`;
}

export const SPANISH: Messages = {
  compass: ["norte", "noreste", "este", "sureste", "sur", "suroeste", "oeste", "noroeste"],
  head: (compass) => `dirígete al ${compass}`,
  turn: {
    straight: "continúa",
    "slight left": "gira ligeramente a la izquierda",
    "slight right": "gira ligeramente a la derecha",
    left: "gira a la izquierda",
    right: "gira a la derecha",
    "sharp left": "haz un giro cerrado a la izquierda",
    "sharp right": "haz un giro cerrado a la derecha",
    uturn: "da la vuelta",
  },
  keep: { left: "mantente a la izquierda", right: "mantente a la derecha" },
  onto: along,
  along,
  towards: (name) => ` hacia ${name}`,
  onward: (along) => `, y sigue recto${along}`,
  after: (metres) => (metres > 0 ? `A los ${metres} m,` : "Luego"),
  side: SIDES,
  crossStreet: (name, side) => `cruza ${name ?? "la calle"}${side}`,
  crossSquare: (name) => `atraviesa ${name ?? "la plaza"}`,
  otherSide: "continúa por el otro lado",
  crossing: (count, name) => (count === 1 ? `, cruzando ${name}` : `, cruzando ${count} calles, la última ${name}`),
  climb: (kind, side, rise, level) => {
    if (rise === 0) return `ve ${CLIMBS[kind]}${side}`;
    return `${rise > 0 ? "sube" : "baja"} ${CLIMBS[kind]}${side} hasta la planta ${level === 0 ? "baja" : level}`;
  },
  door: (kind, side, name) => {
    if (kind === "intoRoom") return `entra en ${room(name)}${side}`;
    if (kind === "outOfRoom") return `sal de ${room(name)}${side && ` por la puerta${side}`}`;
    if (kind === "exit") return `sal del edificio${side && ` por la puerta${side}`}`;
    return kind === "entrance" ? `entra en el edificio${side}` : `pasa por la puerta${side}`;
  },
  ferry: (name) => `toma el ferri${name ? ` ${name}` : ""}`,
  leave: { lift: "sal del ascensor", ferry: "baja del ferri" },
  and: " y ",
  next: ", luego ",
  mark: ({ position, phrase, side }, verb, rest) =>
    `${contract(POSITIONS[position], phrase)}${side ? ` (${SIDES[side].trim()})` : ""}, ${verb}${rest}`,
  pass: ({ phrase, side }) => `pasarás ${contract("junto a", phrase)}${side ? `,${SIDES[side]}` : ""}`,
  arrive: (stop) => `has llegado a ${stop ? `la parada ${stop}` : "tu destino"}`,
  willArrive: (stop) => `llegarás a ${stop ? `la parada ${stop}` : "tu destino"}`,
};
