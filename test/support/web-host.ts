import type { RequestListener } from "node:http";
import { onTestFinished } from "vitest";
import { mockServer } from "./mock-server.ts";

/** The URL of a server that lasts for the test. */
export async function listen(listener: RequestListener): Promise<string> {
  const { url, close } = await mockServer((request, _, response) => listener(request, response));
  onTestFinished(close);
  return url;
}

/** Serves objects under /maps/, with byte ranges. */
export function staticHost(objects: Map<string, Uint8Array>): RequestListener {
  return (request, response) => {
    const object = objects.get(decodeURIComponent(request.url!.split("?")[0].slice("/maps/".length)));
    if (!object) return response.writeHead(404).end();
    const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? "") ?? [];
    if (!first) return response.end(object);
    if (+first >= object.length) return response.writeHead(416).end();
    response.writeHead(206).end(object.subarray(+first, +last + 1));
  };
}
