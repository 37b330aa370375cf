import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { writeRegion } from "../../build/cli/store/folder.ts";
import type { Workerd } from "../../build/cli/workerd.ts";
import { type Running, rambla, startRambla } from "../support/cli.ts";
import { scratchFolders } from "../support/scratch.ts";
import { serveFolder } from "../support/workerd.ts";
import { ACROSS, ACROSS_FLAGS, gridRegion } from "./grid.ts";
import { type Gateway, startGateway } from "./store/gateway.ts";
import { bucketAt, livePacks, TEST_ENV } from "./store/suite.ts";

const CLIENTS = 4;
const PATIENCE = { timeout: 30_000 };

const newFolder = scratchFolders();
let workerd: Workerd;
let gateway: Gateway;
/** Each release's reply, from its own folder. A walk over two packs would match none. */
const releaseByReply = new Map<string, number>();

async function buildRelease(release: number): Promise<string> {
  const dir = newFolder();
  await writeRegion(dir, await gridRegion("town", release));
  const { stdout } = await rambla("route", dir, "--steps", ...ACROSS_FLAGS);
  expect(releaseByReply.has(stdout.trim())).toBe(false);
  releaseByReply.set(stdout.trim(), release);
  return dir;
}

/** The release that answered, or else the reply. */
async function ask(): Promise<number | string> {
  const response = await fetch(`${workerd.url}/v1/route?steps=true&${new URLSearchParams(ACROSS)}`);
  const reply = await response.text();
  return releaseByReply.get(reply) ?? reply;
}

function startPublish(...args: string[]): Running {
  return startRambla(["publish", ...args, "--bucket", gateway.url], { env: TEST_ENV });
}

async function expectToServe(release: number, ...args: string[]) {
  const { code, stderr } = await startPublish(...args).ended;
  expect(code, stderr).toBe(0);
  await vi.waitFor(async () => expect(await ask()).toBe(release), PATIENCE);
}

/** Runs the work while clients ask without a pause, and returns which release answered each request. */
async function underLoad(work: () => Promise<void>): Promise<number[]> {
  const answers: (number | string)[] = [];
  let isDone = false;
  const clients = Array.from({ length: CLIENTS }, async () => {
    while (!isDone) answers.push(await ask().catch(String));
  });
  await work().finally(() => (isDone = true));
  await Promise.all(clients);
  expect(answers.filter((answer) => typeof answer === "string").slice(0, 3)).toEqual([]);
  return answers as number[];
}

beforeAll(async () => {
  workerd = await serveFolder(await buildRelease(0), { vars: { CATALOG_REFRESH_S: "0.2" } });
});
beforeEach(async () => {
  gateway = await startGateway(workerd.bucket);
});
afterAll(() => workerd.close());

test("ten publishes and a rollback under load fail no request and mix no packs", async () => {
  const folders: string[] = [];
  for (let release = 1; release <= 10; release++) folders.push(await buildRelease(release));
  const answers = await underLoad(async () => {
    for (const [index, folder] of folders.entries()) await expectToServe(index + 1, folder, "--prune");
    await expectToServe(9, "--rollback", "town");
  });
  expect(new Set(answers).size).toBe(11);
  console.log(`${answers.length} requests across 11 releases and a rollback: each was one release's own reply`);
});

test("a publish that is killed before or after any of its requests leaves the service answering", async () => {
  const moments = [0, 1, 2, 3, 4].flatMap((step) => [false, true].map((isAfter) => ({ step, isAfter })));
  const killedAt: string[] = [];
  const answers = await underLoad(async () => {
    for (const [index, { step, isAfter }] of moments.entries()) {
      const release = 100 + index;
      const folder = await buildRelease(release);
      let stepsSeen = 0;
      gateway.intercept = async (name, perform) => {
        if (stepsSeen++ !== step) return perform();
        if (isAfter) await perform();
        killedAt.push(name);
        await publisher.stop("SIGKILL");
        throw new Error("killed");
      };
      const publisher = startPublish(folder);
      expect(await publisher.ended).toMatchObject({ code: null });
      gateway.intercept = undefined;
      expect(Object.keys(await livePacks(bucketAt(gateway.url)))).toEqual(["town"]);
      expect((await fetch(`${workerd.url}/health`)).status).toBe(200);
      await expectToServe(release, folder);
    }
  });
  expect(killedAt.at(-1)).toBe("PUT catalog.bin");
  console.log(`${answers.length} requests across ${killedAt.length} killed publishes: none failed`);
});
