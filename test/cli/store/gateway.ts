import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { LocalBucket } from "../../../build/cli/workerd.ts";
import { listen } from "../../support/web-host.ts";

export interface S3Reply {
  status: number;
  body?: string | Uint8Array;
  etag?: string;
}

/** Sees each request, such as "PUT catalog.bin". It may carry it out, and drops the connection by throwing. */
export type Interceptor = (step: string, perform: (body?: Buffer) => Promise<S3Reply>) => Promise<S3Reply>;

/** Small, so that listing has to turn pages. */
const PAGE_SIZE = 2;

async function list(bucket: LocalBucket, query: URLSearchParams): Promise<S3Reply> {
  const cursor = query.get("continuation-token") ?? undefined;
  const page = await bucket.list({ prefix: query.get("prefix") ?? "", limit: PAGE_SIZE, cursor });
  const contents = page.objects.map(
    ({ key, uploaded }) =>
      `<Contents><Key>${key}</Key><LastModified>${uploaded.toISOString()}</LastModified></Contents>`,
  );
  const next = page.truncated ? `<NextContinuationToken>${page.cursor}</NextContinuationToken>` : "";
  return { status: 200, body: `<ListBucketResult>${contents.join("")}${next}</ListBucketResult>` };
}

async function perform(bucket: LocalBucket, key: string, request: IncomingMessage, body: Buffer): Promise<S3Reply> {
  const { method, headers } = request;
  if (method === "PUT") {
    const onlyIf = { etagMatches: headers["if-match"]?.slice(1, -1), etagDoesNotMatch: headers["if-none-match"] };
    return { status: (await bucket.put(key, new Uint8Array(body), { onlyIf })) ? 200 : 412 };
  }
  if (method === "DELETE") return bucket.delete(key).then(() => ({ status: 204 }));
  const object = await bucket.get(key);
  if (!object) return { status: 404, body: "<Error><Code>NoSuchKey</Code></Error>" };
  return { status: 200, etag: object.httpEtag, body: new Uint8Array(await object.arrayBuffer()) };
}

export interface Gateway {
  url: string;
  intercept?: Interceptor;
}

/**
 * Miniflare's R2 has no S3 API, so this stands in front of it for the length of a test. It checks no signatures:
 * SeaweedFS does that.
 */
export async function startGateway(bucket: LocalBucket): Promise<Gateway> {
  async function answer(request: IncomingMessage): Promise<S3Reply> {
    const { pathname, searchParams } = new URL(request.url!, gateway.url);
    const key = pathname.slice("/rambla/".length);
    const sent = await buffer(request);
    const carryOut = (body = sent) => (key ? perform(bucket, key, request, body) : list(bucket, searchParams));
    return gateway.intercept?.(`${request.method} ${key}`, carryOut) ?? carryOut();
  }
  const origin = await listen((request, response) =>
    answer(request).then(
      ({ status, etag, body }) => response.writeHead(status, etag ? { ETag: etag } : {}).end(body),
      () => response.destroy(),
    ),
  );
  const gateway: Gateway = { url: `${origin}/rambla` };
  return gateway;
}
