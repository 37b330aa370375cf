import type { Tags } from "../../osm/map.ts";
import { between, type Spot } from "./plan.ts";

/** When a place is busy. */
export type Rhythm = "outdoors" | "morning" | "shopping" | "meals" | "night";

export interface Place {
  name: string;
  spot: Spot;
  /** As Foursquare would call it. */
  category: string;
  tags: Tags;
  rhythm: Rhythm;
  /** How busy it is, against an ordinary shop. */
  draw: number;
}

const KINDS = {
  Bar: ["amenity", "bar", "night"],
  Pub: ["amenity", "pub", "night"],
  Nightclub: ["amenity", "nightclub", "night"],
  Restaurant: ["amenity", "restaurant", "meals"],
  Café: ["amenity", "cafe", "morning"],
  Bakery: ["shop", "bakery", "morning"],
  "Farmers Market": ["amenity", "marketplace", "morning"],
  Bookstore: ["shop", "books", "shopping"],
  "Clothing Store": ["shop", "clothes", "shopping"],
  "Flower Shop": ["shop", "florist", "shopping"],
  "Grocery Store": ["shop", "convenience", "shopping"],
  "Art Museum": ["tourism", "museum", "shopping"],
  "Ice Cream Shop": ["amenity", "ice_cream", "outdoors"],
  Playground: ["leisure", "playground", "outdoors"],
  Garden: ["leisure", "garden", "outdoors"],
  Park: ["leisure", "bandstand", "outdoors"],
  Fountain: ["amenity", "fountain", "outdoors"],
  "Scenic Lookout": ["tourism", "viewpoint", "outdoors"],
  "Monument / Landmark": ["historic", "monument", "outdoors"],
} satisfies Record<string, [key: string, value: string, rhythm: Rhythm]>;
type Category = keyof typeof KINDS;

const SIGHTS: [name: string, category: Category, x: number, y: number, draw: number][] = [
  ["Rose Garden", "Garden", 585, 322, 7],
  ["Bandstand", "Park", 668, 322, 8],
  ["Glasshouse Café", "Café", 735, 324, 8],
  ["Acorn Playground", "Playground", 815, 322, 7],
  ["Boathouse Ices", "Ice Cream Shop", 665, 250, 6],
  ["Swan Terrace", "Scenic Lookout", 735, 248, 6],
  ["Sundial", "Monument / Landmark", 690, 140, 1],
  ["Farmers' Market", "Farmers Market", 700, 752, 8],
  ["Dolphin Fountain", "Fountain", 750, 750, 3],
  ["Clock Tower", "Monument / Landmark", 710, 890, 3],
  ["Flood Column", "Monument / Landmark", 700, 1014, 1],
  ["Mill Museum", "Art Museum", 290, 888, 3],
  ["Castle Gate", "Monument / Landmark", 1009, 509, 1],
  ["Old Windmill", "Monument / Landmark", 110, 210, 1],
];

/** Places that line a stretch of street, on alternate sides. */
const PARADES: { from: Spot; to: Spot; draw: number; places: string }[] = [
  {
    from: [510, 500],
    to: [890, 500],
    draw: 3,
    places: `Pub: The Lantern, Bar: Blue Hour, Bar: Cork and Candle, Nightclub: The Vault,
      Pub: The Night Heron, Bar: Juniper, Bar: Half Moon, Pub: The Three Barrels, Bar: Vermouth House, Nightclub: Afterglow`,
  },
  { from: [650, 545], to: [650, 595], draw: 2, places: "Bar: The Fiddle, Bar: Low Tide" },
  { from: [660, 600], to: [740, 600], draw: 2, places: "Nightclub: Cellar Nine, Pub: The Owl, Bar: Last Orders" },
  { from: [700, 630], to: [700, 695], draw: 1.5, places: "Bookstore: Dog-Ear Books, Clothing Store: Warp and Weft" },
  {
    from: [610, 800],
    to: [790, 800],
    draw: 2,
    places: `Café: Market Coffee, Restaurant: The Corn Exchange, Flower Shop: Marigold,
      Bakery: Daily Crust`,
  },
  {
    from: [700, 815],
    to: [700, 880],
    draw: 1.5,
    places: `Clothing Store: The Hat Box, Bookstore: Chart and Compass,
      Café: Copper Kettle`,
  },
  {
    from: [420, 900],
    to: [1080, 900],
    draw: 2,
    places: `Restaurant: The Net Loft, Ice Cream Shop: Two Scoops, Restaurant: Salt and Lemon,
      Restaurant: Quayside Grill, Café: The Slipway, Restaurant: Saffron Table, Pub: The Barge`,
  },
  {
    from: [700, 1030],
    to: [700, 1290],
    draw: 1,
    places: `Bakery: Bridge Bakery, Grocery Store: Southbank Stores, Café: Little Wren,
      Restaurant: Noodle Yard`,
  },
  {
    from: [300, 220],
    to: [300, 880],
    draw: 0.6,
    places: `Grocery Store: Hilltop Grocer, Bakery: Millstone Bread, Flower Shop: Fern,
      Café: The Wheel, Clothing Store: Second Wind`,
  },
  {
    from: [1100, 510],
    to: [1100, 880],
    draw: 0.6,
    places: `Café: Early Bird, Grocery Store: Corner Larder, Bookstore: Paper Boat,
      Restaurant: The Olive Press, Clothing Store: Sole and Heel`,
  },
];

/** Just inside the house fronts. */
const FRONT_M = 10;

function place(name: string, category: Category, spot: Spot, draw: number): Place {
  const [key, value, rhythm] = KINDS[category];
  return { name, spot, category, tags: { [key]: value, name }, rhythm, draw };
}

export function listPlaces(): Place[] {
  const lining = PARADES.flatMap(({ from, to, draw, places }) =>
    places.split(/,\s+/).map((entry, index, { length }) => {
      const [category, name] = entry.split(": ");
      const [x, y] = between(from, to, (index + 0.5) / length);
      const asideM = index % 2 === 0 ? FRONT_M : -FRONT_M;
      return place(name, category as Category, from[1] === to[1] ? [x, y + asideM] : [x + asideM, y], draw);
    }),
  );
  return [...SIGHTS.map(([name, category, x, y, draw]) => place(name, category, [x, y], draw)), ...lining];
}
