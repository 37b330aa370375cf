import { isCode, type Messages, type Onto } from "./messages.ts";

const SIDES = { left: " on your left", right: " on your right", behind: " behind you" };
const CLIMBS = { steps: "stairs", escalator: "escalator", ramp: "ramp", lift: "lift" };

function room(name: string | undefined): string {
  return name === undefined ? "the room" : isCode(name) ? `room ${name}` : name;
}

function lead({ ground, name }: Onto, on: string): string {
  if (ground === "room") return ` through ${room(name)}`;
  if (ground === "corridor" && isCode(name)) return ` along corridor ${name}`;
  const preposition =
    { square: "across", park: "through", corridor: "along", tunnel: name ? on : "through" }[ground as string] ?? on;
  return ` ${preposition} ${name ?? `the ${ground}`}`;
}

export const ENGLISH: Messages = {
  compass: ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"],
  head: (compass) => `head ${compass}`,
  turn: {
    straight: "continue",
    "slight left": "bear left",
    "slight right": "bear right",
    left: "turn left",
    right: "turn right",
    "sharp left": "turn sharp left",
    "sharp right": "turn sharp right",
    uturn: "turn back",
  },
  keep: { left: "keep left", right: "keep right" },
  onto: (onto) => lead(onto, "onto"),
  along: (onto) => lead(onto, "on"),
  towards: (name) => ` towards ${name}`,
  onward: (along) => `, then straight ahead${along}`,
  after: (metres) => (metres > 0 ? `After ${metres} m,` : "Then"),
  side: SIDES,
  crossStreet: (name, side) => `cross ${name ?? "the street"}${side}`,
  crossSquare: (name) => `cross ${name ?? "the square"}`,
  otherSide: "continue on the other side",
  crossing: (count, name) => (count === 1 ? `, crossing ${name}` : `, crossing ${count} streets, the last ${name}`),
  climb: (kind, side, rise, level) => {
    const floor = level === 0 ? "the ground floor" : `floor ${level}`;
    const direction = kind === "lift" ? "" : rise > 0 ? " up" : " down";
    return `take the ${CLIMBS[kind]}${side}${rise === 0 ? "" : `${direction} to ${floor}`}`;
  },
  door: (kind, side, name) => {
    if (kind === "intoRoom") return `enter ${room(name)}${side}`;
    if (kind === "outOfRoom") return `leave ${room(name)}${side && ` by the door${side}`}`;
    if (kind === "exit") return `leave the building${side && ` by the door${side}`}`;
    return kind === "entrance" ? `enter the building${side}` : `go through the door${side}`;
  },
  ferry: (name) => `take the ferry${name ? ` ${name}` : ""}`,
  leave: { lift: "leave the lift", ferry: "leave the ferry" },
  and: " and ",
  next: ", then ",
  mark: ({ position, phrase, side }, verb, rest, isTurn) => {
    const where = `${position} ${phrase}${side ? ` (on your ${side})` : ""}`;
    return isTurn ? `${verb} ${where}${rest}` : `${where}, ${verb}${rest}`;
  },
  pass: ({ phrase, side }) => `you will pass ${phrase}${side ? SIDES[side] : ""}`,
  arrive: (stop) => (stop ? `you have reached stop ${stop}` : "you have arrived"),
  willArrive: (stop) => (stop ? `you will reach stop ${stop}` : "you will arrive"),
};
