import FlatQueue from "flatqueue";
import { expect } from "vitest";
import { estimateInterest } from "../../build/interest/estimate.ts";
import { linkerOf } from "../../build/pack/link.ts";
import { packRegion } from "../../build/pack/pack.ts";
import { clockOf } from "../../build/pack/region.ts";
import { buildNetwork } from "../../build/streets/build.ts";
import { Engine } from "../../functions/routing/engine.ts";
import { Access } from "../../functions/storage/access.ts";
import { Atlas } from "../../functions/storage/atlas.ts";
import { MemorySource } from "../../functions/storage/memory.ts";
import { measureAxial } from "../../tiles/axial.ts";
import { toWallS } from "../../tiles/clock.ts";
import { contextAt } from "../../tiles/context.ts";
import { visitsIn } from "../../tiles/interest.ts";
import { openForS } from "../../tiles/schedule.ts";
import { FULL_WEIGHT, LINK_FLAG_BITS } from "../../tiles/tile.ts";
import { ONE_WAY } from "../../tiles/way.ts";

const keyOf = ({ kind, flags, zone, startLevel, endLevel }, shape) =>
  [kind, flags, zone, startLevel, endLevel, shape].join();

/** A plain Dijkstra search on the builder's whole network: no tiles, no bounds, one object an arc. */
class Reference {
  constructor({ network, interest, clock }, { manifest, entry }, timeS) {
    const moment = { clock, timeS, lon: entry.centre[0], lat: entry.centre[1] };
    const isOpen = (schedule) => schedule === undefined || openForS(schedule, moment) > 0;
    const visitsOf = visitsIn(interest.model, contextAt(toWallS(clock, timeS), undefined));
    const visits = interest.venues.map(({ traits, schedule }) => (isOpen(schedule) ? visitsOf(traits, 0) : 0));
    this.floor = manifest.kernelFloor;
    const linksOf = linkerOf(interest.venues, manifest.vicinityM);
    this.edges = network.edges.map((edge) => ({ ...edge, axial: measureAxial(edge.shape), links: linksOf(edge) }));
    this.leaving = new Map();
    this.byShape = new Map();
    for (const edge of this.edges) {
      this.byShape.set(keyOf(edge.way, edge.shape), edge);
      const { venues, values } = edge.links;
      const felt = venues.reduce(
        (sum, id, link) => sum + (visits[id] * (values[link] >> LINK_FLAG_BITS)) / FULL_WEIGHT,
        0,
      );
      edge.b = felt / (2 * manifest.vicinityM) / manifest.interestUnit;
      if (isOpen(edge.way.schedule) && edge.way.kind !== "ferry") addArcs(this.leaving, edge);
    }
  }

  /** In metres: the length without `gamma`, and equation 1 with it. Infinity if there is no walk. */
  cost(snaps, { gamma, familiarity }) {
    const ends = snaps.map((snap) => ({ ...snap, edge: this.byShape.get(keyOf(snap.way, snap.shape)) }));
    const cutEdges = new Set(ends.map(({ edge }) => edge));
    const pieces = new Map();
    for (const edge of cutEdges) for (const piece of cut(edge, ends)) addArcs(pieces, piece);
    const [start, end] = ends.map(junctionAt);
    const zones = [0, ...ends.map(({ way }) => way.zone)];
    const arcsFrom = (junction) => {
      const whole = this.leaving.get(junction) ?? [];
      return pieces.has(junction) ? whole.concat(pieces.get(junction)) : whole;
    };
    const isOpen = ({ edge }) => !cutEdges.has(edge.whole) && zones.includes(edge.way.zone);
    const kernel = (b) => (gamma === undefined ? 1 : Math.max(this.floor, Math.exp(-(b ** 2) / (2 * gamma ** 2))));
    const turnShare = gamma === undefined ? 0 : 1 - familiarity;
    const step = (from, to) => {
      const steps = from?.lastCm && to?.firstCm ? Math.abs(from.endHeading - to.startHeading) : 0;
      const theta = Math.min(steps, 256 - steps) / 128;
      const d = ((from?.lastCm ?? 0) + (to?.firstCm ?? 0)) / 2;
      const corner = d * (theta * turnShare + 1) * kernel((from ?? to).edge.b + (to ?? from).edge.b);
      if (to === undefined) return corner;
      const { lengthCm, bendCm } = to.edge.axial;
      return corner + (lengthCm - (to.firstCm + to.lastCm) / 2 + bendCm * turnShare) * kernel(2 * to.edge.b);
    };

    if (start === end) return 0;
    const queue = new FlatQueue();
    const search = {};
    const reach = (arc, cost) => {
      if (!isOpen(arc) || (arc.search === search && arc.cost <= cost)) return;
      arc.search = search;
      arc.cost = cost;
      queue.push(arc, cost);
    };
    for (const arc of arcsFrom(start)) reach(arc, step(undefined, arc));
    while (queue.length > 0) {
      const cost = queue.peekValue();
      const arc = queue.pop();
      if (arc === "arrived") return cost / 100;
      if (cost > arc.cost) continue;
      if (arc.head === end) queue.push("arrived", cost + step(arc, undefined));
      for (const next of arcsFrom(arc.head)) if (next.edge !== arc.edge) reach(next, cost + step(arc, next));
    }
    return Infinity;
  }
}

function addArcs(leaving, whole) {
  const { from, to, axial, way, b } = whole;
  // One shape of object for all, or the search is many times slower.
  const edge = { from, to, axial, way, b, whole };
  const { firstCm, lastCm, startHeading, endHeading } = axial;
  const add = (tail, arc) =>
    leaving.set(tail, [...(leaving.get(tail) ?? []), { edge, search: null, cost: 0.5, ...arc }]);
  add(edge.from, { head: edge.to, firstCm, lastCm, startHeading, endHeading });
  if (edge.way.flags & ONE_WAY) return;
  add(edge.to, {
    head: edge.from,
    firstCm: lastCm,
    lastCm: firstCm,
    startHeading: endHeading ^ 128,
    endHeading: startHeading ^ 128,
  });
}

function junctionAt({ edge, offsetCm }) {
  return offsetCm === 0
    ? edge.from
    : offsetCm === edge.axial.lengthCm
      ? edge.to
      : `${edge.from} ${edge.to} ${offsetCm}`;
}

function cut(edge, ends) {
  const { shape, axial } = edge;
  const inner = ends.filter((end) => end.edge === edge && typeof junctionAt(end) === "string");
  if (inner.length === 0) return [{ ...edge }];
  const points = [
    { edge, offsetCm: 0, vertex: 0, location: shape.slice(0, 2) },
    ...inner.sort((a, b) => a.offsetCm - b.offsetCm),
    { edge, offsetCm: axial.lengthCm, vertex: shape.length - 4, location: shape.slice(-2) },
  ];
  return points.slice(1).map((to, index) => {
    const from = points[index];
    const measured = measureAxial([...from.location, ...shape.slice(from.vertex + 2, to.vertex + 2), ...to.location]);
    const lengthCm = to.offsetCm - from.offsetCm;
    const straight = measured.firstCm === measured.lengthCm && { firstCm: lengthCm, lastCm: lengthCm };
    return { ...edge, from: junctionAt(from), to: junctionAt(to), axial: { ...measured, lengthCm, ...straight } };
  });
}

export const CONDITIONS = { familiarity: 1, avoidSteps: false, avoidFerries: true, alternatives: 0, strides: true };

/** A map's network and venues, which can be packed in tiles of any size. */
export async function contentOf(map, options = {}) {
  const clock = clockOf(map);
  return {
    name: "test",
    date: null,
    clock,
    network: buildNetwork(map),
    interest: await estimateInterest(map, clock, options),
  };
}

export function regionOf(content, tileJunctions) {
  const built = packRegion({ ...content, tileJunctions });
  return new Atlas().open(new Access({ source: new MemorySource([built]) }), built.entry);
}

const codeOf = (error) => error.code ?? Promise.reject(error);

/** What a client can see of an answer. */
function visible(answer) {
  if (typeof answer === "string") return answer;
  const snapped = answer.snapped.map(({ location, distanceM, way }) => ({ location, distanceM, way }));
  return JSON.stringify({ ...answer, snapped });
}

/**
 * Expects the engine's cost to equal the reference's, and its answers to be the same from small tiles through a
 * cache that forgets them all the time. Gives the number of pairs that have a walk.
 */
export async function expectExact(content, pairs, { timeS, smallTiles }) {
  const region = await regionOf(content);
  const smallRegion = await regionOf(content, smallTiles);
  const reference = new Reference(content, region, timeS);
  const [engine, forgetful] = [new Engine(), new Engine(200_000)];
  let answered = 0;
  for (const [index, { from, to }] of pairs.entries()) {
    const query = { ...CONDITIONS, timeS, waypoints: [{ point: from }, { point: to }] };
    const snaps = await Promise.all(
      query.waypoints.map((end) => engine.nearest(region, { ...query, ...end }).catch(codeOf)),
    );
    if (snaps.includes("OutsideCoverage")) continue;
    const gamma = [0.2, 1, 3][index % 3];
    const modes = [
      { detourM: 0 },
      { gamma, familiarity: 0 },
      { gamma, familiarity: 1 },
      { familiarity: 0.5, alternatives: 1 },
    ];
    for (const [number, mode] of modes.entries()) {
      const about = JSON.stringify({ from, to, ...mode });
      const answer = await engine.route(region, { ...query, ...mode }).catch(codeOf);
      if (number === index % modes.length) {
        expect(visible(await forgetful.route(smallRegion, { ...query, ...mode }).catch(codeOf)), about).toBe(
          visible(answer),
        );
      }
      if (mode.alternatives) continue;
      const expected = reference.cost(
        snaps.map(({ snapped }) => snapped),
        mode,
      );
      if (expected === Infinity) expect(answer, about).toBe("NoRoute");
      // Visits are summed in single precision.
      else expect(Math.abs((answer.walks[0].cost ?? answer.walks[0].distanceM) - expected), about).toBeLessThan(0.002);
      if (expected !== Infinity && number === 0) answered++;
    }
  }
  return answered;
}
