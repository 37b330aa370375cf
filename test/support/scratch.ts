import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Call it at the top of a test file. Each call of the result makes an empty folder, and all go when the file ends. */
export function scratchFolders(): () => string {
  const root = mkdtempSync(join(tmpdir(), "rambla-test-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, "folder-"));
}
