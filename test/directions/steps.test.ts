import { describe, expect, test } from "vitest";
import { seededRandom } from "../../tiles/random.ts";
import { drawMap } from "../support/draw.ts";
import { serveMap } from "../support/service.ts";

const street = (name: string, tags = {}) => ({ highway: "residential", name, ...tags });
const SIDEWALK = { highway: "footway", footway: "sidewalk" };
const CROSSING = { highway: "footway", footway: "crossing" };

async function guide(sketch, drawing) {
  const { xml, at } = drawMap(sketch, drawing);
  const { route } = await serveMap(xml);
  const walk = (from, to, parameters = {}) =>
    route({ from: at[from], to: at[to], detour: 0, steps: true, ...parameters });
  const say = async (from, to, parameters?) => (await walk(from, to, parameters)).steps.map((step) => step.instruction);
  return { at, walk, say };
}

describe("on streets", async () => {
  const { at, walk, say } = await guide(
    `
    a---------b---------c
              |
              |
              |
              |
              |
              d---------e
                        |
                        |
                        f`,
    { ways: { abc: street("High Street"), bdef: street("Mill Lane", { "name:de": "Mühlweg" }) } },
  );

  test("a turn at a junction is a step, and a bend with no choice is none", async () => {
    expect((await walk("a", "f")).steps).toMatchObject([
      { instruction: "Head east on High Street", type: "depart", name: "High Street", location: at.a },
      { instruction: "Turn right onto Mill Lane", type: "turn", modifier: "right", name: "Mill Lane", location: at.b },
      { instruction: "You have arrived", type: "arrive", distance: 0, location: at.f },
    ]);
    expect(await say("a", "c")).toHaveLength(2);
  });

  test("a turn a few paces from the start is still spoken", async () => {
    const from = [at.b[0] - 0.0001, at.b[1]];
    expect((await say("a", "f", { from }))[0]).toBe("Head east on High Street. After 5 m, turn right onto Mill Lane");
  });

  test("other languages use their own names", async () => {
    expect((await say("c", "f", { lang: "de" }))[1]).toBe("Links abbiegen auf Mühlweg");
    expect((await say("c", "f", { lang: "es" }))[1]).toBe("Gira a la izquierda por Mill Lane");
  });

  test("each leg departs and arrives, even one of 0 m", async () => {
    expect(await say("a", "c", { via: at.b })).toContain("You have reached stop 1");
    expect((await walk("a", "a")).steps.map(({ type }) => type)).toEqual(["depart", "arrive"]);
  });
});

test("a jog is one step", async () => {
  const { say } = await guide(
    `
              p
    a---------b
              c---------d
              q`,
    { ways: { ab: street("West Road"), pbcq: street("Cross Street"), cd: street("East Road") } },
  );
  expect((await say("a", "d"))[1]).toBe("Turn right, then turn left onto East Road");
});

test("a fork says which side to keep", async () => {
  const path = { highway: "path" };
  const { say } = await guide(
    `
                        c
    a---------b
                        d`,
    { ways: { ab: path, bc: path, bd: path } },
  );
  expect([(await say("a", "c"))[1], (await say("a", "d"))[1]]).toEqual([
    "Keep left onto the path",
    "Keep right onto the path",
  ]);
});

describe("on mapped pavements", async () => {
  const { say } = await guide(
    `
               n
    a---------bpc---------d
    w---------xo----------e
    f---------g|
               s`,
    {
      ways: {
        wxoe: street("High Street"),
        // Walked northwards, its centre line would be as short as the crossings.
        npos: { ...street("Mill Lane"), "oneway:foot": "yes" },
        ab: SIDEWALK,
        cd: SIDEWALK,
        fg: SIDEWALK,
        bpc: CROSSING,
        bxg: CROSSING,
      },
    },
  );

  test("a side street is crossed in passing", async () => {
    expect(await say("a", "d")).toEqual(["Head east on High Street, crossing Mill Lane", "You have arrived"]);
  });

  test("crossings and their corners are one step that names the streets", async () => {
    expect(await say("f", "d")).toEqual([
      "Head east on High Street",
      "Cross High Street on your left, then cross Mill Lane on your right and continue on High Street",
      "You have arrived",
    ]);
  });
});

describe("a block after a turn", async () => {
  const pavement = { ...SIDEWALK, name: "High Street" };
  const { at, walk } = await guide(
    `
    z     f
    |     |
    |     |
    |     c---------d
    |  w--x---------e
    a-----b---------k
    y`,
    {
      ways: {
        zay: street("West Road"),
        wxe: street("High Street"),
        abk: pavement,
        cd: pavement,
        bxc: CROSSING,
        cf: street("Mill Lane"),
      },
    },
  );

  test("a crossing that changes direction is a step of its own", async () => {
    expect((await walk("z", "f")).steps.map(({ location }) => location)).toEqual([at.z, at.a, at.b, at.f]);
  });

  test("a change of sides is told with the turn, but not with the departure", async () => {
    expect((await walk("z", "d")).steps.slice(1, -1).map(({ instruction }) => instruction)).toEqual([
      "Turn left onto High Street. After 60 m, cross High Street on your left and continue on the other side",
    ]);
    expect((await walk("a", "d")).steps.map(({ location }) => location)).toEqual([at.a, at.b, at.d]);
  });
});

test("a corner that a corridor's line cuts in two is still a full turn", async () => {
  const corridor = { highway: "corridor", level: "0" };
  const { say } = await guide(
    `
    a-----b---e
           .
            c
            |
            |
            |
            |
            d`,
    { ways: { abe: corridor, bcd: corridor }, cellM: 1.5 },
  );
  expect((await say("a", "d"))[1]).toBe("Turn right along the corridor");
});

test.each([
  [{ highway: "steps" }, ["Take the stairs and continue onto East Road"]],
  [{ highway: "steps", conveying: "yes" }, ["Take the escalator and continue onto East Road"]],
  [{ route: "ferry", name: "F1" }, ["Take the ferry F1", "Leave the ferry and head east on East Road"]],
])("%j has its own wording", async (tags, middle) => {
  const { say } = await guide("a-----b---c-----d", {
    ways: { ab: street("West Road"), bc: tags, cd: street("East Road") },
  });
  expect((await say("a", "d")).slice(1, -1)).toEqual(middle);
});

test("a square is crossed", async () => {
  const { say } = await guide(
    `
          p-------q
    a-----b       c-----d
          s-------r`,
    {
      ways: {
        ab: street("West Road"),
        pqcrsbp: { highway: "pedestrian", area: "yes", name: "Market Square" },
        cd: street("East Road"),
      },
    },
  );
  expect((await say("a", "d")).join(". ")).toMatch(/cross Market Square.*East Road/i);
});

test("indoors, steps name doors, lifts and floors", async () => {
  const { walk } = await guide("a-----b--c--d", {
    ways: { ab: street("West Road"), bc: { highway: "corridor", level: "0" }, cd: { highway: "corridor", level: "2" } },
    nodes: { b: { entrance: "main" }, c: { highway: "elevator", level: "0-2" } },
  });
  expect((await walk("a", "d", { to_level: 2 })).steps.map(({ instruction, level }) => [instruction, level])).toEqual([
    ["Head east on West Road", 0],
    ["Enter the building and continue along the corridor", 0],
    ["Take the lift to floor 2", 0],
    ["Leave the lift and head east along the corridor", 2],
    ["You have arrived", 2],
  ]);
});

test("on seeded mazes of every kind of way, steps add up to the walk and are whole sentences", async () => {
  const random = seededRandom(2);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const letters = [..."abcdefghijklmnopqrstuvwxy"];
  const sketch = letters.map((letter, i) => letter + (i % 5 === 4 ? "\n" : " ")).join("");
  const kinds = [street("A"), street("B"), SIDEWALK, CROSSING, CROSSING, { highway: "steps" }, { highway: "corridor" }];
  for (const cellM of [1, 4, 15, 60]) {
    const pairs = letters.flatMap((letter, i) => [
      i % 5 < 4 && letter + letters[i + 1],
      i < 20 && letter + letters[i + 5],
    ]);
    const ways = Object.fromEntries(pairs.filter(Boolean).map((pair) => [pair, pick(kinds)]));
    const { walk } = await guide(sketch, { ways, nodes: { g: { door: "yes" }, m: { entrance: "yes" } }, cellM });
    for (let i = 0; i < 40; i++) {
      const { steps, distance, duration } = await walk(pick(letters), pick(letters), {
        lang: pick(["en", "es", "de"]),
      });
      expect(steps.reduce((sum, step) => sum + step.distance, 0)).toBeCloseTo(distance, 1);
      expect(steps.reduce((sum, step) => sum + step.duration, 0)).toBeCloseTo(duration, 1);
      for (const { instruction } of steps) expect(instruction).toMatch(/^(?!.*(undefined|NaN| {2}))\p{Lu}.*\S$/u);
    }
  }
});
