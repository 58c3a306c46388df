import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "./run.ts";

const { folder } = workspace();
for (const path of ["web/cli/start.cjs", "dist"]) cpSync(path, join(folder, path), { recursive: true });

/** What `simulate` prints, and then whether V8 declined the bytecode, if it was offered any. */
function start(...flags: string[]) {
  const program = `process.argv = ["node", "exitcast", "simulate", "--students", "30"];
    const { script } = require("./web/cli/start.cjs");
    process.on("exit", () => console.error(script.cachedDataRejected));`;
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, "-"], {
    cwd: folder,
    input: program,
    encoding: "utf8",
  });
  return { stdout, declined: stderr.trim().split("\n").at(-1) };
}

test("the saved bytecode is used by the Node that made it, and is harmless to any other", () => {
  const { stdout, declined } = start();
  expect([stdout.length > 100, declined]).toEqual([true, "false"]);
  expect(start("--no-opt")).toEqual({ stdout, declined: "true" });

  const path = join(folder, "dist/cli.bytecode");
  writeFileSync(path, readFileSync(path, "latin1").replace(process.version, "v20.0.0"), "latin1");
  expect(start()).toEqual({ stdout, declined: "undefined" });
});
