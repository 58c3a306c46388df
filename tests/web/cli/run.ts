import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const COMMAND = fileURLToPath(new URL("../../../web/cli/exitcast.js", import.meta.url));

/** A folder that lasts for one test file, and the built command run inside it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "exitcast-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return {
    folder,
    write(name: string, text: string): void {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    },
    /** `line` is split at spaces. */
    run(line: string, input?: string) {
      const args = line.split(" ").filter(Boolean);
      return spawnSync(process.execPath, [COMMAND, ...args], {
        cwd: folder,
        input,
        encoding: "utf8",
        maxBuffer: 1e8,
      });
    },
  };
}
