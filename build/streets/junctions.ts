import { DOOR_AT_END, DOOR_AT_START, type Way } from "../../tiles/way.ts";
import type { Tags } from "../osm/map.ts";
import { nodeAccess } from "./access.ts";
import { type Draft, type Line, levelAt } from "./draft.ts";
import { climbS } from "./effort.ts";
import { isGate } from "./gates.ts";
import type { Edge } from "./network.ts";
import { isLift, Vertices } from "./vertices.ts";
import { copyWay, wayOf } from "./ways.ts";

/** An edge while it is worked on. Its ends are vertices: points on one floor. */
export interface Piece extends Edge {
  /** Those of the mapped line that it is part of. */
  tags: Tags | undefined;
}

export interface Graph {
  pieces: Piece[];
  vertexCount: number;
  /** The tags of the vertices that stop, slow or time a walker. */
  gates: Map<number, Tags>;
}

function isDoor({ door, entrance }: Tags): boolean {
  return door !== undefined ? door !== "no" : entrance !== undefined && entrance !== "no";
}

/** Cuts the lines wherever they meet, and at doors, gates and lifts. */
export function cutAtJunctions(draft: Draft): Graph {
  const vertices = new Vertices(draft);
  const graph: Graph = { pieces: [], vertexCount: 0, gates: new Map() };
  const doors = new Uint8Array(draft.lon.length);
  draft.map.nodeTags.forEach((tags, point) => {
    if (!vertices.isWalked(point) || !(isGate(tags) || isDoor(tags))) return;
    const levels = vertices.levelsAt(point);
    const stack = vertices.cutAt(point);
    if (isLift(tags) && levels.length > 1) addLift(draft, graph, point, stack, levels);
    else if (isGate(tags)) for (const vertex of stack) graph.gates.set(vertex, tags);
    doors[point] = Number(isDoor(tags) && !isLift(tags));
  });
  for (const line of draft.lines) cutLine(draft, line, vertices, doors, graph.pieces);
  graph.vertexCount = vertices.count;
  return graph;
}

function cutLine(draft: Draft, line: Line, vertices: Vertices, doors: Uint8Array, pieces: Piece[]): void {
  const { points, tags } = line;
  let first = 0;
  for (let last = 1; last < points.length; last++) {
    if (!vertices.isCut(line, last)) continue;
    const doorFlags = (doors[points[first]] ? DOOR_AT_START : 0) | (doors[points[last]] ? DOOR_AT_END : 0);
    pieces.push({
      from: vertices.vertexOf(line, first),
      to: vertices.vertexOf(line, last),
      shape: draft.shapeOf(points, first, last),
      way: partOf(draft, line, first, last, doorFlags),
      tags,
    });
    first = last;
  }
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
