import { INDOOR, ONE_WAY, type Way } from "../../tiles/way.ts";
import { parseLevels } from "../osm/levels.ts";
import { MISSING_NODE, type OsmWay, type Tags } from "../osm/map.ts";
import { directionOf, isFilled, isSpace, kindOf } from "./access.ts";
import type { Draft, Line } from "./draft.ts";
import { climbS, ferryS, stairsS } from "./effort.ts";
import { Floors } from "./floors.ts";
import { copyWay, wayOf } from "./ways.ts";

/** Adds every mapped line that a person may walk, and the ferries. */
export function addLines(draft: Draft): void {
  const floors = new Floors(draft.map);
  const ferries: [OsmWay, Way][] = [];
  for (const mapped of draft.map.ways) {
    const { nodes, tags } = mapped;
    const kind = kindOf(tags);
    const way = kind && !isArea(mapped) ? wayOf(tags, kind, draft) : undefined;
    if (!way) continue;
    if (way.kind === "ferry") ferries.push([mapped, way]);
    else for (const points of runsOf(nodes)) addLine(draft, { points, way, tags, floorless: true }, floors);
  }
  if (ferries.length > 0) addFerries(draft, ferries);
}

function isArea({ nodes, tags }: OsmWay): boolean {
  // An outline that the extract has cut open is no area any more, and what is left of it can be walked.
  return nodes[0] === nodes[nodes.length - 1] && isFilled(tags) && (isSpace(tags) || !nodes.includes(MISSING_NODE));
}

/** The stretches that an extract has left of a way. A gap is never bridged. */
export function runsOf(nodes: number[]): number[][] {
  if (nodes.length > 1 && nodes.every((node, i) => node !== MISSING_NODE && node !== nodes[i - 1])) return [nodes];
  const runs: number[][] = [[]];
  for (const [i, node] of nodes.entries()) {
    if (node === MISSING_NODE) runs.push([]);
    else if (node !== nodes[i - 1]) runs[runs.length - 1].push(node);
  }
  return runs.filter((run) => run.length > 1);
}

function addLine(draft: Draft, line: Line & { tags: Tags }, floors: Floors): void {
  const { points, way, tags } = line;
  const isStairs = way.kind === "steps" || way.kind === "escalator" || way.kind === "lift";
  if (!isStairs && tags.level === undefined && tags.repeat_on === undefined) {
    const level = floors.between(points);
    pushDirected(draft, line, level, level);
    return;
  }
  const flights = floors.flightsOf(points, tags, isStairs);
  const repeats = parseLevels(tags.repeat_on);
  // Copies on top of each other must each keep to their own floors.
  const isStacked = flights.length > 1 || repeats.length > 0;
  for (const [from, to] of flights) {
    const shifts = new Set([0, ...repeats.map((level) => level - Math.min(from, to))]);
    const copy = copyWay(way, { flags: way.flags | (isStacked ? INDOOR : 0) });
    if (way.kind === "steps") copy.extraS = stairsS(tags.step_count, to - from, draft.lengthM(points));
    else copy.extraS = climbS(way.kind, to - from);
    if (from !== to && !isStairs && way.kind !== "street" && way.kind !== "platform") copy.kind = "ramp";
    const floorless = !isStacked && (isStairs || from !== to || parseLevels(tags.level).length !== 1);
    for (const shift of shifts) pushDirected(draft, { points, way: copy, tags, floorless }, from + shift, to + shift);
  }
}

/** A one-way line is stored in the direction in which it is walked. */
function pushDirected(draft: Draft, line: Line & { tags: Tags }, from: number, to: number): void {
  const direction = directionOf(line.tags, line.way.kind);
  if (direction !== 0 || from !== line.way.startLevel || to !== line.way.endLevel) {
    const [startLevel, endLevel] = direction < 0 ? [to, from] : [from, to];
    line.way = copyWay(line.way, { startLevel, endLevel, flags: line.way.flags | (direction === 0 ? 0 : ONE_WAY) });
  }
  if (direction < 0) line.points = line.points.toReversed();
  draft.lines.push(line);
}

/** A ferry meets other lines only at its ends and at terminals, not wherever two routes share a node at sea. */
function addFerries(draft: Draft, ferries: [OsmWay, Way][]): void {
  const landEnds = new Set(draft.lines.flatMap(({ points }) => [points[0], points[points.length - 1]]));
  for (const [{ nodes }] of ferries) landEnds.add(nodes[0]).add(nodes[nodes.length - 1]);
  const isTerminal = (node: number): boolean =>
    landEnds.has(node) || draft.map.nodeTags.get(node)?.amenity === "ferry_terminal";
  for (const [{ nodes, tags }, way] of ferries) {
    for (const run of runsOf(nodes)) {
      const points = run.map((node) => (isTerminal(node) ? node : draft.addPoint(draft.lon[node], draft.lat[node])));
      const extraS = ferryS(nodes.includes(MISSING_NODE) ? undefined : tags.duration, draft.lengthM(points));
      pushDirected(draft, { points, way: copyWay(way, { extraS }), tags, floorless: true }, 0, 0);
    }
  }
}
