import { DOOR_AT_END, DOOR_AT_START, INDOOR, type Way } from "../../tiles/way.ts";
import type { Tags } from "../osm/map.ts";
import { nodeAccess } from "./access.ts";
import type { Draft, Line } from "./draft.ts";
import { climbS } from "./effort.ts";
import { nearestLevel } from "./floors.ts";
import { isGate } from "./gates.ts";
import type { Edge } from "./network.ts";
import { copyWay, wayOf } from "./ways.ts";

/** An edge while it is worked on. Its ends are vertices: points on one floor. */
export interface Piece extends Edge {
  /** Those of the mapped line that it is part of. */
  tags: Tags | undefined;
}

export interface Graph {
  pieces: Piece[];
  /** A vertex has its point's number, or a higher one on the other floors of a point that is on several. */
  vertexCount: number;
  /** The tags of the vertices that stop, slow or time a walker. */
  gates: Map<number, Tags>;
}

const isBound = ({ way, floorless }: Line): boolean => (way.flags & INDOOR) !== 0 && !floorless;
const isLift = (tags: Tags): boolean => tags.highway === "elevator";

function isDoor({ door, entrance }: Tags): boolean {
  return door !== undefined ? door !== "no" : entrance !== undefined && entrance !== "no";
}

/** Along a line that climbs, the first half counts as on the floor that it leaves. */
export function levelAt({ points, way }: Line, i: number): number {
  return 2 * i < points.length - 1 ? way.startLevel : way.endLevel;
}

/** The floors of each point that has a vertex for every floor: indoors, and at lifts. */
function findStacks({ lines, map, lon }: Draft): Map<number, number[]> {
  const lifts = new Uint8Array(lon.length);
  for (const [node, tags] of map.nodeTags) lifts[node] = Number(isLift(tags));
  const stacks = new Map<number, number[]>();
  for (const line of lines) {
    const keepsToFloor = isBound(line);
    for (let i = 0; i < line.points.length; i++) {
      const point = line.points[i];
      if (!keepsToFloor && !lifts[point]) continue;
      const levels = stacks.get(point) ?? [];
      if (!levels.includes(levelAt(line, i))) levels.push(levelAt(line, i));
      stacks.set(point, levels);
    }
  }
  return stacks;
}

/** Cuts the lines wherever they meet, and at doors, gates and lifts. */
export function cutAtJunctions(draft: Draft): Graph {
  const { lines, lon, map } = draft;
  const stacks = findStacks(draft);

  const graph: Graph = { pieces: [], vertexCount: lon.length, gates: new Map() };
  const firstVertex = new Int32Array(lon.length);
  for (const [point, levels] of stacks) {
    if (levels.length < 2) continue;
    levels.sort((a, b) => a - b);
    firstVertex[point] = graph.vertexCount;
    graph.vertexCount += levels.length;
  }
  const vertexOf = (line: Line, i: number): number => {
    const point = line.points[i];
    if (firstVertex[point] === 0) return point;
    const levels = stacks.get(point) as number[];
    return firstVertex[point] + levels.indexOf(nearestLevel(levels, levelAt(line, i)));
  };

  const uses = new Uint8Array(graph.vertexCount);
  for (const line of lines) {
    for (let i = 0; i < line.points.length; i++) {
      const vertex = vertexOf(line, i);
      uses[vertex] = uses[vertex] > 0 ? 2 : 1;
    }
  }
  const doors = new Uint8Array(lon.length);
  for (const [point, tags] of map.nodeTags) {
    const isWalked = uses[point] > 0 || firstVertex[point] > 0;
    if (!isWalked || !(isGate(tags) || isDoor(tags))) continue;
    const levels = stacks.get(point) ?? [0];
    const vertices = levels.map((_, i) => (firstVertex[point] || point) + i);
    const ridesLift = isLift(tags) && levels.length > 1;
    if (ridesLift) addLift(draft, graph, point, vertices, levels);
    else if (isGate(tags)) for (const vertex of vertices) graph.gates.set(vertex, tags);
    doors[point] = Number(isDoor(tags) && !isLift(tags));
    for (const vertex of vertices) uses[vertex] = 2;
  }

  for (const line of lines) {
    const { points, tags } = line;
    let first = 0;
    for (let i = 1; i < points.length; i++) {
      const to = vertexOf(line, i);
      if (uses[to] < 2 && i < points.length - 1) continue;
      const doorFlags = (doors[points[first]] ? DOOR_AT_START : 0) | (doors[points[i]] ? DOOR_AT_END : 0);
      graph.pieces.push({
        from: vertexOf(line, first),
        to,
        shape: draft.shapeOf(points, first, i),
        way: partOf(draft, line, first, i, doorFlags),
        tags,
      });
      first = i;
    }
  }
  return graph;
}

/** The line's way for the stretch between two of its points. */
function partOf(draft: Draft, line: Line, first: number, last: number, doorFlags: number): Way {
  const { way, points } = line;
  const isWhole = first === 0 && last === points.length - 1;
  if (doorFlags === 0 && (isWhole || (way.extraS === 0 && way.startLevel === way.endLevel))) return way;
  const share = isWhole || way.extraS === 0 ? 1 : draft.lengthM(points, first, last) / draft.lengthM(points) || 0;
  return copyWay(way, {
    flags: way.flags | doorFlags,
    startLevel: levelAt(line, first),
    endLevel: levelAt(line, last),
    extraS: Math.round(way.extraS * share),
  });
}

/** One ride for each pair of floors, so that the wait is counted once. */
function addLift(draft: Draft, graph: Graph, point: number, vertices: number[], levels: number[]): void {
  const tags = draft.map.nodeTags.get(point) as Tags;
  const lift = wayOf(tags, "lift", draft, nodeAccess(tags));
  if (!lift) return;
  const shape = [draft.lon[point], draft.lat[point], draft.lon[point], draft.lat[point]];
  for (const [low, startLevel] of levels.entries()) {
    for (let high = low + 1; high < levels.length; high++) {
      const way = copyWay(lift, {
        startLevel,
        endLevel: levels[high],
        extraS: climbS("lift", levels[high] - startLevel),
      });
      graph.pieces.push({ from: vertices[low], to: vertices[high], shape, way, tags });
    }
  }
}
