import type { IncomingMessage } from "node:http";
import { listen } from "./web-host.ts";

/** A stand-in for MET Norway's compact forecast: an hourly step for each [symbol, cloud percent], then six wet hours. */
export async function fakeMet(startMs: number, hours: [string, number][]) {
  const step = (hour: number, cloud: number, periods: object) => ({
    time: new Date(startMs + hour * 3_600_000).toISOString().replace(".000", ""),
    data: { instant: { details: { air_temperature: 9.5, cloud_area_fraction: cloud } }, ...periods },
  });
  const period = (symbol_code: string) => ({ summary: { symbol_code }, details: { precipitation_amount: 0 } });
  const timeseries = [
    ...hours.map(([symbol, cloud], i) => step(i, cloud, { next_1_hours: period(symbol), next_6_hours: period("fog") })),
    step(hours.length, 100, { next_6_hours: period("heavyrain") }),
    step(hours.length + 6, 0, {}),
  ];
  const met = {
    requests: [] as IncomingMessage[],
    status: 200,
    body: JSON.stringify({ type: "Feature", properties: { meta: {}, timeseries } }),
    lastModified: new Date(startMs).toUTCString(),
    url: "",
  };
  met.url = await listen((request, response) => {
    met.requests.push(request);
    const isUnchanged = met.status === 200 && request.headers["if-modified-since"] === met.lastModified;
    const headers = { Expires: new Date(Date.now() + 1_800_000).toUTCString(), "Last-Modified": met.lastModified };
    response.writeHead(isUnchanged ? 304 : met.status, headers).end(isUnchanged ? undefined : met.body);
  });
  return met;
}
