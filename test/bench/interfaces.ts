import { execFile } from "node:child_process";
import { Agent, get } from "node:http";
import { promisify } from "node:util";
import { openRouter } from "rambla";
import { startWorkerd } from "../../build/cli/workerd.ts";
import { pathOf } from "../support/service.ts";
import { COMMAND } from "./cities.ts";
import { heading, quantile, report } from "./report.ts";
import { timeSideBySide } from "./time.ts";
import { matricesOf } from "./warm.ts";

function tilePath([lon, lat], zoom) {
  const x = Math.floor(((lon + 180) / 360) * 2 ** zoom);
  const y = Math.floor(((1 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / Math.PI) / 2) * 2 ** zoom);
  return `/v1/tiles/${zoom}/${x}/${y}.mvt`;
}

/** Each has a label, its requests, and either the library's method or the path of an endpoint that only HTTP has. */
function endpointsOf(pairs) {
  const few = pairs.slice(0, 50);
  const starts = (more) => few.map(({ from, time }) => ({ from, time, ...more }));
  return [
    ["route, detour=0", pairs.map((pair) => ({ ...pair, detour: 0 })), "route"],
    ["route, default", pairs, "route"],
    ["route, default with steps", pairs.map((pair) => ({ ...pair, steps: true })), "route"],
    ["route, 2 alternatives", few.map((pair) => ({ ...pair, alternatives: 2 })), "route"],
    ["route, gamma=1", few.map((pair) => ({ ...pair, gamma: 1 })), "route"],
    ["route, GPX", few.map((pair) => ({ ...pair, format: "gpx" })), "route"],
    ["loop of 3 km", starts({ distance: 3000 }), "loop"],
    ["isochrone of 15 minutes", starts({ minutes: 15 }), "isochrone"],
    ["10 x 10 matrix", matricesOf(pairs), "matrix"],
    ["nearest", pairs.map(({ from, time }) => ({ point: from, time })), "nearest"],
    [
      "OSRM route with steps",
      pairs,
      ({ from, to, time }) => pathOf(`/route/v1/foot/${from};${to}`, { time, steps: true }),
    ],
    ["map layers at zoom 15", few, ({ from, time }) => pathOf(tilePath(from, 15), { time })],
  ];
}

const reportTimes = (label, times) =>
  report(label, quantile(times, 0.5), { unit: "ms", note: `p95 ${quantile(times, 0.95).toFixed(2)}` });

/** Every endpoint through the library and over HTTP on workerd, and a route from the command line. */
export async function benchInterfaces({ name, dir, pairs }) {
  heading(`${name}: warm medians by interface`);
  const router = await openRouter(dir);
  const workerd = await startWorkerd(dir, 0, {});
  const agent = new Agent({ keepAlive: true });
  const fetchPath = (path) =>
    new Promise((resolve, reject) => {
      get(workerd.url + path, { agent }, (reply) =>
        reply.resume().on("end", reply.statusCode < 300 ? resolve : reject),
      ).on("error", reject);
    });
  try {
    for (const [label, requests, method] of endpointsOf(pairs)) {
      const isInLibrary = typeof method === "string";
      const overHttp = (request) => fetchPath(isInLibrary ? pathOf(`/v1/${method}`, request) : method(request));
      const inLibrary = async (request) => JSON.stringify(await router[method](request));
      const [http, library] = await timeSideBySide(requests, isInLibrary ? [overHttp, inLibrary] : [overHttp]);
      if (library) reportTimes(`${label}, library`, library);
      reportTimes(`${label}, HTTP`, http);
    }
  } finally {
    agent.destroy();
    await workerd.close();
  }
  const run = (...args) => promisify(execFile)(process.execPath, args);
  const [command, bare] = await timeSideBySide(
    pairs.slice(0, 15),
    [({ from, to }) => run(COMMAND, "route", dir, `--from=${from}`, `--to=${to}`), () => run("--eval", "")],
    { warmUps: 0 },
  );
  reportTimes("route, default, command line", command);
  reportTimes("Node starting and doing nothing", bare);
}
