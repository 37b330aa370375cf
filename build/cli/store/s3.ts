import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { SaxesParser } from "saxes";
import { RamblaError } from "../../../tiles/errors.ts";
import type { ByteSource } from "../../../tiles/source.ts";

const ATTEMPTS = 6;
/** Doubles each time. R2 takes one write a second to a key, so the later pauses must pass a second. */
const FIRST_PAUSE_MS = 200;

export interface BucketSettings {
  /** The endpoint, with the bucket's name as its path. */
  url: URL;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  region: string;
}

export interface StoredObject {
  bytes: Uint8Array;
  etag: string;
}

export interface ListedObject {
  key: string;
  modifiedMs: number;
}

interface Reply extends StoredObject {
  status: number;
}

/** A random share of the pause keeps two publishers from colliding again. */
export function backOff(attempt: number): Promise<void> {
  return sleep(FIRST_PAUSE_MS * 2 ** attempt * (0.5 + Math.random() / 2));
}

/** The text of each element with this name. */
function textsIn(xml: Uint8Array, name: string): string[] {
  const texts: string[] = [];
  const parser = new SaxesParser();
  let text = "";
  parser.on("opentag", () => (text = ""));
  parser.on("text", (piece) => (text += piece));
  parser.on("closetag", (tag) => tag.name === name && texts.push(text));
  // A proxy's error page need not be XML, and its status alone is then reported.
  parser.on("error", () => {});
  parser.write(new TextDecoder().decode(xml)).close();
  return texts;
}

function md5(bytes: Uint8Array): Buffer {
  return createHash("md5").update(bytes).digest();
}

/** The part of the S3 API that publishing needs. */
export class Bucket implements ByteSource {
  readonly url: string;
  private readonly signer: AwsClient;

  constructor({ url, ...credentials }: BucketSettings) {
    this.url = url.origin + url.pathname.replace(/\/$/, "");
    this.signer = new AwsClient({ ...credentials, service: "s3" });
  }

  async get(key: string): Promise<StoredObject | null> {
    const reply = await this.send("GET", key, [404]);
    return reply.status === 404 ? null : reply;
  }

  async read(key: string): Promise<Uint8Array | null> {
    return (await this.get(key))?.bytes ?? null;
  }

  /** The ETag of an object that was uploaded in one piece is its MD5. */
  async holds(key: string, bytes: Uint8Array): Promise<boolean> {
    const { etag } = await this.send("HEAD", key, [404]);
    return etag === `"${md5(bytes).toString("hex")}"`;
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.send("PUT", key, [], {}, bytes);
  }

  /** Writes only if the object still has this ETag or, given none, does not exist. Says whether it wrote. */
  async swap(key: string, bytes: Uint8Array, etag: string | undefined): Promise<boolean> {
    const condition: Record<string, string> = etag === undefined ? { "If-None-Match": "*" } : { "If-Match": etag };
    // S3 answers 409 when two conditional writes overlap, and 404 when the object has been deleted.
    const { status } = await this.send("PUT", key, [404, 409, 412], condition, bytes);
    return status < 300;
  }

  async delete(key: string): Promise<void> {
    await this.send("DELETE", key, [404]);
  }

  async list(prefix: string): Promise<ListedObject[]> {
    const objects: ListedObject[] = [];
    const query = new URLSearchParams({ "list-type": "2", prefix });
    for (;;) {
      const { bytes } = await this.send("GET", `?${query}`, []);
      const times = textsIn(bytes, "LastModified");
      objects.push(...textsIn(bytes, "Key").map((key, index) => ({ key, modifiedMs: Date.parse(times[index]) })));
      const [token] = textsIn(bytes, "NextContinuationToken");
      if (!token) return objects;
      query.set("continuation-token", token);
    }
  }

  /** Retries what may pass: a broken connection, 408, 429 and 5xx. Throws at any other error that is not `expected`. */
  private async send(
    method: string,
    path: string,
    expected: number[],
    headers: Record<string, string> = {},
    body?: Uint8Array,
  ): Promise<Reply> {
    const url = `${this.url}/${path}`;
    let cause = "";
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (attempt > 0) await backOff(attempt - 1);
      const reply = await this.sendOnce(method, url, headers, body).catch((error: Error) => error);
      if (reply instanceof Error) {
        cause = reply.cause instanceof Error ? reply.cause.message : reply.message;
        continue;
      }
      if (reply.status < 300) return reply;
      const [code = ""] = textsIn(reply.bytes, "Code");
      if (expected.includes(reply.status) && code !== "NoSuchBucket") return reply;
      cause = [reply.status, code, ...textsIn(reply.bytes, "Message")].join(" ").trim();
      const mayPass =
        reply.status >= 500 || [408, 429].includes(reply.status) || /^(BadDigest|RequestTimeout)$/.test(code);
      if (!mayPass) break;
    }
    throw new RamblaError("StorageUnavailable", `${method} ${url} failed: ${cause}`);
  }

  /** Node's fetch gives up on a server that is silent for five minutes. */
  private async sendOnce(
    method: string,
    url: string,
    headers: Record<string, string>,
    body?: Uint8Array,
  ): Promise<Reply> {
    const content = body && { "Content-Type": "application/octet-stream", "Content-MD5": md5(body).toString("base64") };
    const request = await this.signer.sign(url, {
      method,
      headers: { ...headers, ...content },
      body: body as Uint8Array<ArrayBuffer> | undefined,
      redirect: "manual",
    });
    // A compressed reply has a weak ETag, which If-Match never matches. Proxies rewrite this header, so it is not signed.
    request.headers.set("Accept-Encoding", "identity");
    const response = await fetch(request);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return { status: response.status, etag: response.headers.get("ETag") ?? "", bytes };
  }
}

/** Keys come from the environment, because other users of a machine can read a command's arguments. */
export function openBucket(url: URL): Bucket {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = process.env;
  if (!accessKeyId || !secretAccessKey) {
    throw new RamblaError("BadInput", "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY to the bucket's S3 keys.");
  }
  const isR2 = url.hostname.endsWith(".r2.cloudflarestorage.com");
  if (isR2 && url.pathname === "/") {
    throw new RamblaError("BadInput", `The URL names no bucket. Write it as ${url.origin}/BUCKET.`);
  }
  // R2's region is "auto", for which it also accepts S3's default.
  const region = (!isR2 && process.env.AWS_REGION) || "us-east-1";
  return new Bucket({ url, accessKeyId, secretAccessKey, sessionToken: process.env.AWS_SESSION_TOKEN, region });
}
