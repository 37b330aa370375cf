import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

/** What `npm run rambla` runs. It bundles first if the source has changed. */
export const LAUNCHER = fileURLToPath(new URL("../../build/cli/package/checkout.js", import.meta.url));

export interface Outcome {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcess;
  ended: Promise<Outcome>;
  /** Waits for standard output to match, and rejects if the program ends first. */
  printed(pattern: RegExp): Promise<string>;
  /** Signals the program and all that it started, as Ctrl-C does. */
  stop(signal?: NodeJS.Signals): Promise<Outcome>;
}

export interface StartOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
}

/** No test may reach a developer's own bucket or account. */
const inherited = Object.entries(process.env).filter(([name]) => !/^(AWS|CLOUDFLARE|CF|RAMBLA|WEATHER)_/.test(name));

export function start(program: string, args: string[], { cwd, env }: StartOptions = {}): Running {
  const child = spawn(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  return {
    child,
    ended,
    async printed(pattern) {
      while (!pattern.test(output.stdout)) {
        const next = await Promise.race([once(child.stdout, "data"), ended]);
        if ("code" in next) throw new Error(`${program} ended without printing ${pattern}:\n${next.stderr}`);
      }
      return output.stdout.match(pattern)![0];
    },
    stop(signal = "SIGINT") {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, signal);
      return ended;
    },
  };
}

export function startRambla(args: string[], options?: StartOptions): Running {
  return start(process.execPath, [LAUNCHER, ...args], options);
}

export function rambla(...args: string[]): Promise<Outcome> {
  return startRambla(args).ended;
}
