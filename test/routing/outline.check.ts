import { expect, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { buildRegion } from "../../build/pack/region.ts";
import { distanceM } from "../../tiles/geo.ts";
import { WALK_M_PER_S } from "../../tiles/way.ts";
import { seededPairs } from "../bench/pairs.ts";
import { covers, faultsOf } from "../support/polygon.ts";
import { NOON, serveBuilt } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";

/** A minute's walk past the limit. */
const CLEARLY_BEYOND_S = 60;

test.each(["helsinki-centre", "monaco", "manhattan-midtown", "milan"])(
  "isochrones agree with routes in %s",
  async (name) => {
    const map = await readMap(sharedPath("maps", `${name}.osm.pbf`));
    const service = serveBuilt([await buildRegion(map, { name })]);
    const points = seededPairs(map, { count: 6000, maxM: 100_000 }).map(({ to }) => to);
    const within: boolean[] = [];
    const beyond: boolean[] = [];
    const refused = (error: { status: number }) => {
      expect(error.status).toBe(422);
    };
    for (const [index, { from }] of seededPairs(map, { count: 18, seed: 2 }).entries()) {
      const minutes = [5, 10, 15][index % 3];
      const reach = await service.json("/v1/isochrone", { from, minutes, time: NOON }).catch(refused);
      if (!reach) continue;
      const polygons = reach.features[0].geometry.coordinates;
      expect(faultsOf(polygons)).toEqual([]);
      // No farther than the time allows in a straight line, so that distance alone decides no point.
      const near = points.filter((point) => distanceM(...from, ...point) < minutes * 60 * WALK_M_PER_S);
      for (const to of near.slice(0, 100)) {
        const walk = await service.route({ from, to, detour: 0 }).catch(refused);
        if (!walk) continue;
        const inside = covers(polygons, walk.snapped[1].location);
        if (walk.duration <= minutes * 60) within.push(inside);
        if (walk.duration > minutes * 60 + CLEARLY_BEYOND_S) beyond.push(!inside);
      }
    }
    const agreeing = (list: boolean[]) => list.filter(Boolean).length;
    console.log(
      `${name}: ${agreeing(within)} of ${within.length} points in reach are inside,`,
      `${agreeing(beyond)} of ${beyond.length} a minute beyond are outside`,
    );
    expect(Math.min(within.length, beyond.length)).toBeGreaterThan(50);
    expect(agreeing(within) / within.length).toBeGreaterThan(0.99);
    expect(agreeing(beyond) / beyond.length).toBeGreaterThan(0.95);
  },
);
