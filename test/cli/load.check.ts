import autocannon from "autocannon";
import { expect, onTestFinished, test } from "vitest";
import { readMap } from "../../build/osm/read.ts";
import { seededPairs } from "../bench/pairs.ts";
import { buildMap, pathOf } from "../support/service.ts";
import { sharedPath } from "../support/shared.ts";
import { serveRegions } from "../support/workerd.ts";

test("64 clients are answered in turn while they keep the local bucket busy", async () => {
  const map = sharedPath("maps", "helsinki-centre.osm.pbf");
  const { url, close } = await serveRegions([await buildMap(map)]);
  onTestFinished(close);
  const pairs = seededPairs(await readMap(map), { count: 200 });
  const paths = pairs.flatMap((pair) => [pathOf("/v1/route", pair), "/health", "/health"]);
  let next = 0;
  const setupRequest = (request) => ({ ...request, path: paths[next++ % paths.length] });
  const replies = new Map();
  const load = autocannon({ url, connections: 64, duration: 10, timeout: 30, requests: [{ setupRequest }] });
  load.on("response", (client) => replies.set(client, (replies.get(client) ?? 0) + 1));
  const result = await load;
  const [fewest, most] = [Math.min(...replies.values()), Math.max(...replies.values())];
  console.log(`${result.requests.total} requests, ${fewest} to ${most} a client`);
  expect([result.errors, result["5xx"], replies.size]).toEqual([0, 0, 64]);
  expect(fewest).toBeGreaterThan(most / 2);
});
