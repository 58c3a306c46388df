import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { COMMAND, workspace } from "./run.ts";

const { folder, run, write } = workspace();
const read = (name) => readFileSync(join(folder, name), "utf8");
const FIT = "fit cohort.csv --method laplace";

/** In `line`, `exitcast` is the built command. */
const shell = (line) =>
  spawnSync("bash", ["-c", `exitcast() { "$0" "${COMMAND}" "$@"; }; ${line}`, process.execPath], {
    cwd: folder,
    encoding: "utf8",
  });

beforeAll(() => write("cohort.csv", run("simulate --students 100 --schools 4").stdout));

describe.skipIf(!existsSync("/dev/full"))("on a full disk", () => {
  const FULL = { status: 2, stderr: expect.stringContaining("The disk is full.") };

  test("printed output that is refused is a failure", () => {
    expect(shell("exitcast simulate > /dev/full")).toMatchObject(FULL);
  });

  // Under a limit on file size, as on a disk that fills, a write is cut short without an error.
  test("so is printed output that is cut short", () => {
    expect(shell("ulimit -f 1; exitcast simulate --format table > short.txt")).toMatchObject(FULL);
  });

  test("a save that fails leaves the old file, and nothing beside it", () => {
    write("kept/model.json", "the old model");
    expect(shell(`ulimit -f 1; exitcast ${FIT} --save kept/model.json`)).toMatchObject(FULL);
    expect([read("kept/model.json"), readdirSync(join(folder, "kept"))]).toEqual([
      "the old model",
      ["model.json"],
    ]);
  });
});

// Ctrl-C, a closed terminal, and the system ending a process for want of memory.
test.skipIf(process.platform === "win32").each([
  ["SIGINT", "ppid"],
  ["SIGHUP", "ppid"],
  ["SIGKILL", "pid"],
])("%s during a save leaves the old file, and nothing beside it", (signal, receiver) => {
  write(`${signal}/cuts.csv`, "the old cuts");
  write(
    "stall.mjs",
    `import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    fs.fsyncSync = () => {
      console.log(fs.readdirSync("${signal}").length);
      process.kill(process.${receiver}, "${signal}");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20_000);
    };
    syncBuiltinESMExports();`,
  );
  const args = ["--import", "./stall.mjs", COMMAND, "simulate", "--save-cuts", `${signal}/cuts.csv`];
  const { stdout: filesDuringSave } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  expect(Number(filesDuringSave)).toBe(2);
  expect([read(`${signal}/cuts.csv`), readdirSync(join(folder, signal))]).toEqual([
    "the old cuts",
    ["cuts.csv"],
  ]);
});

describe.skipIf(process.platform === "win32")("with links and pipes", () => {
  test("a save goes through a link, and a private file stays private", () => {
    write("private.csv", "old");
    chmodSync(join(folder, "private.csv"), 0o600);
    symlinkSync("private.csv", join(folder, "link.csv"));
    expect(run("simulate --students 5 --save-cuts link.csv").status).toBe(0);
    expect(read("private.csv")).toMatch(/^grade,cut/);
    expect(statSync(join(folder, "private.csv")).mode & 0o777).toBe(0o600);
    expect(lstatSync(join(folder, "link.csv")).isSymbolicLink()).toBe(true);
  });

  test("a shell's pipe can be an input", () => {
    expect(shell("exitcast classify <(exitcast simulate --design district --students 5)").status).toBe(0);
  });

  test.each([
    [`${FIT} --save same --save-page ./same`, "--save-page and --save"],
    [`${FIT} --account same --save-draws alias`, "--save-draws and --account"],
    [`${FIT} --save printed > printed`, "--save and the printed result"],
  ])("%s is refused before anything is written", (line, rivals) => {
    const { status, stderr } = shell(`ln -sf same alias; exitcast ${line}`);
    expect([status, existsSync(join(folder, "same"))]).toEqual([2, false]);
    expect(stderr).toContain(`${rivals} would overwrite each other.`);
  });
});
