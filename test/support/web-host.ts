import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** The URL of a server on a free loopback port, for the length of the test. */
export async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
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
