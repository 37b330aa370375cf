import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { AwsClient } from "aws4fetch";
import { vi } from "vitest";
import { start } from "../../support/cli.ts";
import { TEST_KEYS } from "./suite.ts";

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** SeaweedFS on loopback, with one empty bucket. `weed` must be on the PATH. */
export async function startSeaweed(dir: string) {
  const config = join(dir, "s3.json");
  const credentials = [{ accessKey: TEST_KEYS.accessKeyId, secretKey: TEST_KEYS.secretAccessKey }];
  writeFileSync(config, JSON.stringify({ identities: [{ name: "test", credentials, actions: ["Admin"] }] }));
  const portFlags = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(portFlags.length);
  const weed = start(
    "weed",
    [
      "server",
      ...["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none"],
      ...[`-dir=${dir}`, "-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=10MiB"],
      ...["-s3", `-s3.config=${config}`, "-s3.port.iceberg=0"],
      ...[`-s3.localSocket=${join(dir, "s3.sock")}`, `-filer.localSocket=${join(dir, "filer.sock")}`],
      ...portFlags.map((flag, index) => `-${flag}=${ports[index]}`),
    ],
    { cwd: dir },
  );
  const url = `http://127.0.0.1:${ports[0]}/rambla`;
  const client = new AwsClient({ ...TEST_KEYS, service: "s3", retries: 0 });
  const createBucket = async () => {
    const response = await client.fetch(url, { method: "PUT" });
    if (!response.ok) throw new Error(await response.text());
  };
  const close = () => weed.stop("SIGKILL");
  const failed = weed.ended.then(({ stderr }) => Promise.reject(new Error(`weed ended:\n${stderr.slice(-2000)}`)));
  await Promise.race([vi.waitFor(createBucket, { timeout: 90_000, interval: 250 }), failed]).catch((error) => {
    weed.child.kill("SIGKILL");
    throw error;
  });
  return { url, close };
}
