import { readdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { PACKAGE_ROOT } from "../../build/cli/package/dist.ts";
import { start } from "../support/cli.ts";
import { scratchFolders } from "../support/scratch.ts";
import { ACROSS, ACROSS_FLAGS, GRID_XML } from "./grid.ts";

// These install what is committed, not the working tree.

const newFolder = scratchFolders();

/** A shell in a folder, with none of this checkout's tools on its path. */
function shellIn(cwd: string, nodeBin?: string) {
  const paths = process.env.PATH!.split(delimiter).filter((path) => !path.includes("node_modules"));
  const env = { PATH: [nodeBin ?? [], paths].flat().join(delimiter), npm_config_prefer_offline: "true" };
  return {
    async run(program: string, ...args: string[]): Promise<string> {
      const { code, stdout, stderr } = await start(program, args, { cwd, env }).ended;
      expect(code, `${program} ${args.join(" ")}\n${stdout.slice(-4000)}${stderr.slice(-4000)}`).toBe(0);
      return stdout;
    },
    serve(program: string, ...args: string[]) {
      const server = start(program, args, { cwd, env });
      onTestFinished(() => void server.stop());
      return server;
    },
  };
}

async function freshClone(nodeBin?: string) {
  const dir = join(newFolder(), "rambla");
  await shellIn(PACKAGE_ROOT).run("git", "clone", "--quiet", ".", dir);
  const shell = shellIn(dir, nodeBin);
  await shell.run("npm", "ci");
  return { dir, ...shell };
}

const PROGRAM = `
import { openRouter } from "rambla";
const router = await openRouter("out");
const reply = await router.route({ from: [${ACROSS.from}], to: [${ACROSS.to}], time: "${ACROSS.time}" });
const metres = reply.features[0].properties.distance;
`;
const TYPED_PROGRAM = `${PROGRAM}
metres satisfies number;
// @ts-expect-error: this would pass if the reply's type were any.
metres satisfies string;
// @ts-expect-error: and this if the parameters' were.
await router.route({ from: [9, 48], to: [9, 48], weather: "hail" });
`;

async function expectToWorkFrom(source: string) {
  const dir = newFolder();
  const { run, serve } = shellIn(dir);
  const rambla = join(dir, "node_modules/.bin/rambla");
  writeFileSync(join(dir, "package.json"), JSON.stringify({ type: "module" }));
  await run("npm", "install", source);

  writeFileSync(
    join(dir, "town.osm"),
    GRID_XML.replace("</way>", '<tag k="opening_hours" v="Mo-Su 05:00-23:00; PH off"/></way>'),
  );
  await run(rambla, "build", "town.osm", "--out", "out");
  const printed = await run(rambla, "route", "out", ...ACROSS_FLAGS);
  const reply = JSON.parse(printed);
  expect(reply.features[0].properties.distance).toBeGreaterThan(1000);

  const url = await serve(rambla, "serve", "out", "--port=0").printed(/http:\/\/127\.0\.0\.1:\d+/);
  expect(await (await fetch(`${url}/v1/route?${new URLSearchParams(ACROSS)}`)).json()).toEqual(reply);
  expect((await fetch(`${url}/main.js`)).status).toBe(200);

  writeFileSync(join(dir, "walk.js"), `${PROGRAM}console.log(JSON.stringify(reply));`);
  expect(JSON.parse(await run("node", "walk.js"))).toEqual(reply);
  writeFileSync(join(dir, "walk.ts"), TYPED_PROGRAM);
  await run(join(PACKAGE_ROOT, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "walk.ts");

  expect(await run(rambla, "deploy", "--dry-run")).toContain("env.BUCKET");
}

describe("installed in an empty folder, the command, the library and its types work", () => {
  test("from npm pack", async () => {
    const { dir, run } = await freshClone();
    await run("npm", "pack");
    await expectToWorkFrom(join(dir, readdirSync(dir).find((name) => name.endsWith(".tgz"))!));
  });

  test("from a git URL", () => expectToWorkFrom(`git+${pathToFileURL(PACKAGE_ROOT)}`));
});

test.each([20, 24])("a fresh clone without the real data starts and passes its tests on Node %i", async (major) => {
  const { run, serve } = await freshClone(process.env[`NODE_${major}_BIN`]);
  const hint = `Set NODE_${major}_BIN to a folder that holds Node ${major}`;
  expect(await run("node", "--version"), hint).toMatch(new RegExp(`^v${major}\\.`));
  const demo = serve("npm", "start", "--", "--port=0");
  const { features } = await (await fetch(await demo.printed(/http\S+\/v1\/route\S+/))).json();
  expect(features[0].properties.distance).toBeGreaterThan(500);
  await demo.stop();
  console.log(`Node ${major}: ${(await run("npm", "test")).match(/^.*Tests .*passed.*$/m)}`);
});
