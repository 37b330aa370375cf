import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { InputOptions } from "../../../build/interest/inputs/options.ts";
import { tabulateClock } from "../../../tiles/clock.ts";

export const NEW_YORK: InputOptions = {
  clock: tabulateClock("America/New_York"),
  bounds: [-74.03, 40.69, -73.9, 40.88],
};

/** Wraps a reader so that it takes a file's content, and also returns what it warned of. */
export function readingText<Result extends object>(
  newFolder: () => string,
  read: (path: string, options: InputOptions) => Result,
) {
  return (content: string | Uint8Array, options: Partial<InputOptions> = {}) => {
    const path = join(newFolder(), "input.csv");
    writeFileSync(path, content);
    const messages: string[] = [];
    const result = read(path, { ...NEW_YORK, progress: (message) => messages.push(message), ...options });
    return { ...result, warnings: messages.join("\n") };
  };
}
