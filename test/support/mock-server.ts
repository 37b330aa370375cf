import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export interface MockServer {
  url: string;
  close(): void;
}

/** An HTTP server on a free loopback port. A handler that fails drops the connection. */
export async function mockServer(
  handle: (request: IncomingMessage, body: Buffer, response: ServerResponse) => unknown,
): Promise<MockServer> {
  const server = createServer((request, response) => {
    buffer(request)
      .then((body) => handle(request, body, response))
      .catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
